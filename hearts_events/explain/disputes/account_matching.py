"""Of the ways to read a player's account, the one that is closest to the cards."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.cut.logged_scores import Partial
from hearts_events.errors import RefusedError
from hearts_events.explain.disputes.dispute import (
    Dispute,
    compare_hands,
    compare_totals,
    running_totals,
)
from hearts_events.explain.disputes.name_matching import seats_by_name
from hearts_events.game.ending import Row, narrowed
from hearts_events.reading.guessing.score_sheet.accounts import Account
from hearts_events.wording import listing

# With fewer hands, columns in another order may be the very thing that is disputed.
_HANDS_TO_REORDER = 3
_MOST_COLUMNS_GUESSED = 6
_MOST_HANDS = 1_000


class _Match(NamedTuple):
    """`rows` are the account's, in the game's order. `guessed` are seats found by the numbers."""

    right: int
    wrong: int
    account: Account
    rows: dict[int, Partial]
    guessed: list[int]


def compare(game: AuditedGame, accounts: Iterable[Account]) -> Dispute:
    """A player is said to differ only if no reading of their numbers agrees with the cards."""
    matches = [match for account in accounts for match in _matches(game, account)]
    if not matches:
        raise RefusedError(
            f"give {game.record.rules.players} scores for each hand, a line each, "
            "or one player's name and their total after each hand"
        )
    best = max(matches, key=_closeness)
    if best.guessed and best.right <= best.wrong:
        verdict = "Cannot tell whose scores these are; put the player's name in front of them."
        return compare_hands(game, []).model_copy(update={"verdict": verdict})
    if best.account.kind == "final":
        dispute = compare_totals(game, best.rows[1])
    else:
        totals = best.rows if best.account.kind == "totals" else None
        dispute = compare_hands(game, list(_points(game, best)), totals)
    if best.guessed:
        whose = listing(f"{game.record.name(seat)}'s" for seat in best.guessed)
        verdict = f"{dispute.verdict} The scores were taken to be {whose}."
        dispute = dispute.model_copy(update={"verdict": verdict})
    return dispute


def _closeness(match: _Match) -> tuple[bool, float]:
    """Among readings that fit badly, the likeliest stands, and it comes first."""
    is_close = match.right > match.wrong or (match.right == match.wrong > 0 and not match.guessed)
    return is_close, match.right - 1.5 * match.wrong if is_close else -bool(match.guessed)


def _matches(game: AuditedGame, account: Account) -> Iterator[_Match]:
    players, columns = game.record.players, len(account.names)
    if columns > len(players) or max(account.rows) > _MOST_HANDS:
        return
    teams = len(game.record.rules.sides)
    for width in {len(players), teams if teams == columns else len(players)}:
        named = {c: seat % width for c, seat in seats_by_name(account.names, players).items()}
        nameless = [c for c in range(columns) if c not in named]
        free = [seat for seat in range(width) if seat not in named.values()]
        truth = _truth(game, account, width)
        may_reorder = len(account.rows) >= _HANDS_TO_REORDER or columns < width
        may_reorder &= len(free) <= _MOST_COLUMNS_GUESSED
        orders = permutations(free, len(nameless)) if may_reorder else [(*free[: len(nameless)],)]
        for n, order in enumerate(orders):
            column_of = {
                seat: c for c, seat in (*named.items(), *zip(nameless, order, strict=False))
            }
            rows = {
                hand: tuple(row[column_of[s]] if s in column_of else None for s in range(width))
                for hand, row in account.rows.items()
                if len(row) == columns
            }
            right, wrong = max(_tally(rows, each, account.kind) for each in truth)
            if n == 0 or columns < width or not wrong:
                guessed = list(order) if n or columns < width else []
                yield _Match(right, wrong, account, rows, guessed)


def _truth(game: AuditedGame, account: Account, width: int) -> list[dict[int, Row]]:
    """What the rows would be if they were right. One row of totals may be those of any hand."""
    if account.kind == "points":
        scored = (entry for entry in enumerate(game.entries, start=1))
        return [{n: narrowed(e.score.points, width) for n, e in scored if e.score}]
    totals = dict(enumerate(running_totals(game, width), start=1))
    if account.kind == "totals" or not totals:
        return [totals]
    earlier = [
        row
        for row in totals.values()
        if sorted(row) == sorted(account.rows[1], key=lambda n: n or 0)
    ]
    return [{1: row} for row in (totals[len(totals)], *earlier)]


def _tally(rows: dict[int, Partial], truth: dict[int, Row], kind: str) -> tuple[int, int]:
    """How many numbers are right and wrong. A slip in a total counts once, though it is carried."""
    right = wrong = 0
    slips: dict[int, int] = {}
    for hand in sorted(rows.keys() & truth.keys()):
        for seat, (said, due) in enumerate(zip(rows[hand], truth[hand], strict=True)):
            if said is not None:
                is_right = said - due in (0, slips.get(seat, 0))
                right, wrong = right + is_right, wrong + (not is_right)
                slips[seat] = said - due if kind == "totals" else 0
    return right, wrong


def _points(game: AuditedGame, match: _Match) -> Iterator[Partial | None]:
    """Totals become points by how far they move from the cards', so a jump is no difference."""
    width = len(next(iter(match.rows.values()), ()))
    totals, slips = running_totals(game, width), [0] * width
    before: Partial = (0,) * width
    for hand in range(1, max(match.rows, default=0) + 1):
        row = match.rows.get(hand)
        score = game.entries[hand - 1].score if hand <= len(totals) else None
        if row is None or match.account.kind == "points":
            yield row
        elif score is None:
            pairs = zip(row, before, strict=True)
            yield tuple(None if now is None or was is None else now - was for now, was in pairs)
        else:
            points = list[int | None](narrowed(score.points, width))
            for seat, said in enumerate(row):
                slip = slips[seat] if said is None else said - totals[hand - 1][seat]
                points[seat] = None if said is None else (points[seat] or 0) + slip - slips[seat]
                slips[seat] = slip
            yield tuple(points)
        before = row or (None,) * width
