"""What to pass, and what to keep."""

from collections.abc import Iterator

from hearts_events.engine.review.ideas.contrast import Contrast
from hearts_events.engine.review.ideas.sight import (
    ENOUGH_GUARDS,
    HIGH,
    Idea,
    Sight,
    above,
    called,
    each_of,
    suit_name,
)
from hearts_events.rules.cards import SUIT_MASKS, Mask, pretty_cards, union
from hearts_events.wording import count

_SOME_GUARDS = 3


def ideas(sight: Sight, contrast: Contrast) -> Iterator[Idea]:
    main = contrast.causes[0]
    if main.kind == "bonus card" and (catchers := sight.worse & (main.card | above(main.card))):
        prize = "it" if catchers == main.card else pretty_cards(main.card)
        yield Idea("bonus", f"keeping {pretty_cards(catchers)} helps you to win {prize}")
    if big := contrast.cause("big card"):
        yield from _around_the_big_card(sight, big.card)
    after_worse, after_better = (
        sight.own & ~sight.both & ~cards for cards in (sight.worse, sight.better)
    )
    for suit in SUIT_MASKS:
        if after_worse & suit and not after_better & suit:
            last, name = pretty_cards(sight.own & suit), suit_name(suit)
            yield Idea("void", f"passing {last} empties your {name}s, so you can discard sooner")
    high = union(card for card in each_of(sight.better) if sight.height(card) >= HIGH)
    if high and all(sight.height(card) < HIGH for card in each_of(sight.worse)):
        yield Idea("pass", f"keeping {pretty_cards(high)} is likely to win you tricks with points")


def _around_the_big_card(sight: Sight, big: Mask) -> Iterator[Idea]:
    guards, suit = sight.guards(big) & ~sight.both, suit_name(big)
    left = (guards & ~sight.worse).bit_count()
    if (kept := sight.better & (big | above(big))) and left < ENOUGH_GUARDS:
        few = f"only {count(left, f'lower {suit}')}" if left else f"no lower {suit}"
        yield Idea("pass", f"it is dangerous to keep {pretty_cards(kept)} with {few}")
    if left < min(ENOUGH_GUARDS, (guards & ~sight.better).bit_count()):
        given = pretty_cards(sight.worse & guards)
        yield Idea("guard", f"low {suit}s guard you against {called(big)}, so keep {given}")
    if sight.worse & big and (well := (guards & ~sight.better).bit_count()) >= _SOME_GUARDS:
        yield Idea("pass", f"with {well} lower {suit}s, {called(big)} is safer in your own hand")
