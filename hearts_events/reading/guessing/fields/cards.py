"""Cards that were not read as plays, deals or passes. Each should be an echo of those."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hearts_events.reading.guessing.fields.doubt import Check, Doubt
from hearts_events.reading.guessing.fields.shapes import Shape
from hearts_events.reading.guessing.fields.timeline import LogPlace, PlayStep, Timeline
from hearts_events.rules.cards import Card, Mask, mask_of

_Fits = Callable[[Mask, LogPlace], bool]
# More misses than this, and the field is not that kind of echo.
_FEW_MISSES = 0.02


def _within(cards: Mask, *piles: Mask) -> bool:
    return any(not cards & ~pile for pile in piles)


def _gone(step: PlayStep) -> tuple[Mask, ...]:
    """Before the trick, before the play, after it, and after the trick."""
    trick = step.trick.cards
    return step.gone & ~trick, step.gone & ~step.card, step.gone, step.gone | trick


def _is_a_holding(cards: Mask, moment: LogPlace) -> bool:
    steps = (moment.behind, moment.ahead)
    return any(
        cards == held & ~gone for s in steps for held in s.hand.holdings for gone in _gone(s)
    )


def _is_in_a_trick(cards: Mask, moment: LogPlace) -> bool:
    behind, ahead = moment.behind, moment.ahead
    last = behind.hand.tricks[max(0, behind.number - 1)]
    return _within(cards, behind.trick.cards, ahead.trick.cards, last.cards)


def _is_held(cards: Mask, moment: LogPlace) -> bool:
    return _within(cards, *moment.behind.hand.holdings, *moment.ahead.hand.holdings)


def _is_the_movers(cards: Mask, moment: LogPlace) -> bool:
    steps = (moment.behind, moment.ahead)
    return _within(cards, *(step.hand.holdings[step.seat or 0] for step in steps))


def _is_taken(cards: Mask, moment: LogPlace) -> bool:
    return _within(cards, *moment.behind.hand.hauls[-1].cards)


def _is_a_deal(cards: Mask, moment: LogPlace) -> bool:
    """One seat plays all of them but those that it passes."""
    hands = (moment.behind.hand, moment.ahead.hand)
    passed = max(3, hands[0].rules.pass_size)
    return any((cards & ~held).bit_count() <= passed for hand in hands for held in hand.holdings)


def _is_gone_or_not(cards: Mask, moment: LogPlace) -> bool:
    before, *_, after = _gone(moment.behind)
    return _within(cards, after, ~before) or _is_held(cards, moment)


class _Echo(NamedTuple):
    """`chance` is how often any one card would fit, and `free` how many cards always do."""

    of: str
    fits: _Fits
    chance: float
    free: int = 0


_ECHOES = (
    _Echo("a play", lambda cards, m: cards in (m.behind.card, m.ahead.card), 0.04),
    _Echo("a trick", _is_in_a_trick, 0.15),
    _Echo("a player's hand", _is_a_holding, 0.2),
    _Echo("a player's hand", _is_held, 0.25, free=1),
    _Echo("a player's hand", _is_the_movers, 0.5),
    _Echo("the cards taken", _is_taken, 0.3, free=1),
    _Echo("a deal", _is_a_deal, 0.4, free=4),
    _Echo("the cards played, or those left", _is_gone_or_not, 0.6, free=1),
)


class _Said(NamedTuple):
    row: int
    cards: Mask
    moment: LogPlace


def doubts_of_cards(
    shape: Shape, field: str, rows: list[tuple[Card, ...]], timeline: Timeline, are_codes: bool
) -> Iterator[Doubt]:
    """With `are_codes`, the cards are numbers, so they may be no cards at all."""
    said = [
        _Said(row, mask_of(cards), timeline.at(shape.closes[row]))
        for row, cards in enumerate(rows)
        if cards
    ]
    if not are_codes:
        yield from _unread_plays(shape, field, said, timeline)
    if max(map(len, rows)) == 1:  # Of several tries at one turn, only the last was allowed.
        said = list({id(each.moment): each for each in said}.values())
    said = [each for each in said if each.moment.can_be_judged and _is_played_out(each.moment)]
    for is_between in (False, True):
        some = [each for each in said if each.moment.is_between_hands == is_between]
        if len({each.cards for each in some}) <= 2:
            continue
        checks = [check for echo in _ECHOES if (check := _held_to(some, echo))]
        best = min(checks, key=lambda check: check.cost, default=None)
        if best and best.misses and best.is_clear:
            yield Doubt(
                "play", shape, field, best.misses, f"seems to repeat {best.role}, but differs"
            )
        elif not (checks or is_between or are_codes):
            what = "has cards that repeat no hand, pass or trick that was read"
            yield Doubt("play", shape, field, [each.row for each in some], what)


def _is_played_out(moment: LogPlace) -> bool:
    """Only then is it known who held each card."""
    return moment.behind.hand.is_played_out and moment.ahead.hand.is_played_out


def _held_to(said: list[_Said], echo: _Echo) -> Check | None:
    misses, allowed = [], max(1, _FEW_MISSES * len(said))
    for row, cards, moment in said:
        if not echo.fits(cards, moment):
            misses.append(row)
            if len(misses) > allowed:
                return None
    telling = sum(max(0, each.cards.bit_count() - echo.free) for each in said) / len(said)
    return Check(echo.of, len(said) - len(misses), misses, min(0.99, echo.chance**telling))


def _unread_plays(
    shape: Shape, field: str, said: list[_Said], timeline: Timeline
) -> Iterator[Doubt]:
    """Cards that the hand lacks, in a field that repeats no others; or a whole hand's worth."""
    short = [each for each in said if each.cards.bit_count() <= timeline.seats]
    lacking = [each.row for each in short if _is_lacking(each, timeline)]
    gaps = Counter(id(each.moment) for each in short for _ in range(each.cards.bit_count()))
    crowded = {gap for gap, cards in gaps.items() if cards > 2 * 13}
    if 2 * len(crowded) <= len(timeline.hands) and not any(map(_is_in_play, short)):
        lacking += [each.row for each in short if id(each.moment) in crowded]
    if 2 * len(lacking) > len(said):
        yield Doubt("play", shape, field, lacking, MAY_BE_PLAYS)


MAY_BE_PLAYS = "has a card that may be a play"


def _is_in_play(each: _Said) -> bool:
    return not each.moment.is_between_hands


def _is_lacking(each: _Said, timeline: Timeline) -> bool:
    moment = each.moment
    steps = (moment.behind, moment.ahead)
    last = timeline.hands[-1]
    is_cut = moment.ahead.hand is last and not last.is_over and last.is_undamaged
    # A hand that stops early may be followed by the cards that were left.
    return not is_cut and any(
        not each.cards & step.hand.cards and (_is_in_play(each) or not step.hand.is_undamaged)
        for step in steps
    )
