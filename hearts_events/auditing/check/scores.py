"""A hand's computed score, and the findings where the reported one differs or is impossible."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hearts_events.auditing.cut.hand_log import HandLog, HandSet
from hearts_events.auditing.cut.logged_scores import Partial, Reported, whole_row
from hearts_events.auditing.findings import Finding, Note
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.game import possible_scores as possible
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Haul, sole_taker, value_of
from hearts_events.game.ending import Row, narrowed
from hearts_events.game.scoring import Score, haul_of, moon_score, score_hand
from hearts_events.rules.catalogue import Tried, alternatives
from hearts_events.rules.model import Rules, varied
from hearts_events.rules.words import option_in_words
from hearts_events.wording import listing, number_ranges

NO_TOTALS = "the safety shoot depends on totals that are not known"


class TotalsBefore(NamedTuple):
    """The game before a hand, by official totals and by the table's own; None where unknown."""

    official: Standing | None
    table: Standing | None
    limit_assumed: bool = False


class Scored(NamedTuple):
    """`accepted` holds every row that the log may report. Any other row is a `mismatch`."""

    score: Score | None = None
    accepted: tuple[Row, ...] = ()
    doubts_limit: bool = False
    notes: tuple[Note, ...] = ()
    mismatch: Finding | None = None

    def accepts(self, row: Partial) -> bool:
        return any(agrees(row, each) for each in self.accepted)


def check_score(hand: AuditedHand, said: Reported, before: TotalsBefore) -> Scored:
    if hand.haul is None:
        return _check_possible(hand, said, before)
    scored = compute(hand, hand.haul, said.points, before)
    if said.points is None or scored.score is None or scored.accepts(said.points):
        return scored
    return scored._replace(mismatch=_wrong_score(hand, hand.haul, said, scored.score))


def agrees(reported: Partial | None, points: Sequence[int]) -> bool:
    if reported is None:
        return False
    if reported == points:
        return True
    pairs = zip(narrowed(reported, len(points)), narrowed(points, len(reported)), strict=True)
    return all(said in (None, due) for said, due in pairs)


def compute(hand: AuditedHand, haul: Haul, said: Partial | None, before: TotalsBefore) -> Scored:
    rules, choice = hand.log.record.rules, hand.log.choice
    score = score_hand(rules, haul, before.official, choice)
    if score.shooter is None or rules.moon not in ("safety", "choose"):
        return Scored(score, (score.points,))
    other = moon_score(rules, haul, score.shooter, "add" if score.award != "add" else "subtract")
    shown = other if agrees(said, other.points) and not agrees(said, score.points) else score
    if rules.moon == "choose":
        return Scored(score, (score.points,)) if choice else Scored(shown, (shown.points,))
    if before.official is None:
        return Scored(shown, (shown.points,), notes=(hand.log.not_checked("score", NO_TOTALS),))
    by_table = score_hand(rules, haul, before.table) if before.table else score
    if shown is other and by_table != other and before.limit_assumed:
        return Scored(other, (other.points,), doubts_limit=True)
    return Scored(score, (score.points, by_table.points))


def _wrong_score(hand: AuditedHand, haul: Haul, said: Reported, score: Score) -> Finding:
    log, rules = hand.log, hand.log.record.rules
    reported = said.points or ()
    points = narrowed(score.points, len(reported))
    written, due = log.record.differences(narrowed(reported, len(points)), points)
    fits = (
        settings
        for settings, other in alternatives(rules, Tried.ON_A_FINDING, "wrong-score")
        if agrees(reported, score_hand(other, haul, None, score.award).points)
    )
    return log.finding(
        "wrong-score",
        said.at,
        f"the score gives {written}, but the cards give {due}",
        legal_if=next(fits, None),
        caused_by=_misawarded_trick(hand, haul, reported),
    )


def _misawarded_trick(hand: AuditedHand, haul: Haul, reported: Partial) -> Finding | None:
    """The wrong trick winner that explains the reported score, if there is one."""
    rules = hand.log.record.rules
    wrong = [n for n in hand.notes if isinstance(n, Finding) and n.code == "wrong-trick-winner"]
    if not wrong:
        return None
    as_logged = [
        trick if trick.reported_winner is None else trick._replace(winner=trick.reported_winner)
        for trick in hand.tricks
    ]
    logged_haul = haul_of(rules, as_logged, haul.ace_exposed)
    if not agrees(reported, score_hand(rules, logged_haul).points):
        return None
    scoring = (
        f for f in wrong if hand.tricks[(f.trick or 1) - 1].cards & rules.table.scoring_cards
    )
    return next(scoring, wrong[0])


