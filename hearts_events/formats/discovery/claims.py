"""Deals, passes and trick winners: fields that mostly agree with what the plays show."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hearts_events.formats.building.games import ReadGame
from hearts_events.formats.building.meanings import ReadHand
from hearts_events.formats.discovery.plays import Sample
from hearts_events.formats.discovery.proposal import Proposal, first_place, last_place, link
from hearts_events.formats.discovery.streams import Source
from hearts_events.formats.discovery.turns import (
    claims_by_trick,
    latest,
    named,
    names_a_leader,
    trick_labels,
)
from hearts_events.formats.fields.shapes import Use
from hearts_events.rules.cards import Card


class Claim(NamedTuple):
    """A label, in a game, where the cards point to this seat."""

    game: ReadGame
    label: str
    seat: int | None


def agreement(proposal: Proposal, claims: Sequence[Claim]) -> tuple[float, dict[str, int]]:
    """The share that name the right seat, with the best seats for labels not yet known."""
    known = bool(proposal.settings.get("players"))
    found = [game.table.find(label) if known else None for game, label, _ in claims]
    unknown = [
        c for c, seat in zip(claims, found, strict=True) if seat is None and c.seat is not None
    ]
    seats = link(((c.label, c.seat or 0) for c in unknown), {s for s in found if s is not None})
    right = sum(
        (seats.get(claim.label) if seat is None else seat) == claim.seat
        for claim, seat in zip(claims, found, strict=True)
    )
    return right / len(claims) if claims else 0, seats


def with_winners(proposal: Proposal, sample: Sample) -> Proposal:
    tricks = sum(len(hand.tricks) for _, hand in proposal.hands)
    found = []
    for shape, field in trick_labels(proposal, sample.shapes):
        said = claims_by_trick(proposal, shape, field, "trick_winner")
        if said is None or names_a_leader(proposal, shape):
            continue
        claims = {
            (id(trick), label): Claim(game, label, trick.as_played(game.table.rules).winner)
            for (game, hand), some in zip(proposal.hands, said, strict=True)
            for trick, labels in zip(hand.tricks, some, strict=True)
            for label in labels
            if trick.plays[0].ordered
        }
        share, seats = agreement(proposal, list(claims.values()))
        covered = {trick for trick, _ in claims}
        # What is said after every trick but a hand's last is who leads next.
        follows_the_last = 2 * sum(bool(hand[-1]) for hand in said) > len(said)
        records = bisect_left(shape.closes, proposal.stop)
        only_then = sum(len(labels) for hand in said for labels in hand) >= 0.8 * records
        if not only_then and all(use.shape.opens[0] != shape.opens[0] for use in proposal.uses):
            continue
        is_proved = len(covered) >= (8 if seats else 3) and len(claims) <= 1.1 * len(covered)
        is_usual = len(covered) > tricks / 2
        if is_proved and (share >= 0.7 and follows_the_last if is_usual else share >= 0.9):
            found.append((covered, share, seats, Use("trick_winner", shape, {"seat": (field,)})))
    taken: set[int] = set()
    used = [use.shape for use in proposal.of_kind("trick_winner")]
    chosen = proposal
    for covered, share, seats, use in sorted(found, key=lambda f: (bool(f[2]), -len(f[0]) * f[1])):
        is_another_witness = (
            share > 0.9 and len(covered) > 0.95 * tricks and not use.shape.is_a_part
        )
        is_new = not covered & taken or (is_another_witness and not seats)
        if is_new and not any(set(use.shape.opens) & set(other.opens) for other in used):
            chosen = (chosen.linking(seats) if seats else chosen).adding(use)
            used.append(use.shape)
        taken |= covered
    lasts = sum(id(hand.tricks[-1]) in taken for _, hand in proposal.hands)
    return chosen if len(taken) > tricks / 2 and 2 * lasts >= len(proposal.hands) else proposal


def _before_play(proposal: Proposal, source: Source) -> Iterator[tuple[ReadGame, ReadHand, range]]:
    """Each hand with the source's records between the last hand and its own first play."""
    places, last = source.shape.opens, -1
    for game, hand in proposal.hands:
        rows = range(bisect_right(places, last), bisect_right(places, first_place(hand)))
        if rows:
            yield game, hand, rows
        last = last_place(hand)


def _piles(
    proposal: Proposal, source: Source, use: Use
) -> Iterator[tuple[ReadGame, ReadHand, dict[str, tuple[Card, ...]]]]:
    """For each hand, the first cards that the source gives for each label."""
    shape, turns = source.shape, proposal.of_kind("turn")
    for game, hand, rows in _before_play(proposal, source):
        piles: dict[str, tuple[Card, ...]] = {}
        for row in (row for row in rows if source.cards[row]):
            own = shape.texts(use.roles.get("seat", ()), row)
            label = (
                next(iter(own), "")
                if "seat" in use.roles
                else latest(turns[0], shape.opens[row]) or ""
            )
            if label not in piles or source.longest == 1:
                piles[label] = (*piles.get(label, ()), *source.cards[row])
        if piles:
            yield game, hand, piles


