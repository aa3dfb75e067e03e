"""A position as a player remembers it, and the reading of one. The asker is seat 0."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from hearts_events.errors import RefusedError
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import value_of
from hearts_events.game.passing import SCATTER, can_pass, direction_name, pass_offset
from hearts_events.rules.cards import SUIT_OF, UNSEEN, Card, Mask, find_card, parse_cards
from hearts_events.rules.model import Rules
from hearts_events.wording import count, excerpt, unknown


@dataclass(frozen=True, kw_only=True)
class Memory:
    """Rows have an entry a seat, starting with the asker and going left."""

    rules: Rules
    holding: tuple[Card, ...]
    trick: tuple[Card, ...] = ()  # In order of play.
    gone: tuple[Card, ...] = ()  # Any of the cards of the finished tricks.
    voids: tuple[Mask, ...]
    passed: tuple[Card, ...] = ()
    to: str | None = None
    taken: tuple[int, ...] | None = None
    totals: tuple[int, ...] | None = None  # Before this hand.

    @property
    def standing(self) -> Standing | None:
        """Where the rules count hands, their number is judged from the totals."""
        if self.totals is None:
            return None
        table = self.rules.table
        played = round(sum(self.totals) / max(1, value_of(table, table.scoring_cards)))
        return Standing(self.totals, max(0, min(played, table.hands - 1)))

    @property
    def finished(self) -> int:
        """How many tricks are over."""
        return self.rules.hand_size - len(self.holding)

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """The trick with its seats. The last card is from the asker's right."""
        return tuple(enumerate(self.trick, start=self.rules.players - len(self.trick)))

    @property
    def leader(self) -> int:
        return -len(self.trick) % self.rules.players

    @property
    def asks_the_pass(self) -> bool:
        return self.to not in (None, "hold") and not (self.finished or self.passed or self.trick)


def read_memory(
    rules: Rules,
    holding: str,
    *,
    trick: str = "",
    gone: str = "",
    voids: Iterable[str] = (),
    passed: str = "",
    to: str | None = None,
    taken: str | None = None,
    totals: str | None = None,
) -> Memory:
    """Refuses what cannot be read. Whether it all fits together is for `clashes` to say."""
    return Memory(
        rules=rules,
        holding=read_cards(holding),
        trick=read_cards(trick),
        gone=read_cards(gone),
        voids=_voids(rules, voids),
        passed=read_cards(passed),
        to=_direction(rules, to.strip().lower()) if to else None,
        taken=_row(rules, taken, "the points taken") if taken else None,
        totals=_row(rules, totals, "the totals") if totals else None,
    )


def read_cards(text: str) -> tuple[Card, ...]:
    try:
        cards = parse_cards(text)
    except ValueError as error:
        raise RefusedError(str(error)) from None
    if UNSEEN in cards:
        raise RefusedError(
            f"{UNSEEN} is not a card here; name every card of your hand and of the trick, "
            "and leave out any other that you have forgotten"
        )
    return cards


def other_seats(rules: Rules) -> list[str]:
    """What the other players are called, going left."""
    return [direction_name(seat, rules.players) for seat in range(1, rules.players)]


def player_at(rules: Rules, seat: int) -> str:
    if not seat:
        return "you"
    if rules.players == 2:
        return "your opponent"
    way = direction_name(seat, rules.players)
    if way[-1].isdigit():
        return f"the player {way[-1]} seats to your {way[:-1]}"
    return "the player across" if way == "across" else f"the player on your {way}"


def ways_to_pass(rules: Rules) -> list[str]:
    ways = [way for way in rules.pass_cycle if way != "any"]
    if "any" in rules.pass_cycle:
        ways += other_seats(rules)
    return [way for way in dict.fromkeys(ways) if way != "hold"]


def _seat_called(rules: Rules, name: str) -> int | None:
    is_a_way = re.fullmatch("across|(left|right)[1-9]?", name) and can_pass(name, rules.players)
    return pass_offset(name, rules.players) if is_a_way else None


def _direction(rules: Rules, name: str) -> str:
    ways = ways_to_pass(rules)
    if name == "hold" or name in ways:
        return name
    if not ways:
        raise RefusedError("these rules have no pass")
    for way in ways:
        if way != SCATTER and pass_offset(way, rules.players) == _seat_called(rules, name):
            return way
    raise RefusedError(
        f"these rules have no pass {excerpt(name)}; use one of: {', '.join([*ways, 'hold'])}"
    )


def _voids(rules: Rules, given: Iterable[str]) -> tuple[Mask, ...]:
    voids = [0] * rules.players
    for pair in (pair for text in given for pair in re.split(r"[\s,;]+(?=\w+\s*=)", text.strip())):
        name, _, suits = (part.strip() for part in pair.partition("="))
        words = re.findall(r"[^\s,;/+\ufe0e\ufe0f]+", suits)
        if not words:
            raise RefusedError(f"cannot read the void {excerpt(pair)}; write it as left=C")
        if (seat := _seat_called(rules, name.lower())) is None:
            raise RefusedError(unknown("player", name, other_seats(rules)))
        for word in words:
            for suit in [word] if find_card(f"2{word}") else word:
                if not (card := find_card(f"2{suit}")):
                    raise RefusedError(f"{excerpt(word)} is not a suit; use C, D, S or H")
                voids[seat] |= SUIT_OF[card]
    return tuple(voids)


def _row(rules: Rules, text: str, what: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if len(words) != rules.players or not all(re.fullmatch(r"-?\d{1,6}", word) for word in words):
        raise RefusedError(
            f"cannot read {what}, {excerpt(text)}; give "
            f"{count(rules.players, 'number')}, starting with yours and going left"
        )
    return tuple(map(int, words))
