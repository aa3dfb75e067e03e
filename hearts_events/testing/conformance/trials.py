"""Which rules an answer puts to the test, and which of them best account for the wrong ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_events.game.core import situations as core
from hearts_events.game.core.ending import limit_met
from hearts_events.game.core.play import barred_leads, opens_freely
from hearts_events.game.core.points import shooter_of
from hearts_events.game.ending import carried
from hearts_events.game.legality import offence
from hearts_events.game.reducer import HandState
from hearts_events.game.scoring import haul_of, moon_score
from hearts_events.rules.cards import (
    BIT,
    HEARTS,
    QUEEN_OF_SPADES,
    SUIT_OF,
    Mask,
    cards_in,
    mask_of,
    union,
)
from hearts_events.rules.model import Rules
from hearts_events.testing.conformance.case import Answer, Case
from hearts_events.testing.conformance.rulebook import STATEMENTS

_SPECIAL_MOONS = {
    core.MOON_WITH_BONUS: "wrong-moon-with-bonus",
    core.MOON_WITHOUT_BONUS: "wrong-moon-without-bonus",
    core.MOON_BY_PARTNERS: "wrong-moon-by-partners",
    core.MOON_WITH_UNDEALT_POINTS: "wrong-moon-with-undealt-points",
    core.SUN: "wrong-sun",
}
_NEARLY_A_MOON = core.NEAR_MOON_QUEEN | core.NEAR_MOON_HEART
_ORDER = {code: place for place, code in enumerate(STATEMENTS)}


class Reply(NamedTuple):
    """`answer` is None if what was `said` is null or has the wrong form."""

    id: int
    case: Case
    right: tuple[Answer, ...]
    said: object
    answer: Answer | None


class Trial(NamedTuple):
    """One thing that an answer gets right or wrong, such as one card, and the rules behind it."""

    reply: Reply
    codes: tuple[str, ...]
    is_wrong: bool


def trials_of(rules: Rules, reply: Reply) -> list[Trial]:
    """For a case with no answer, these only show which rules it would have tested."""
    answer = reply.right[0] if reply.answer is None else reply.answer
    if reply.case.ask == "legal":
        found = _of_cards(rules, reply.case, mask_of(reply.right[0]), mask_of(answer))
        return [Trial(reply, codes, is_wrong) for codes, is_wrong in dict.fromkeys(found)]
    codes = tuple(_of_one_answer(rules, reply.case, reply.right[0], answer))
    return [Trial(reply, codes, answer not in reply.right)]


def blame(trials: Sequence[Trial]) -> dict[str, list[Reply]]:
    """Lays each wrong trial on one rule, so that one bug is named once.

    A card can test a broad rule and narrow ones. The rule to blame is the one whose trials are
    most nearly the wrong ones, by Dice's coefficient: if only hearts that follow a discard are
    refused, that is the rule about discards, and if all are, the rule about hearts.
    """
    sizes = Counter(code for trial in trials for code in trial.codes)
    wrong = [trial for trial in trials if trial.is_wrong]
    blamed = {}
    while wrong:
        hits = Counter(code for trial in wrong for code in trial.codes)
        fits = {code: hits[code] / (sizes[code] + len(wrong)) for code in hits}
        worst = max(fits, key=lambda code: (fits[code], -_ORDER[code]))
        replies = {trial.reply.id: trial.reply for trial in wrong if worst in trial.codes}
        blamed[worst] = list(replies.values())
        wrong = [trial for trial in wrong if worst not in trial.codes]
    return {code: blamed[code] for code in STATEMENTS if code in blamed}


def _of_cards(
    rules: Rules, case: Case, legal: Mask, said: Mask
) -> Iterator[tuple[tuple[str, ...], bool]]:
    state = case.state(rules)
    held = state.held[case.seat]
    yield ("card-not-held",), said & ~held != 0
    for card in cards_in(held & ~legal):
        yield (offence(rules, state, case.seat, held, card),), said & BIT[card] != 0
    if said & ~legal and legal & ~said:
        return  # Wrong cards in place of the right ones are one mistake.
    for card in cards_in(legal):
        yield tuple(_freedoms(rules, state, held, BIT[card])), not said & BIT[card]


def _freedoms(rules: Rules, state: HandState, held: Mask, card: Mask) -> Iterator[str]:
    """The rules by which this legal card may be played."""
    if card & state.led:
        yield "follow-refused"
    elif state.led:
        yield from _of_a_discard(rules, state, held, card)
    elif not state.tricks and not opens_freely(rules.table, held, state.in_play):
        yield "wrong-opening"
    elif card & barred_leads(rules.table, not state.tricks, state.broken):
        yield from ("lead-refused", "forced-lead-refused")
    else:
        yield from _of_a_free_lead(state, held, card)


def _of_a_discard(rules: Rules, state: HandState, held: Mask, card: Mask) -> Iterator[str]:
    yield "discard-refused"
    if not state.tricks and card & rules.table.point_cards:
        is_forced = not held & ~rules.table.point_cards
        yield "forced-discard-refused" if is_forced else "no-first-trick-points"
    if not state.broken and card & HEARTS:
        yield "no-early-heart-discard"
    if not state.broken and card & QUEEN_OF_SPADES:
        yield "no-early-queen-discard"


def _of_a_free_lead(state: HandState, held: Mask, card: Mask) -> Iterator[str]:
    yield "lead-refused"
    leads = [SUIT_OF[trick.plays[0][1]] for trick in state.tricks]
    if leads and held & leads[-1] and not card & leads[-1]:
        yield "no-change-of-suit"
    if card & QUEEN_OF_SPADES:
        yield "no-queen-lead-after-break" if state.broken else "no-early-queen-lead"
    elif card & HEARTS and not state.broken:
        yield "no-early-heart-lead"
    elif card & HEARTS:
        yield "no-heart-lead-after-break"
        fallen = union(trick.cards for trick in state.tricks)
        discarded = union(t.cards & ~led for t, led in zip(state.tricks, leads, strict=True))
        if HEARTS in leads:
            if not discarded & HEARTS:
                yield "no-heart-lead-after-lead"
        elif fallen & (HEARTS | QUEEN_OF_SPADES) == QUEEN_OF_SPADES:
            yield "no-heart-lead-after-queen"
        else:
            yield "no-heart-lead-after-discard"


def _of_one_answer(rules: Rules, case: Case, right: Answer, answer: Answer) -> Iterator[str]:
    if case.ask == "pass":
        yield "wrong-pass-direction"
    elif case.ask == "score":
        yield from _of_a_score(rules, case, answer)
    elif case.ask == "turn" and not case.plays:
        yield "wrong-opening"
    elif case.ask == "turn":
        yield "out-of-turn" if len(case.plays) % rules.players else "wrong-trick-winner"
    elif not right:
        yield "ended-early"
    elif not answer:
        yield "played-past-end"
    else:
        yield "wrong-winner"
        if answer == right:
            yield "played-past-end"


def _of_a_score(rules: Rules, case: Case, answer: Answer) -> Iterator[str]:
    haul = haul_of(rules, case.state(rules).tricks)
    shooter = shooter_of(rules.table, haul)
    if shooter is None:
        yield "wrong-score"
        awards = (
            moon_score(rules, haul, seat, award).points
            for seat in range(rules.players)
            for award in ("add", "subtract")
        )
        if rules.moon != "none" and (case.situations & _NEARLY_A_MOON or answer in awards):
            yield "false-moon"
        return
    yield "wrong-moon"
    yield from (code for bit, code in _SPECIAL_MOONS.items() if case.situations & bit)
    if_added = carried(rules, case.before.totals, moon_score(rules, haul, shooter, "add").points)
    if rules.moon == "safety" and limit_met(rules.table, case.before, if_added):
        yield "wrong-safety-shoot"
