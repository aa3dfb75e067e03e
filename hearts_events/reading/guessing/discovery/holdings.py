"""Proposals of deals and passes: each player's cards, given before a hand's first play."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_events.reading.guessing.discovery.proposal import Proposal, improved
from hearts_events.reading.guessing.discovery.streams import CardSource
from hearts_events.reading.guessing.discovery.turns import latest, named
from hearts_events.reading.guessing.fields.players import link
from hearts_events.reading.guessing.fields.shapes import Use
from hearts_events.reading.guessing.fields.timeline import PlayedHand
from hearts_events.rules.cards import Card

_LARGEST_PASS = 5
_LARGEST_KITTY = 4


class _Pile(NamedTuple):
    """`player` is the seat that plays most of the cards, and `played` how many it does."""

    hand: PlayedHand
    row: int
    label: str
    cards: tuple[Card, ...]
    player: int | None
    played: int

    @property
    def seat(self) -> int | None:
        return self.hand.game.table.find(self.label)


def _piles(reading: Proposal, source: CardSource, use: Use) -> list[_Pile]:
    """The first cards that the source gives for each label, in hands where it gives everyone's."""
    shape, turns, found, last = source.shape, reading.of_kind("turn"), [], -1
    for hand in reading.hands:
        piles: dict[str, tuple[int, tuple[Card, ...]]] = {}
        rows = range(bisect_right(shape.opens, last), bisect_right(shape.opens, hand.places[0]))
        for row in (row for row in rows if source.cards[row]):
            own = shape.texts(use.roles["seat"], row) if "seat" in use.roles else None
            label = (latest(turns[0], shape.opens[row]) if own is None else "".join(own[:1])) or ""
            first, cards = piles.get(label, (row, ()))
            if not cards or source.longest == 1:
                piles[label] = first, (*cards, *source.cards[row])
        # Only a hand that is played out shows who held each card.
        if len(piles) == reading.seats and (hand.is_over or hand is reading.hands[0]):
            found += [_pile(hand, row, label, cards) for label, (row, cards) in piles.items()]
        last = hand.places[-1]
    return found


def _pile(hand: PlayedHand, row: int, label: str, cards: tuple[Card, ...]) -> _Pile:
    seats = Counter(play.seat for play in hand.plays if play.card in cards)
    return _Pile(hand, row, label, cards, *(seats.most_common(1)[0] if seats else (None, 0)))


def _uses(reading: Proposal, kind: str, sizes: Sequence[int]) -> Iterator[tuple[Use, list[_Pile]]]:
    for source in (source for source in reading.sources if source.longest in sizes):
        shape = source.shape
        labels = [n for n in shape.labels if len(shape.values(n)) >= reading.seats]
        uses = [source.use(kind, seat=(name,)) for name in labels if name not in source.fields]
        uses += [source.use(kind)] if reading.of_kind("turn") else []
        if reading.is_free(shape, source.fields) and reading.sample.fields(shape, source.fields):
            yield from ((use, piles) for use in uses if (piles := _piles(reading, source, use)))


def _mostly(flags: Sequence[bool]) -> bool:
    return sum(flags) >= 0.7 * len(flags)


def deals(reading: Proposal) -> Iterator[Proposal]:
    size = reading.hands[0].rules.hand_size
    sizes = [1, *range(size, size + _LARGEST_KITTY + 1)]
    found = []
    for use, piles in () if reading.of_kind("deal") else _uses(reading, "deal", sizes):
        played_out = sum(hand.is_over for hand in reading.hands)
        if len(piles) < 0.7 * reading.seats * played_out:
            continue
        if _mostly([len(pile.cards) == size for pile in piles]):
            is_as_played = _mostly([_is_as_played(pile) for pile in piles])
            dealt = reading.adding(use, deal_after_pass=is_as_played)
            if not reading.seats_are_known:
                dealt = named(
                    dealt, [pile.label for pile in piles[: reading.seats]], may_turn=False
                )
            else:
                dealt = dealt.linking(_links(reading, [(p.label, p.player) for p in piles]))
            found.append((is_as_played, improved(dealt, passes)))
    # Of two that cost the same, the hands as dealt let the pass be checked too.
    return (dealt for _, dealt in sorted(found, key=lambda each: each[0]))


def _is_as_played(pile: _Pile) -> bool:
    """Whether no other seat plays any of the cards. That is so of any hold hand."""
    return pile.played == sum(play.card in pile.cards for play in pile.hand.plays)


def _links(reading: Proposal, pairs: list[tuple[str, int | None]]) -> dict[str, int]:
    known = {label: reading.find(label) for label, _ in pairs}
    return link(((label, seat) for label, seat in pairs if known[label] is None), known.values())


def passes(reading: Proposal) -> Iterator[Proposal]:
    is_read = reading.of_kind("pass") or reading.settings.get("passes_like_plays")
    if is_read or not reading.settings.get("players"):
        return
    for use, piles in _uses(reading, "pass", range(1, _LARGEST_PASS + 1)):
        is_given = [
            _is_as_played(pile)
            and 2 <= len(pile.cards) <= _LARGEST_PASS
            and pile.seat not in (None, pile.player)
            for pile in piles
        ]
        if _mostly(is_given):
            for name in (name for name in use.shape.labels if (name,) != use.roles.get("seat")):
                receivers = ["".join(use.shape.texts((name,), pile.row)[:1]) for pile in piles]
                pairs = zip(receivers, piles, strict=True)
                if _mostly([pile.hand.game.table.find(to) == pile.player for to, pile in pairs]):
                    yield reading.adding(use._replace(roles=use.roles | {"to": (name,)}))
            yield reading.adding(use)