def _labelled(proposal: Proposal, source: Source, kind: str) -> Iterator[Use]:
    names = (n for n in source.shape.labels if len(source.shape.values(n)) >= proposal.seats)
    yield from (source.use(kind, seat=(name,)) for name in names if name not in source.fields)
    if proposal.of_kind("turn"):
        yield source.use(kind)


def _player_of(hand: ReadHand, cards: Sequence[Card]) -> tuple[int | None, int]:
    """The seat that plays most of these cards, and how many."""
    seats = Counter(p.seat for trick in hand.tricks for p in trick.plays if p.card in cards)
    return seats.most_common(1)[0] if seats else (None, 0)


def _is_free(proposal: Proposal, source: Source) -> bool:
    played = (use for use in proposal.of_kind("play", "attempt", "table", "held"))
    places = {
        at
        for use in played
        if use.shape is source.shape or use.shape.card_fields
        for at in use.shape.opens
    }
    is_the_same = any(
        use.shape is source.shape and source.fields in use.roles.values() for use in proposal.uses
    )
    return not is_the_same and (
        source.shape.card_fields is None or places.isdisjoint(source.shape.opens)
    )


def with_deals(proposal: Proposal, sample: Sample) -> Proposal:
    size, seats = proposal.games[0].table.rules.hand_size, proposal.seats
    found = []
    for source in sample.sources:
        if not (source.longest == 1 or size <= source.longest <= size + 4) or not _is_free(
            proposal, source
        ):
            continue
        for use in _labelled(proposal, source, "deal"):
            hands = list(_piles(proposal, source, use))
            whole = [each for each in hands if len(each[2]) == seats]
            piles = [
                (g, label, cards, _player_of(h, cards))
                for g, h, p in whole
                for label, cards in p.items()
            ]
            fitting = [p for p in piles if len(p[2]) == size and p[3][1] >= size - 4]
            if len(whole) < 0.7 * len(proposal.hands) or len(fitting) < 0.7 * len(piles):
                continue
            as_played = sum(pile[3][1] == size for pile in fitting) > 0.9 * len(fitting)
            dealt = proposal.adding(use, deal_after_pass=as_played)
            if not proposal.seats_are_known:
                found.append((as_played, named(dealt, list(whole[0][2]), may_turn=False)))
                continue
            share, links = agreement(proposal, [Claim(p[0], p[1], p[3][0]) for p in fitting])
            if share >= 0.8:
                found.append((as_played, dealt.linking(links) if links else dealt))
    # The hands as dealt let the pass be checked too, if it is logged.
    passing = [(as_played, with_passes(dealt, sample)) for as_played, dealt in found[:4]]
    best = min(passing, key=lambda each: each[0] == bool(each[1].of_kind("pass")), default=None)
    return best[1] if best else proposal


def with_passes(proposal: Proposal, sample: Sample) -> Proposal:
    if proposal.of_kind("pass") or proposal.settings.get("passes_like_plays"):
        return proposal
    for source in sample.sources if proposal.settings.get("players") else ():
        if source.longest > 5 or not _is_free(proposal, source):
            continue
        for use in _labelled(proposal, source, "pass"):
            hands = [
                each for each in _piles(proposal, source, use) if len(each[2]) == proposal.seats
            ]
            piles = [
                (g, label, cards, _player_of(h, cards))
                for g, h, p in hands
                for label, cards in p.items()
            ]
            given = sum(
                2 <= kept == len(cards) <= 5 and game.table.find(label) not in (None, player)
                for game, label, cards, (player, kept) in piles
            )
            if hands and given >= 0.7 * len(piles) and len(hands) >= len(proposal.hands) / 4:
                return proposal.adding(_with_receiver(proposal, source, use))
    return proposal


def _with_receiver(proposal: Proposal, source: Source, use: Use) -> Use:
    for field in source.shape.labels:
        claims = [
            Claim(
                game, source.shape.texts((field,), row)[0], _player_of(hand, source.cards[row])[0]
            )
            for game, hand, rows in _before_play(proposal, source)
            for row in rows
            if source.cards[row] and source.shape.fields[field][row]
        ]
        share, links = agreement(proposal, claims)
        if share >= 0.7 and not links and field not in use.roles.get("seat", ()):
            return use._replace(roles=use.roles | {"to": (field,)})
    return use


def rows_between(places: list[int], low: int, high: int) -> range:
    return range(bisect_left(places, low), bisect_left(places, high))
