"""Each side's chance of winning over a game, for the replay's graph. It goes by official totals."""

from collections.abc import Sequence

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.chances import chances_before, has_an_end, usual_hand
from hearts_events.game.core.ending import Standing
from hearts_events.views.replay.table_frame import Frame
from hearts_events.wording import column_names

_LEAST_PERCENT = 0.1  # Only the result is certain, so rounding must not give 0 or 100.


def chances_data(game: AuditedGame, last_hand: int | None = None) -> Frame | None:
    """`rows` has the percentages at the start and after each hand, as far as `last_hand`.

    A row is None where the totals do not tell, and there is no graph if none of them does.
    """
    table = game.record.rules.table
    if not has_an_end(table) or (game.record.limit_is_assumed and game.ending.unchecked):
        return None
    usual = usual_hand(table)

    def estimate(standing: Standing) -> list[float]:
        return _percentages(chances_before(table, standing, usual))

    def after(entry: HandResult) -> list[float] | None:
        if game.ending.winners and entry.log.number == game.ending.counted:
            won = {seat % table.sides for seat in game.ending.winners}
            return [round(100 * (side in won) / len(won), 1) for side in range(table.sides)]
        standing = entry.standing()
        if standing is None or entry.winners():  # A ruling may have let play go on past the end.
            return None
        before, totals = standing
        return estimate(Standing(totals, before.hands_played + 1))

    rows = [after(entry) for entry in game.counted[:last_hand]]
    if rows and not any(rows):
        return None
    return {
        "sides": column_names(game.record.players, table.sides),
        "rows": [estimate(Standing((0,) * table.sides)), *rows],
    }


def _percentages(chances: Sequence[float]) -> list[float]:
    return [min(max(round(100 * c, 1), _LEAST_PERCENT), 100 - _LEAST_PERCENT) for c in chances]
