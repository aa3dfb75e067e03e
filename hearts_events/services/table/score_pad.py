"""All that the score pad in a browser shows. It knows no rule, so all is worked out here."""

from functools import lru_cache
from typing import Any

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.scores import TotalsBefore, could_score
from hearts_events.auditing.report.reporting import report_of
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.passing import pass_due
from hearts_events.game.core.points import sole_taker, value_of
from hearts_events.game.possible_scores import (
    can_be_searched,
    has_a_fixed_sum,
    is_possible,
    moon_rows,
)
from hearts_events.rules.cards import DECK, UNSEEN
from hearts_events.rules.model import Rules
from hearts_events.rules.words import direction_words
from hearts_events.services.table import live_game
from hearts_events.views.names import names_at_the_table, short_names
from hearts_events.views.replay.moments import find_state
from hearts_events.views.replay.replay_data import outline
from hearts_events.views.score_table import score_table
from hearts_events.views.verdict import outcome
from hearts_events.wording import sentence


def pad_data(game: AuditedGame) -> dict[str, Any]:
    rules, report = game.record.rules, report_of(game)
    hand = live_game.hand_to_score(game)
    passes = game.tally.passes - (hand <= len(game.entries))
    scores = score_table(report)
    table = outline(game) | names_at_the_table(game.record.seating.in_hand(hand), column=7)
    return table | {
        "length": len(game.record.game.events),
        "hand": hand,
        # The next few too, for rows that are typed while the connection is down.
        "passes": [direction_words(pass_due(rules.pass_cycle, passes + n)) for n in range(12)],
        "whole": value_of(rules.table, rules.table.deck) if has_a_fixed_sum(rules) else None,
        "lowest": min(rules.no_trick_points, sum(min(0, n) for _, n in rules.card_points)),
        "moons": _moons(rules, _standing_now(game)),
        "sweeps": _sweeps(rules),
        "lastHand": game.record.last_hand,
        "headings": scores.headings,
        "shortHeadings": short_names(scores.headings, max(4, 36 // len(scores.headings))),
        "rows": [
            {
                "hand": row.hand.number,
                "points": [cell.official for cell in row.cells],
                "totals": [cell.total for cell in row.cells],
                "faulty": row.faulty,
                "counted": row.hand.counted,
                # Only a safety shoot depends on the totals at the time.
                "moons": _moons(rules, game.entries[row.hand.number - 1].before.official)
                if rules.moon == "safety"
                else None,
            }
            for row in scores.rows
            if row.hand.number < hand
        ],
        "totals": [cell.official for cell in scores.totals],
        "result": outcome(report) if report.hands else None,
        "over": report.finished,
        "problems": [sentence(found.message) for found in report.findings if not found.ruled],
        "undo": live_game.what_undo_removes(game),
        "cards": _cards(game),
        "exposes": rules.exposed_ace_doubles,
        "choosesMoon": rules.moon == "choose",
    }


def _standing_now(game: AuditedGame) -> Standing | None:
    totals, time_up = game.official_totals, game.clock.is_up(len(game.record.events))
    return Standing(totals, game.tally.played, time_up) if totals else None


def _moons(rules: Rules, standing: Standing | None) -> list[list[tuple[int, ...]]]:
    """For each seat, the rows that its moon can give at these totals."""
    # Remembered, as each row of the sheet asks again whenever the pad is drawn.
    return _moons_at(rules, standing and standing._replace(totals=tuple(standing.totals)))


@lru_cache(maxsize=1024)
def _moons_at(rules: Rules, standing: Standing | None) -> list[list[tuple[int, ...]]]:
    rows: list[list[tuple[int, ...]]] = [[] for _ in range(rules.players)]
    for row, hauls in moon_rows(rules).items() if can_be_searched(rules) else ():
        if len(row) == rules.players and could_score(rules, row, TotalsBefore(standing, None)):
            for shooter in {sole_taker(rules.table, haul) for haul in hauls} - {None}:
                rows[shooter or 0].append(row)
    return rows


@lru_cache(maxsize=64)
def _sweeps(rules: Rules) -> list[list[tuple[int, ...]]]:
    """For each seat, what its moon's cards are worth, which people type in place of the moon."""
    rows: list[set[tuple[int, ...]]] = [set() for _ in range(rules.players)]
    for hauls in moon_rows(rules).values() if can_be_searched(rules) else ():
        for haul in hauls:
            row = tuple(value_of(rules.table, cards, haul.ace_exposed) for cards in haul.cards)
            if not is_possible(rules, row):
                rows[sole_taker(rules.table, haul) or 0].add(row)
    return list(map(sorted, rows))


def _cards(game: AuditedGame) -> dict[str, Any]:
    under_way, state = live_game.open_hand(game), find_state(game, None, None, None)
    last = state.tricks[-1] if state.tricks else None
    shown = state.trick or (last.plays if last else ())
    return {
        "deck": [card for card in DECK if card not in game.record.rules.removed_cards],
        "fallen": [c for _, c in game.entries[-1].log.plays if c != UNSEEN] if under_way else [],
        "toMove": live_game.whose_turn(game),
        "hand": len(game.entries) + (not under_way),
        "trickNumber": len(under_way.tricks) + 1 if under_way else 1,
        "trick": [{"seat": play.seat, "card": play.card} for play in shown],
        "winner": last.winner if last and not state.trick else None,
    }
