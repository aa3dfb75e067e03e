"""Records that mark where hands and games begin and end."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hearts_events.events.observations import CardsPassed
from hearts_events.formats.building.logged import Placed
from hearts_events.formats.discovery.claims import Claim, agreement, rows_between
from hearts_events.formats.discovery.proposal import Proposal, first_place, last_place
from hearts_events.formats.fields.shapes import Shape, Use

# Words only break ties, or leave something unchecked.
GAME_WORDS = re.compile(r"(?i)game|match|episode|partie|partida|jogo|juego|spiel")
WIN_WORDS = re.compile(r"(?i)(?<![a-z])(?:win|won|victor|vence|ganad|gan[aóh]|gagn|gewinn|sieg)")


def _starts(
    proposal: Proposal, shapes: Sequence[Shape], kind: str
) -> Iterator[tuple[Use, list[int]]]:
    """Each pattern that comes only between hands and before the first, counted by gap."""
    hands = [hand for _, hand in proposal.hands]
    gaps = list(zip([-1, *map(last_place, hands)], map(first_place, hands), strict=False))
    role = kind.removesuffix("_start")
    for shape in (shape for shape in shapes if not shape.is_a_part or shape.card_fields is None):
        uses = [Use(kind, shape, {})]
        if shape.card_fields is None and shape.opens[0] <= gaps[0][1]:
            own = (name for name in shape.fields if not name.startswith("../"))
            uses += [
                Use(kind, shape, {role: (n,)})
                for n in own
                if len(shape.values(n)) <= len(shape.opens) / 10
            ]
        for use in uses if shape.opens[0] <= gaps[0][1] else ():
            places = [fact.at for fact in use.facts(gaps[-1][1] + 1)] if use.roles else shape.opens
            counts = [len(rows_between(places, low + 1, high + 1)) for low, high in gaps]
            if counts[0] and sum(counts) == bisect_left(places, last_place(hands[-1])):
                yield use, counts


def with_hand_starts(proposal: Proposal, shapes: Sequence[Shape]) -> Proposal:
    found = [use for use, counts in _starts(proposal, shapes, "hand_start") if set(counts) == {1}]
    if len(proposal.hands) < 3 or not found:
        return proposal
    for use in (use for use in found if use.shape.card_fields is not None):
        for name in use.shape.numbers:
            numbers = [str(value) for value in use.shape.fields[name]]
            if (
                all(map(str.isdigit, numbers))
                and all(int(b) in (int(a) + 1, 0, 1) for a, b in pairwise(numbers))
                and len(set(numbers)) > 2
            ):
                return proposal.adding(use._replace(roles={"hand": (name,)}))
    scored = {at for use in proposal.of_kind("scores", "deal", "pass") for at in use.shape.opens}
    return proposal.adding(
        min(found, key=lambda use: (use.shape.opens[0] in scored, len(use.shape.fields)))
    )


def with_game_starts(proposal: Proposal, shapes: Sequence[Shape]) -> Proposal:
    """Totals show where games begin. Without them a mark must, or the end goes unchecked."""
    if any("totals" in use.roles for use in proposal.uses) and not proposal.of_kind("game_end"):
        return proposal
    ways = {
        (entry.event.to - entry.event.seat) % proposal.seats
        for _, hand in proposal.hands
        for entry in hand.logged.body[:1]
        if isinstance(entry, Placed) and isinstance(entry.event, CardsPassed)
    }
    for use, counts in _starts(proposal, shapes, "game_start"):
        words = " ".join([use.shape.words.rpartition(".")[2], *use.roles.get("game", ())])
        is_whole = use.shape.card_fields is None and not use.shape.words and not use.roles
        # Hands that are each called a game stay together, unless that would break the pass's cycle.
        is_each_hand = all(counts)
        if (
            (GAME_WORDS.search(words) or is_whole)
            and any(counts[1:])
            and (not is_each_hand or len(ways) == 1)
        ):
            return proposal.adding(use)
    return proposal if proposal.of_kind("game_end") else proposal.adding(unread=("end",))


def with_game_winners(proposal: Proposal, shapes: Sequence[Shape], is_whole: bool) -> Proposal:
    """A player who is named once after each game's last hand, and after no other."""
    games = [game for game in proposal.games if sum(bool(hand.tricks) for hand in game.hands) > 1]
    lasts = [[hand for hand in game.hands if hand.tricks][-1] for game in games]
    starts = [first_place(hand) for _, hand in proposal.hands] + [proposal.stop + 1]
    ends = [
        (g, h)
        for g, h in zip(games, lasts, strict=True)
        if is_whole or h is not proposal.hands[-1][1]
    ]
    gaps = [(last_place(h), starts[bisect_left(starts, last_place(h) + 1)]) for _, h in ends]
    for shape in shapes if ends and len(games) == len(proposal.games) else ():
        rows = [rows_between(shape.closes, *gap) for gap in gaps]
        only_there = sum(map(len, rows)) == bisect_left(shape.closes, gaps[-1][1])
        if not (only_there and any(rows) and max(map(len, rows)) == 1):
            continue
        for field in (name for name in shape.labels if not name.startswith("../")):
            claims = [
                Claim(
                    game,
                    label,
                    totals.index(min(n or 0 for n in totals))
                    if totals and None not in totals
                    else None,
                )
                for (game, hand), some in zip(ends, rows, strict=True)
                for totals in [hand.claims.get("totals")]
                for row in some
                for label in shape.texts((field,), row)[:1]
            ]
            share, unknown = agreement(proposal, claims)
            is_named = all(game.table.find(label) is not None for game, label, _ in claims)
            words = shape.words if shape.card_fields is not None else field
            is_a_player = (
                not claims[0].label.isdigit() or share == 1 or len(shape.labels) == 1
                if claims
                else False
            )
            if (
                is_named
                and not unknown
                and is_a_player
                and (WIN_WORDS.search(words) or (share == 1 and claims[2:]))
            ):
                role = (
                    "seats"
                    if isinstance(shape.fields[field][rows[0].start - (not rows[0])], list)
                    else "seat"
                )
                return proposal.adding(Use("game_end", shape, {role: (field,)}))
    return proposal
