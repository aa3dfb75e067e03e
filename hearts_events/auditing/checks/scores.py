"""A hand's computed score, and the findings where the reported one differs or is impossible."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hearts_events.auditing.findings import Finding
from hearts_events.auditing.hand import CheckedHand
from hearts_events.auditing.logged_scores import Partial, Reported, whole_row
from hearts_events.game import possible_scores as possible
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Taken, value_of
from hearts_events.game.ending import Row
from hearts_events.game.scoring import Score, haul_of, moon_score, score_hand
from hearts_events.rules.model import Rules, varied
from hearts_events.rules.options import write_settings
from hearts_events.wording import numbers

_OTHER_SCORING: tuple[tuple[str, Any], ...] = (
    *(("moon", way) for way in ("add", "subtract", "none")),
    *(("JD", points) for points in (-10, 0)),
    *(("no_trick_points", points) for points in (-5, 0)),
    *(("QS", points) for points in (13, 1, 0)),
    *(("sun_points", points) for points in (52, None)),
    ("moon_points", 26),
)


class Standings(NamedTuple):
    """The game before a hand, by official totals and by the table's own; None where unknown."""

    official: Standing | None
    table: Standing | None
    limit_assumed: bool = False


class Scored(NamedTuple):
    """`accepted` holds every row that the log may report without a finding."""

    score: Score | None = None
    accepted: tuple[Row, ...] = ()
    doubts_limit: bool = False


def agrees(reported: Partial | None, points: Sequence[int]) -> bool:
    if reported is None:
        return False
    return reported == points or all(
        said in (None, due) for said, due in zip(reported, points, strict=True)
    )


def compute(hand: CheckedHand, haul: Taken, said: Partial | None, before: Standings) -> Scored:
    rules, choice = hand.log.record.rules, hand.log.choice
    score = score_hand(rules, haul, before.official, choice)
    if score.shooter is None or rules.moon not in ("safety", "choose"):
        return Scored(score, (score.points,))
    other = moon_score(rules, haul, score.shooter, "add" if score.award != "add" else "subtract")
    shown = other if agrees(said, other.points) and not agrees(said, score.points) else score
    if rules.moon == "choose":
        return Scored(score, (score.points,)) if choice else Scored(shown, (shown.points,))
    if before.official is None:
        hand.log.leave_unchecked("score", "the safety shoot depends on totals that are not known")
        return Scored(shown, (shown.points,))
    by_table = score_hand(rules, haul, before.table) if before.table else score
    if shown is other and by_table != other and before.limit_assumed:
        return Scored(other, (other.points,), doubts_limit=True)
    return Scored(score, (score.points, by_table.points))


def report_wrong_score(hand: CheckedHand, haul: Taken, said: Reported, score: Score) -> Finding:
    log, rules = hand.log, hand.log.record.rules
    reported = said.points or ()
    differences = ", ".join(
        f"{log.record.name(seat)} {own - due:+d}"
        for seat, (own, due) in enumerate(zip(reported, score.points, strict=True))
        if own is not None and own != due
    )
    fits = (
        {name: value}
        for name, value, other in _other_rules(rules)
        if agrees(reported, score_hand(other, haul, None, score.award).points)
    )
    return log.report(
        "wrong-score",
        said.at,
        f"the log has {numbers(reported)}, but the cards give {numbers(score.points)} "
        f"({differences})",
        legal_if=next(fits, None),
        caused_by=_misawarded_trick(hand, haul, reported),
    )


def _other_rules(rules: Rules) -> Iterator[tuple[str, Any, Rules]]:
    for name, value in _OTHER_SCORING:
        other = varied(rules, write_settings({name: value}))
        if other and other != rules:
            yield name, value, other


def _misawarded_trick(hand: CheckedHand, haul: Taken, reported: Partial) -> Finding | None:
    """The wrong trick winner that explains the reported score, if there is one."""
    rules = hand.log.record.rules
    wrong = [found for found in hand.log.findings if found.code == "wrong-trick-winner"]
    if not wrong:
        return None
    as_logged = [
        trick if trick.reported_winner is None else trick._replace(winner=trick.reported_winner)
        for trick in hand.tricks
    ]
    logged_haul = haul_of(rules.players, as_logged, haul.ace_exposed)
    if not agrees(reported, score_hand(rules, logged_haul).points):
        return None
    scoring = (
        f for f in wrong if hand.tricks[(f.trick or 1) - 1].cards & rules.table.scoring_cards
    )
    return next(scoring, wrong[0])


def check_possible(hand: CheckedHand, said: Reported, before: Standings) -> Scored:
    """Holds a row to the only test that is left when the cards do not give a score."""
    log, rules = hand.log, hand.log.record.rules
    row = whole_row(said.points)
    if said.points is None or hand.impossible:
        return Scored()
    if row is None or not possible.can_be_searched(rules):
        why = "the row is incomplete" if row is None else "these card values allow too many rows"
        log.leave_unchecked("score", f"{why}, so it was not tested for being possible")
        return Scored()
    if could_score(rules, row, before._replace(limit_assumed=False)):
        return Scored()
    if could_score(rules, row, before):
        return Scored(doubts_limit=True)
    fits = ({n: v} for n, v, other in _other_rules(rules) if could_score(other, row, before))
    log.report(
        "impossible-score",
        said.at,
        f"no way of taking the cards gives {numbers(row)}: {_why_impossible(rules, row)}",
        legal_if=next(fits, None),
    )
    return Scored()


def could_score(rules: Rules, row: Row, before: Standings) -> bool:
    if possible.is_plain_row(rules, row):
        return True
    hauls = possible.moon_rows(rules).get(row, [])
    if rules.moon != "safety" or before.official is None or before.limit_assumed:
        return bool(hauls)
    standings = [standing for standing in (before.official, before.table) if standing]
    return any(score_hand(rules, haul, s).points == row for haul in hauls for s in standings)


def _why_impossible(rules: Rules, row: Row) -> str:
    if row in possible.moon_rows(rules):
        way = "added" if sum(row) < 0 else "subtracted"
        return f"it is a moon, which at these totals must be {way}"
    no_moon = varied(rules, "moon=none")
    if no_moon and possible.is_plain_row(no_moon, row):
        return "one seat took every point, and the moon was not awarded"
    for way, done in (("add", "added"), ("subtract", "subtracted")):
        other = varied(rules, f"moon={way}")
        if other and row in possible.moon_rows(other):
            return f"it is a moon {done}, and these rules have moon={rules.moon}"
    whole = value_of(rules.table, rules.table.deck)
    fixed_sum = not (rules.table.dead_count or rules.no_trick_points or rules.doubling_card)
    if fixed_sum and sum(row) != whole:
        return f"it adds up to {sum(row)}, not {whole}"
    queen = dict(rules.card_points).get("QS", 0)
    if fixed_sum and min(row) >= 0 and max(row) < queen and whole > 2 * queen - 1:
        return f"nobody has the {queen} points of Q♠"
    return "the cards cannot be shared out that way"
