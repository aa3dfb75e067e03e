"""What would explain a rule's wrong answers: one other option of the rules, or a common slip.

It must give every one of those answers, and also the answers that were right.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from hearts_events.game.core.turns import places_between
from hearts_events.game.ending import carried
from hearts_events.game.passing import direction_name
from hearts_events.game.reducer import Trick
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.cards import BIT, SUIT_OF, highest
from hearts_events.rules.catalogue import CATALOGUE
from hearts_events.rules.model import Rules, differences, varied
from hearts_events.rules.names import parse_name
from hearts_events.rules.options import OPTIONS, write_value
from hearts_events.rules.words import in_words
from hearts_events.testing.conformance.case import Answer, Case, right_answers
from hearts_events.testing.conformance.trials import Reply
from hearts_events.wording import listing

Model = Callable[[Case], Answer]


class Explanation(NamedTuple):
    """`words` can follow "if". `settings` are the options to change, if that is what it takes."""

    words: str
    settings: dict[str, Any] | None = None


_NEVER_ENDS = Explanation("the game never ended, as when the totals start from zero in each hand")


def cause_of(rules: Rules, wrong: Sequence[Reply], answered: Sequence[Reply]) -> Explanation | None:
    asks = {each.case.ask for each in wrong}
    if asks == {"end"} and not any(each.answer for each in answered if each.case.ask == "end"):
        return _NEVER_ENDS
    right = [each for each in answered if each.answer in each.right]
    for cause, other in _other_rules(rules, answered):
        # Rules that leave a choice would seem to explain any mixture of wrong answers.
        fits = all(right_answers(other, each.case) == (each.answer,) for each in wrong)
        if fits and all(each.answer in right_answers(other, each.case) for each in right):
            return cause
    alike = [*wrong, *(each for each in right if each.case.ask in asks)]
    for cause, model in _slips(rules, wrong[0]) if len(asks) == 1 else ():
        if all(model(each.case) == each.answer for each in alike):
            return cause
    return None


def _other_rules(rules: Rules, replies: Sequence[Reply]) -> Iterator[tuple[Explanation, Rules]]:
    changes = [each.change for each in CATALOGUE if not each.needs_a_bonus_card]
    changes += [
        f"{name}={write_value(value)}"
        for name, option in OPTIONS.items()
        for value in option.choices
    ]
    changes += [f"{card}=0" for card, _ in rules.card_points]
    changes += _cycle_seen(rules, replies)
    for change in dict.fromkeys(changes):
        name, other = parse_name(change), varied(rules, change)
        if other and len(name.settings) == 1 and not (name.preset or name.variants):
            settings = {
                option: list(value) if isinstance(value, tuple) else value
                for option, value in differences(rules, other).items()
            }
            if len(settings) == 1:
                yield Explanation(in_words(settings), settings), other


def _cycle_seen(rules: Rules, replies: Sequence[Reply]) -> list[str]:
    offsets = {
        reply.case.before.hands_played: places_between(
            rules.players, reply.case.seat, *reply.answer
        )
        for reply in replies
        if reply.case.ask == "pass" and reply.answer
    }
    for length in range(1, len(offsets) // 2 + 1):  # It must be seen to go round twice.
        if all(offsets.get(hand % length) == offset for hand, offset in offsets.items()):
            ways = (direction_name(offsets.get(hand, 0), rules.players) for hand in range(length))
            return [f"pass_cycle={'/'.join(ways)}"]
    return []


def _slips(rules: Rules, example: Reply) -> Iterator[tuple[Explanation, Model]]:
    if example.case.ask in ("turn", "score"):
        yield Explanation("aces were low"), partial(_with_aces_low, rules)
    if example.case.ask != "score":
        return

    def points(case: Case) -> Answer:
        return right_answers(rules, case)[0]

    yield Explanation("the last trick were not scored"), partial(_without_the_last_trick, rules)
    yield Explanation("points were negative"), lambda case: tuple(-own for own in points(case))
    yield (
        Explanation("`score` asked for the new totals, and not the hand's points"),
        lambda case: carried(rules, case.before.totals, points(case)),
    )

    def in_order(order: Sequence[int], case: Case) -> Answer:
        return tuple(map(points(case).__getitem__, order))

    for order in permutations(range(rules.players)):
        if tuple(example.right[0][seat] for seat in order) == example.answer:
            moved = (f"seat {s} had seat {o}'s points" for s, o in enumerate(order) if s != o)
            yield Explanation(listing(moved)), partial(in_order, order)


def _with_aces_low(rules: Rules, case: Case) -> Answer:
    def retaken(trick: Trick) -> Trick:
        suit = trick.cards & rules.table.trumps or trick.cards & SUIT_OF[trick.plays[0][1]]
        aces = sum(BIT[card] for _, card in trick.plays if card[0] == "A")
        best = highest(suit & ~aces or suit)
        return trick._replace(winner=next(seat for seat, card in trick.plays if BIT[card] == best))

    state = case.state(rules)
    if case.ask == "score":
        haul = haul_of(rules, list(map(retaken, state.tricks)))
        return score_hand(rules, haul, case.before).points
    if state.tricks and not state.trick:
        return (retaken(state.tricks[-1]).winner,)
    return right_answers(rules, case)[0]


def _without_the_last_trick(rules: Rules, case: Case) -> Answer:
    tricks = case.state(rules).tricks
    if tricks[-1].cards & rules.table.point_cards:  # So no seat can have them all.
        rules = varied(rules, "moon=none") or rules
    return score_hand(rules, haul_of(rules, tricks[:-1]), case.before).points
