"""One question, its right answers, and how both are written in JSON."""

from collections.abc import Callable
from functools import lru_cache
from numbers import Real
from typing import Any, Literal, NamedTuple

from hearts_events.game.core.ending import Standing, has_limit
from hearts_events.game.core.passing import pass_due
from hearts_events.game.core.turns import to_the_left
from hearts_events.game.ending import Row, carried, winners_after
from hearts_events.game.legality import legal_cards
from hearts_events.game.passing import SCATTER, pass_offset
from hearts_events.game.reducer import HandState, dealt, play_card, seat_to_move
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.game.situations import situations_in
from hearts_events.rules.cards import UNSEEN, Mask, cards_in, find_card, mask_of
from hearts_events.rules.model import Rules
from hearts_events.testing.conformance.histories import Plays

Ask = Literal["legal", "turn", "score", "end", "pass"]
# Cards in the order of a sorted hand, points by seat, winners in order, or one seat alone.
Answer = tuple[Any, ...]

_ORDINARY = {
    "legal": "A player is to play a card.",
    "turn": "A trick has been finished.",
    "score": "A hand has been played to its last card.",
    "end": "A hand's points are added to the totals.",
    "pass": "A hand has been dealt, and the pass is due.",
}


class Case(NamedTuple):
    """`situations` has the bits of the catalogue's situations that it is in."""

    ask: Ask
    before: Standing
    situations: int = 0
    hands: tuple[Mask, ...] = ()
    plays: Plays = ()
    seat: int = 0
    points: Row = ()

    @property
    def length(self) -> tuple[int, int]:
        return len(self.plays), self.before.hands_played

    @property
    def about(self) -> str:
        if situations := situations_in(self.situations):
            return situations[-1].message  # The catalogue lists the more special ones later.
        if self.ask == "turn" and len(self.plays) % len(self.hands):
            return "A trick is under way."
        return _ORDINARY[self.ask]

    def state(self, rules: Rules) -> HandState:
        return _replayed(rules, self.hands, self.plays)


@lru_cache(maxsize=2048)  # A run looks at each of its cases several times.
def _replayed(rules: Rules, hands: tuple[Mask, ...], plays: Plays) -> HandState:
    state = dealt(rules, hands)
    for seat, card in plays:
        state = play_card(rules, state, seat, card)
    return state


def right_answers(rules: Rules, case: Case) -> tuple[Answer, ...]:
    """None if the case does not settle it. Only a score can have several: a choice of moons."""
    # A case does not say what the time is.
    standings = [case.before, case.before._replace(time_up=True)][: 1 + rules.table.is_timed]
    if case.ask == "pass":
        direction = pass_due(rules.pass_cycle, case.before.hands_played)
        if direction in ("any", SCATTER):
            return ()
        return ((to_the_left(rules.players, case.seat, pass_offset(direction, rules.players)),),)
    if case.ask == "end":
        totals = carried(rules, case.before.totals, case.points)
        winners = {winners_after(rules, before, totals) for before in standings}
        return tuple(winners) if len(winners) == 1 and has_limit(rules.table) else ()
    state = case.state(rules)
    if case.ask == "legal":
        return (cards_in(legal_cards(rules, state, case.seat)),)
    if case.ask == "turn":
        seat = seat_to_move(rules, state)
        return () if seat is None else ((seat,),)
    haul = haul_of(rules, state.tricks)
    scores = (
        score_hand(rules, haul, before, choice).points
        for before in standings
        for choice in ("add", "subtract")
    )
    return tuple(dict.fromkeys(scores))


def question(case: Case, number: int) -> dict[str, Any]:
    """The case as a program gets it."""
    fields: dict[str, Any] = {
        "id": number,
        "about": case.about,
        "situations": [situation.code for situation in situations_in(case.situations)],
        "ask": case.ask,
        "hand": case.before.hands_played + 1,
        "totals": list(case.before.totals),
    }
    if case.hands:
        fields["hands"] = [list(cards_in(cards)) for cards in case.hands]
        fields["plays"] = [list(play) for play in case.plays]
    if case.ask in ("legal", "pass"):
        fields["seat"] = case.seat
    if case.ask == "end":
        fields["points"] = list(case.points)
    return fields


def with_answers(rules: Rules, case: Case, number: int) -> dict[str, Any]:
    expected, *others = (written(case.ask, answer) for answer in right_answers(rules, case))
    return question(case, number) | {"expect": expected} | ({"or": others} if others else {})


def written(ask: Ask, answer: Answer) -> Any:
    return answer[0] if ask in ("turn", "pass") else list(answer)


def form_of(ask: Ask, seats: int) -> str:
    """What `read_answer` takes."""
    if ask == "legal":
        return 'a list of different cards, such as ["QS", "TC"]'
    if ask == "score":
        return f"a list of {seats} whole numbers"
    if ask == "end":
        return f"a list of different seats from 0 to {seats - 1}, or [] if play goes on"
    return f"a seat, as a number from 0 to {seats - 1}"


def read_answer(ask: Ask, seats: int, value: object) -> Answer | None:
    """None if it does not have the form of an answer."""

    def seat(item: object) -> int | None:
        return number if (number := _whole(item)) in range(seats) else None

    if ask in ("turn", "pass"):
        return _each(seat, [value])
    if ask == "score":
        points = _each(_whole, value) if isinstance(value, list | tuple) else None
        return points if points and len(points) == seats else None
    items = _each(_card if ask == "legal" else seat, value)
    if items is None or len(set(items)) < len(items):
        return None
    return cards_in(mask_of(items)) if ask == "legal" else tuple(sorted(items))


def _each(read: Callable[[object], object], value: object) -> Answer | None:
    if not isinstance(value, list | tuple | set | frozenset):
        return None
    items = tuple(map(read, value))
    return None if None in items else items


def _whole(value: Any) -> int | None:
    is_a_number = isinstance(value, Real) and not isinstance(value, bool)
    return int(value) if is_a_number and value % 1 == 0 else None


def _card(value: object) -> str | None:
    card = find_card(value) if isinstance(value, str) else None
    return None if card == UNSEEN else card
