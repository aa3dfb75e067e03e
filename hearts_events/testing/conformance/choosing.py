"""The cases for some rules: the shortest position of each kind, and others at random."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import get_args

from hearts_events.game.core import situations as core
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.play import winning_card
from hearts_events.game.scoring import score_hand
from hearts_events.game.situations import HANDS, PLAYS, bits_of, positions, reachable
from hearts_events.rules.cards import (
    BIT,
    HEARTS,
    QUEEN_OF_SPADES,
    RANKS,
    SPADES,
    SUIT_OF,
    Card,
    highest,
    mask_of,
)
from hearts_events.rules.model import Rules
from hearts_events.testing.conformance.case import Ask, Case, right_answers
from hearts_events.testing.conformance.games import Games
from hearts_events.testing.conformance.histories import History, Plays, histories

_MOST_BATCHES = 5
_POSITIONS_AT_RANDOM = 150
_CYCLES_OF_PASSES, _LEAST_PASSING_HANDS = 3, 9
_OPENINGS_IN_EACH_HAND = 3
_NEEDING_TOTALS = core.MOON_WINS_GAME | core.MOON_LOSES_GAME | core.SAFETY_SHOOT


def choose_cases(rules: Rules, seed: int) -> list[Case]:
    """Kind by kind, with the shortest first. The same rules and seed give the same cases."""
    rng = Random(f"cases {seed}")
    hands = _enough_histories(rules, rng)
    games = Games(rules, hands, rng)
    endings, moons = games.edges()
    endings += [(before, score_hand(rules, each.taken, before).points) for before, each in moons]
    # Counting from the start too keeps the shortest example of a fault in scoring simple.
    scored = [
        (before, each)
        for each in _one_of_each_score(rules, hands)
        for before in (games.start, rng.choice(games.early))
    ]
    found = (
        *_in_play(rules, hands, games.early, rng),
        *(_score(rules, before, each) for before, each in (*scored, *moons)),
        *(_end(rules, before, points) for before, points in endings),
        *_at_the_start_of_each_hand(rules, hands, games.early, rng),
    )
    possible = reachable(rules)
    cases = dict.fromkeys(case._replace(situations=case.situations & possible) for case in found)
    asked = (case for case in cases if case.ask in ("legal", "score") or right_answers(rules, case))
    return sorted(asked, key=lambda case: (get_args(Ask).index(case.ask), case.length))


def _enough_histories(rules: Rules, rng: Random) -> list[History]:
    """One batch nearly always reaches every situation. Later ones add only what it missed."""
    hands: list[History] = []
    missing = reachable(rules) & bits_of((*PLAYS, *HANDS)) & ~_NEEDING_TOTALS
    for batch in range(_MOST_BATCHES):
        for history in histories(rules, rng):
            reached = core.of_hand(rules.table, history.taken)
            for position in positions(rules, history.hands, history.plays):
                reached |= core.of_position(rules.table, position)
            if batch == 0 or reached & missing:
                hands.append(history)
            missing &= ~reached
        if not missing:
            break
    return hands


def _in_play(
    rules: Rules, hands: Sequence[History], standings: Sequence[Standing], rng: Random
) -> Iterator[Case]:
    kinds: dict[tuple[Ask, Hashable], list[tuple[int, History, int]]] = defaultdict(list)
    every = []
    for history in hands:
        for played, position in enumerate(positions(rules, history.hands, history.plays)):
            found = core.of_position(rules.table, position)
            every.append(moment := (played, history, found))
            plays = history.plays[:played]
            kinds["legal", (found, _kind_of_choice(rules, position, plays))].append(moment)
            for kind in _kinds_of_turn(rules, plays, history.plays[played]):
                kinds["turn", kind].append(moment)
    chosen = [(ask, min(moments, key=lambda m: m[0])) for (ask, _), moments in kinds.items()]
    chosen += [(ask, rng.choice(moments)) for (ask, _), moments in kinds.items() if ask == "legal"]
    for ask in ("legal", "turn"):
        chosen += [(ask, moment) for moment in rng.choices(every, k=_POSITIONS_AT_RANDOM)]
    for ask, (played, history, found) in chosen:
        if ask == "turn":
            found &= core.OPENING_LEAD | core.OPENING_CLUB_UNDEALT
        seat = history.plays[played][0]
        yield Case(ask, rng.choice(standings), found, history.hands, history.plays[:played], seat)


def _kind_of_choice(rules: Rules, position: core.Position, plays: Plays) -> Hashable:
    """All that a program might, rightly or wrongly, let decide which cards may be played."""
    table, held, led = rules.table, position.held, position.led
    bonus = core.bonus_cards(table)
    special = (HEARTS, QUEEN_OF_SPADES, table.point_cards & ~HEARTS & ~QUEEN_OF_SPADES, bonus)
    plain = ~(HEARTS | QUEEN_OF_SPADES | table.point_cards | bonus)
    moment = (not position.ever_led, position.broken)
    if held & led:
        after_a_discard = SUIT_OF[plays[-1][1]] != led
        has_one = (held & led).bit_count() == 1
        return moment, led, after_a_discard, has_one, held & led & ~plain & ~HEARTS
    holding = tuple(held & cards != 0 for cards in (*special, plain, plain & ~SPADES))
    if led:
        return moment, holding, led == HEARTS, led == SPADES
    last_trick = mask_of(card for _, card in plays[-table.seats :])
    how_broken = (
        position.ever_led & HEARTS != 0,
        last_trick & HEARTS != 0,
        position.fallen & HEARTS & ~last_trick != 0,
        position.fallen & QUEEN_OF_SPADES != 0,
        position.fallen & bonus != 0,
    )
    return moment, holding, how_broken


def _kinds_of_turn(rules: Rules, plays: Plays, following: tuple[int, Card]) -> Iterable[Hashable]:
    seats = rules.players
    if not plays:
        return [following]
    if len(plays) % seats:
        return [(len(plays) % seats, plays[-1][0])]
    cards = [BIT[card] for _, card in plays[-seats:]]
    trick, led = sum(cards), SUIT_OF[plays[-seats][1]]
    best = winning_card(rules.table, trick, led)
    runner_up = highest(trick & led & ~best)
    ranks = [(card.bit_length() - 1) % len(RANKS) if card else None for card in (best, runner_up)]
    discards = trick & ~led
    suits = (led, discards != 0, discards & HEARTS != 0, discards & QUEEN_OF_SPADES != 0)
    return [("ranks", *ranks), ("suits", suits, cards.index(best))]


def _one_of_each_score(rules: Rules, hands: Sequence[History]) -> Iterable[History]:
    def kind(history: History) -> Hashable:
        points, taken = score_hand(rules, history.taken).points, history.taken
        return core.of_hand(rules.table, taken), tuple(sorted(points)), taken.tricks.count(0)

    return {kind(history): history for history in hands}.values()


def _score(rules: Rules, before: Standing, history: History) -> Case:
    table, taken = rules.table, history.taken
    found = core.of_hand(table, taken) | core.of_moon_in_game(table, taken, before)
    return Case("score", before, found, history.hands, history.plays)


def _end(rules: Rules, before: Standing, points: tuple[int, ...]) -> Case:
    return Case("end", before, core.of_totals(rules.table, before, points), points=points)


def _at_the_start_of_each_hand(
    rules: Rules, hands: Sequence[History], standings: Sequence[Standing], rng: Random
) -> Iterator[Case]:
    """The pass, and the opening too, as programs go another way about it in a hold hand."""
    cycle = len(rules.pass_cycle)
    most = max(_LEAST_PASSING_HANDS, _CYCLES_OF_PASSES * cycle + 1)
    for before in {each.hands_played: each for each in standings}.values():
        if before.hands_played >= most:
            return
        for seat in range(rules.players):
            yield Case("pass", before, core.of_pass(cycle, before.hands_played), seat=seat)
        for history in rng.choices(hands, k=_OPENINGS_IN_EACH_HAND):
            position = next(positions(rules, history.hands, history.plays))
            found, opener = core.of_position(rules.table, position), history.plays[0][0]
            yield Case("legal", before, found, history.hands, seat=opener)
            yield Case("turn", before, found, history.hands, seat=opener)
