"""The everyday ideas of leading, following and discarding."""

from collections.abc import Iterator

from hearts_events.engine.review.ideas.contrast import Contrast
from hearts_events.engine.review.ideas.sight import (
    ENOUGH_GUARDS,
    HIGH,
    Idea,
    Sight,
    above,
    below,
    called,
    each_of,
    suit_name,
    suit_of,
)
from hearts_events.rules.cards import Mask, pretty_cards
from hearts_events.wording import listing

_OFTEN = 0.25  # For a card that is kept to win a trick later.


def ideas(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    if contrast.causes[0].kind == "bonus card":
        yield from _bonus(sight, contrast, contrast.causes[0].card)
    big = cause.card if (cause := contrast.cause("big card")) else 0
    if big == sight.better and not sight.beats(big):
        yield Idea("unload", f"this is a chance to get rid of {called(big)}")
    if contrast.loses_by_winning():
        yield from _winning_the_trick(sight, contrast, big)
    yield from _unloading(sight, contrast)
    if big:
        yield from _around_the_big_card(sight, big)
    if contrast.wins_more_later():
        yield from _exit(sight)
    yield from _void(sight)


def _bonus(sight: Sight, contrast: Contrast, bonus: Mask) -> Iterator[Idea]:
    worse, better, name = sight.worse_name, sight.better_name, pretty_cards(bonus)
    if bonus & (sight.trick | sight.better) and contrast.wins_trick[1] > 0.5:
        yield Idea("bonus", f"{better} can win this trick, with {name} in it")
    elif bonus == sight.worse and contrast.wins_trick[0] < 0.5:
        yield Idea("bonus", f"{name} is worth keeping until it can win a trick")
    elif bonus & sight.out and sight.worse & above(bonus) and not sight.better & above(bonus):
        yield Idea("bonus", f"{better} keeps {worse}, which can catch {name}")
    yield Idea("bonus")


def _winning_the_trick(sight: Sight, contrast: Contrast, big: Mask) -> Iterator[Idea]:
    worse, better = sight.worse_name, sight.better_name
    if big == sight.worse:
        yield Idea("queen", f"{called(big)} is too likely to win this trick and come back to you")
    may_fall = big & sight.out and sight.to_come
    if may_fall and sight.worse & above(big) and not sight.better & above(big):
        yield Idea("queen", f"{called(big)} is still out, and may be played under {worse}")
    if not sight.trick:
        often, seldom = contrast.wins_trick
        said = f"{worse} wins the trick {often:.0%} of the time, and {better} {seldom:.0%}"
        if voids := sight.void_to_come(sight.worse):
            yield Idea("lead", f"{_can_discard(sight, voids)}; {said}")
        yield Idea("lead", f"it is better to give up the lead: {said}")
    elif not sight.beats(sight.better) and sight.better & sight.led:
        ducks = f"{better} ducks under {pretty_cards(sight.top)}"
        if sight.points_with(0):
            yield Idea("duck", f"{ducks}, and leaves the trick's points to another player")
        if voids := sight.void_to_come(sight.led):
            yield Idea("duck", f"{ducks}; {_can_discard(sight, voids)}")
        yield Idea("duck", f"{ducks}, and keeps you off the lead")
    elif sight.better & below(sight.worse):
        yield Idea("duck", f"{better} is low enough for a later player to take the trick")


def _can_discard(sight: Sight, seats: list[int]) -> str:
    who, suit = listing(map(sight.who, seats)), suit_name(sight.led or sight.worse)
    return f"{who} {'have' if seats[1:] else 'has'} no {suit}s and can discard"


def _unloading(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    card, name = sight.better, sight.better_name
    is_lower = card & below(sight.worse) or sight.height(card) < sight.height(sight.worse)
    if is_lower or not sight.height(card) or contrast.comes_home(card) < _OFTEN:
        return
    later = "if kept, it may win a costly trick later"
    if not sight.beats(card):
        how = f"under {pretty_cards(sight.top)}" if card & sight.led else "as a discard"
        if card & sight.led or sight.height(card) >= HIGH:
            safely = "" if contrast.more_their_moons == "better" else " safely"
            yield Idea("unload", f"{name} can go{safely} now, {how}; {later}")
    elif sight.trick and not sight.points_with(card):
        is_first = not sight.position.table.tricks and not sight.rules.points_on_first_trick
        if is_first or not sight.to_come:
            yield Idea("unload", f"{name} can go now, on a trick with no points; {later}")
    elif sight.beats(sight.worse) and sight.trick and contrast.wins_trick[0] > 1 - _OFTEN:
        yield Idea("unload", f"{name} can go now, as {sight.worse_name} is likely to win anyway")


def _around_the_big_card(sight: Sight, big: Mask) -> Iterator[Idea]:
    low, exposed = sight.guards(big), sight.exposed_to(big)
    spends_a_guard = sight.worse & low and not sight.better & low
    if spends_a_guard and exposed & ~sight.better and low.bit_count() <= ENOUGH_GUARDS:
        exposed &= ~sight.better
        guarded = (
            called(big) if exposed == big else f"{pretty_cards(exposed)} against {called(big)}"
        )
        yield Idea("guard", f"{sight.better_name} keeps {sight.worse_name} to guard {guarded}")
    flushes = not sight.trick and big & sight.out and sight.better & low and not sight.worse & low
    if flushes and sight.own & suit_of(big) == low:
        yield Idea(
            "flush",
            f"you hold no {suit_name(big)} above {called(big)}, "
            f"so leading {sight.better_name} is a safe way to flush out {called(big)}",
        )


def _exit(sight: Sight) -> Iterator[Idea]:
    exits = [card for card in each_of(sight.own) if sight.is_exit(card)]
    if sight.worse in exits and sight.better not in exits and len(exits) <= 2:
        kept = f"{sight.better_name} keeps {sight.worse_name}"
        yield Idea("exit", f"{kept} as an exit, with which to give up the lead later")


def _void(sight: Sight) -> Iterator[Idea]:
    suit, kept = suit_of(sight.better), sight.own & ~sight.better
    makes_it = not kept & suit and (sight.own & suit_of(sight.worse)) != sight.worse
    will_be_led = (sight.out & suit).bit_count() >= sight.rules.seats
    dangers = [card for card in each_of(kept) if sight.height(card) >= HIGH]
    if makes_it and will_be_led and dangers:
        name = suit_name(suit)
        yield Idea(
            "void", f"{sight.better_name} is your last {name}, so you can then discard on {name}s"
        )