def _check_possible(hand: AuditedHand, said: Reported, before: TotalsBefore) -> Scored:
    """Holds a row to the only test that is left when the cards do not give a score."""
    log, rules = hand.log, hand.log.record.rules
    row = whole_row(said.points)
    if said.points is None or hand.impossible:
        return Scored()
    if row is None or not possible.can_be_searched(rules):
        why = "the row is incomplete" if row is None else "these card values allow too many rows"
        note = log.not_checked("score", f"{why}, so it was not tested for being possible")
        return Scored(notes=(note,))
    if could_score(rules, row, before._replace(limit_assumed=False)):
        return Scored()
    if could_score(rules, row, before):
        return Scored(doubts_limit=True)
    others = alternatives(rules, Tried.ON_A_FINDING, "impossible-score")
    fits = (settings for settings, other in others if could_score(other, row, before))
    message = _why_impossible(rules, row)
    finding = log.finding("impossible-score", said.at, message, legal_if=next(fits, None))
    return Scored(notes=(finding,))


def check_spans(
    log: HandLog, said: Reported, computed: Callable[[int], Row | None], already_wrong: bool
) -> tuple[list[Note], HandSet, Row | None]:
    """Checks a step in the totals that covers several hands, given each hand's computed score.

    Also gives those of the hands that have none, and the points that the step leaves for them.
    """
    rules, width = log.record.rules, len(said.totals)
    if rules.exact_totals:
        why = "a total that covers several hands may have jumped, so it was not tested"
        return [log.not_checked("score", why)], 0, None
    notes: list[Note] = []
    covered: set[int] = set()
    errors, left_over, unscored = [], [], 0
    for seat, hands, points in said.spans:
        rows = {number: computed(number) for number in hands}
        due = sum(narrowed(row, width)[seat] for row in rows.values() if row)
        unscored = sum(1 << number for number, row in rows.items() if not row)
        if due != points and not unscored:
            errors.append(f"{log.record.columns(width)[seat]} by {points}, not {due}")
        left_over.append(points - due)
        covered.update(rows)
    place, step = f"over hands {number_ranges(covered)}", tuple(left_over)
    if errors and not already_wrong:
        message = f"{place} the totals rise for {', '.join(errors)}"
        notes.append(log.finding("wrong-score", said.at, message))
    if not unscored or len(step) < width or len({span.hands for span in said.spans}) > 1:
        return notes, 0, None
    if unscored.bit_count() == 2 and possible.is_two_hands(rules, step) is False:
        message = f"{place} the totals rise by {listing(step)}, which no two hands can give"
        notes.append(log.finding("impossible-score", said.at, message))
    elif unscored.bit_count() > 2 or rules.teams != "none" or rules.hand_floor is not None:
        notes.append(log.not_checked("score", f"the rise in the totals {place} was not tested"))
    return notes, unscored, step


def shooter_by_row(rules: Rules, row: Row | None) -> int | None:
    """On a score sheet, the seat whose moon alone can give this row."""
    if row is None or not possible.can_be_searched(rules) or possible.is_plain_row(rules, row):
        return None
    shooters = {sole_taker(rules.table, haul) for haul in possible.moon_rows(rules).get(row, ())}
    return shooters.pop() if len(shooters) == 1 else None


def could_score(rules: Rules, row: Row, before: TotalsBefore) -> bool:
    if possible.is_plain_row(rules, row):
        return True
    hauls = possible.moon_rows(rules).get(row, [])
    if rules.moon != "safety" or before.official is None or before.limit_assumed:
        return bool(hauls)
    standings = [standing for standing in (before.official, before.table) if standing]
    return any(agrees(row, score_hand(rules, haul, s).points) for haul in hauls for s in standings)


def why_not_scorable(rules: Rules, row: Row, before: TotalsBefore) -> str | None:
    """None if some hand gives this row, or if that cannot be told."""
    if not possible.can_be_searched(rules) or could_score(rules, row, before):
        return None
    return _why_impossible(rules, row)


def _why_impossible(rules: Rules, row: Row) -> str:
    if row in possible.moon_rows(rules):
        way = "added" if sum(row) < 0 else "subtracted"
        return f"this is a moon, which at these totals must be {way}"
    no_moon = varied(rules, "moon=none")
    if no_moon and possible.is_plain_row(no_moon, row):
        return "one player took every point, and the moon was not awarded"
    for way, done in (("add", "added"), ("subtract", "subtracted")):
        other = varied(rules, f"moon={way}")
        if other and row in possible.moon_rows(other):
            return (
                f"a moon is {done} here, but in these rules {option_in_words('moon', rules.moon)}"
            )
    whole = value_of(rules.table, rules.table.deck)
    fixed_sum = possible.has_a_fixed_sum(rules)
    if fixed_sum and sum(row) != whole:
        return f"the scores add up to {sum(row)}, not {whole}"
    queen = dict(rules.card_points).get("QS", 0)
    if fixed_sum and min(row) >= 0 and max(row) < queen and whole > 2 * queen - 1:
        return f"nobody has the {queen} points of Q♠"
    return f"no way of taking the cards scores {listing(row)}"
