"""Proposals of the records that mark where hands and games begin and end."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from hearts_events.events.observations import CardsPassed
from hearts_events.reading.building.logged import Placed
from hearts_events.reading.guessing.discovery.proposal import TOLD, Proposal
from hearts_events.reading.guessing.fields.players import WIN_WORDS, mentions
from hearts_events.reading.guessing.fields.shapes import Roles, Use

# A mark that is called a game is taken for one, unless the cards say otherwise.
_GAME_WORDS = re.compile(r"(?i)game|match|episode|partie|partida|jogo|juego|spiel")
_SAVING_FOR_A_MARK = 2


def _starts(reading: Proposal, kind: str) -> Iterator[tuple[Use, list[int]]]:
    """Each pattern that comes only between hands and before the first, counted by gap."""
    ends = [hand.places[-1] for hand in reading.hands]
    gaps = list(zip([-1, *ends], (hand.places[0] for hand in reading.hands), strict=False))
    for shape in reading.sample.shapes:
        if (shape.is_a_part and shape.is_text) or shape.opens[0] > gaps[0][1]:
            continue
        labels = [] if shape.is_text else reading.sample.fields(shape, list(shape.fields))
        steady = [name for name in labels if len(shape.values(name)) <= len(shape.opens) / 10]
        ways: list[Roles] = [{kind.removesuffix("_start"): (name,)} for name in steady]
        for roles in (Roles(), *ways):
            use = Use(kind, shape, roles)
            places = [fact.at for fact in use.facts(gaps[-1][1] + 1)] if roles else shape.opens
            counts = [
                bisect_left(places, high + 1) - bisect_left(places, low + 1) for low, high in gaps
            ]
            if counts[0] and sum(counts) == bisect_left(places, ends[-1]):
                yield use, counts


def hand_starts(reading: Proposal) -> Iterator[Proposal]:
    if reading.of_kind("hand_start") or len(reading.hands) < 3:
        return
    found = [use for use, counts in _starts(reading, "hand_start") if set(counts) == {1}]
    numbered = [
        use._replace(roles={"hand": (name,)})
        for use in found
        for name in (use.shape.numbers if use.shape.is_text else ())
        if _counts_up([str(value) for value in use.shape.fields[name]])
    ]
    for use in [*numbered, *sorted(found, key=lambda use: len(use.shape.fields))][:2]:
        yield reading.adding(use, price=-_SAVING_FOR_A_MARK)


def _counts_up(numbers: list[str]) -> bool:
    is_counted = all(map(str.isdecimal, numbers)) and len(set(numbers)) > 2
    return is_counted and all(int(b) in (int(a) + 1, 0, 1) for a, b in pairwise(numbers))


def game_starts(reading: Proposal) -> Iterator[Proposal]:
    """Totals show where games begin. Without them, only a mark can."""
    has_totals = "totals" in reading.timeline.scores_read and not reading.of_kind("game_end")
    directions = {
        (entry.event.to - entry.event.seat) % reading.seats
        for hand in reading.hands
        for entry in hand.read.logged.body[:1]
        if isinstance(entry, Placed) and isinstance(entry.event, CardsPassed)
    }
    for use, counts in () if reading.of_kind("game_start") else _starts(reading, "game_start"):
        words = " ".join([use.shape.words.rpartition(".")[2], *use.roles.get("game", ())])
        is_a_whole_value = not (use.shape.is_text or use.shape.words or use.roles)
        is_named = (_GAME_WORDS.search(words) or is_a_whole_value) and not has_totals
        # Hands that are each called a game stay together, unless that would break the pass's cycle.
        if any(counts[1:]) and (not all(counts) or len(directions) == 1):
            yield reading.adding(use, price=-_SAVING_FOR_A_MARK if is_named else 0)


def game_winners(reading: Proposal) -> Iterator[Proposal]:
    """A player who is named once after each game's last hand, and after no other."""
    if any(use.roles for use in reading.of_kind("game_end")):
        return
    lasts = {hand for hand, after in pairwise(reading.hands) if after.previous is None}
    lasts |= {hand for hand in reading.hands if hand.ends_the_game}
    if reading.sample.is_whole and reading.stop == reading.sample.stop:
        lasts.add(reading.hands[-1])
    for shape in reading.sample.shapes:
        for name in reading.sample.fields(shape, shape.labels):
            if len(shape.opens) > 2 * len(reading.hands) and shape.rows_before(reading.stop) > len(
                lasts
            ):
                break
            said = mentions(shape, name, reading.timeline, reading.stop)
            hands = [each.moment.behind.hand for each in said]
            is_final = all(m.has_begun and m.is_between_hands for *_, m in said) and all(
                hand in lasts and hand.previous for hand in hands
            )
            if not (said and is_final and len(set(hands)) == len(hands)):
                continue
            if None in {each.seat for each in said} or not reading.is_free(shape, (name,)):
                continue
            is_right = all(
                each.seat in hand.leaders for each, hand in zip(said, hands, strict=True)
            )
            is_a_player = is_right or len(shape.labels) == 1 or not said[0].label.isdigit()
            is_a_winner = WIN_WORDS.search(shape.words_for(name)) or (is_right and said[2:])
            # Or it is the last trick's winner, on a line that ends a little differently.
            is_a_player &= is_right or any(m.seat != m.moment.behind.trick.winner for m in said)
            is_told = reading.sample.is_told("game-winner", shape, name)
            if is_told or (is_a_player and is_a_winner):
                role = "seats" if isinstance(shape.fields[name][said[0].row], list) else "seat"
                use = Use("game_end", shape, {role: (name,)})
                yield reading.adding(use, price=TOLD if is_told else -_SAVING_FOR_A_MARK)


def rosters(reading: Proposal) -> Iterator[Proposal]:
    """A line that lists the players before a game, in the order of its rows of scores."""
    players = reading.settings.get("players")
    if reading.of_kind("players") or not (players and reading.names_each_player):
        return
    for use, _ in _starts(reading, "players"):
        shape = use.shape
        names = tuple(
            name for name in shape.labels if reading.find(str(shape.fields[name][0])) is not None
        )
        listings = [tuple(shape.texts(names, row)) for row in range(len(shape.opens))]
        is_a_roster = shape.is_text and len(names) == len(shape.fields) == reading.seats
        # It must not change who sits first, where the players never change.
        if is_a_roster and (len(set(listings)) > 1 or listings[0] == players):
            yield reading.adding(use._replace(roles={"name": names}), price=-_SAVING_FOR_A_MARK)
