"""What the board shows of each table. It has no key, as it hangs on the wall."""

from typing import Any

from hearts_events.game.ending import by_seat
from hearts_events.services.evening.tables import Table, still_shown
from hearts_events.services.table.live_game import hand_to_score
from hearts_events.wording import count


def board_of(evening: list[Table]) -> list[dict[str, Any]]:
    return [
        {
            "id": table.id,
            "title": table.title,
            "progress": _progress(table),
            "seats": seats_of(table),
            "calls": table.called,
        }
        for table in still_shown(evening)
    ]


def seats_of(table: Table) -> list[dict[str, Any]]:
    game = table.game
    players = table.players if table.is_open else game.record.players
    totals = by_seat(game.record.rules, game.official_totals) or [None] * len(players)
    return [
        {"name": name, "total": total, "won": seat in game.ending.winners}
        for seat, (name, total) in enumerate(zip(players, totals, strict=True))
    ]


def _progress(table: Table) -> str:
    if not table.is_open:
        return f"Finished after {count(len(table.game.counted), 'hand')}"
    hand = hand_to_score(table.game)
    return f"Hand {hand}" + ", the last" * (table.game.record.last_hand == hand)
