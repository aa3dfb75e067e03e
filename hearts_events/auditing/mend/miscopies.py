"""Totals that were copied wrongly once, so that two hands in a row seem wrongly scored."""

from hearts_events.auditing.check.scores import Scored, TotalsBefore, compute
from hearts_events.auditing.cut.logged_scores import CutHand, whole_row
from hearts_events.auditing.mend.doubting import CheckCards
from hearts_events.game.ending import Row, added, subtracted
from hearts_events.game.reducer import Due


def mend_totals(
    scored: Scored,
    hand: CutHand,
    following: CutHand | None,
    after_a_miscopy: bool,
    check: CheckCards,
) -> Scored:
    """One `wrong-total` takes the place of the two wrong scores."""
    if after_a_miscopy:
        return scored._replace(mismatch=None)
    log, said, row = hand.log, hand.reported, whole_row(hand.reported.points)
    if not (scored.mismatch and scored.score and row and said.from_totals and following):
        return scored
    error = subtracted(row, scored.score.points)
    if not _cancels(error, following, check):
        return scored
    totals = whole_row(said.totals) or ()
    written, due = log.record.differences(totals, subtracted(totals, error))
    message = f"the totals give {written}, but the cards and the next hand's totals both give {due}"
    return scored._replace(mismatch=log.finding("wrong-total", said.at, message))


def _cancels(error: Row, following: CutHand, check: CheckCards) -> bool:
    """Whether the next hand's step is wrong by just the opposite amount."""
    row = whole_row(following.reported.points)
    if row is None or not following.reported.from_totals:
        return False
    hand, mended = check(following.log, Due()), added(row, error)
    if hand.haul is None:
        return False
    return compute(hand, hand.haul, mended, TotalsBefore(None, None)).accepts(mended)
