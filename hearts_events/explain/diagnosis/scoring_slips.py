"""Slips in a program's scoring, each tested by scoring the hands as it would."""

from collections.abc import Callable
from functools import partial
from itertools import chain, permutations
from typing import TYPE_CHECKING, NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.scores import agrees
from hearts_events.auditing.cut.logged_scores import Partial, whole_row
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.explain.diagnosis.evidence import Cause, Evidence, with_code
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Haul
from hearts_events.game.ending import Row
from hearts_events.game.scoring import moon_score, score_hand
from hearts_events.rules.cards import Mask, pretty_cards, union
from hearts_events.rules.model import Rules, varied
from hearts_events.wording import listing

if TYPE_CHECKING:
    from hearts_events.auditing.screen.runs import Run

MOON_NOT_AWARDED = Cause("moon-not-awarded")
TOTALS_NOT_CARRIED = Cause("totals-not-carried")
_MOST_SEATS_TO_PERMUTE = 6


class ScoredHand(NamedTuple):
    """A hand that has both cards and a reported score.

    `last_trick` is 0 unless the hand is played out, and `earlier_tricks` has all the others' cards.
    """

    haul: Haul
    said: Partial
    points: Row
    shooter: int | None
    standing: Standing | None
    earlier_tricks: Mask
    last_trick: Mask
    is_alone: bool


def _under(change: str, rules: Rules, hand: ScoredHand) -> Row | None:
    other = varied(rules, change)
    if other is None or other == rules:
        return None
    return score_hand(other, hand.haul, hand.standing).points


def _without_the_moon(rules: Rules, hand: ScoredHand) -> Row | None:
    return None if hand.shooter is None else _under("moon=none", rules, hand)


def _without_last_trick(rules: Rules, hand: ScoredHand) -> Row | None:
    if not hand.last_trick & rules.table.scoring_cards:
        return None
    short = hand.haul._replace(cards=tuple(own & hand.earlier_tricks for own in hand.haul.cards))
    return score_hand(varied(rules, "moon=none") or rules, short).points


def _queen_worth(points: int, rules: Rules, hand: ScoredHand) -> Row | None:
    """A program that finds moons by their points finds none once the queen has the wrong value."""
    row = _under(f"QS={points}", rules, hand)
    if row is None or agrees(hand.said, row):
        return row
    return _under(f"QS={points},moon=none", rules, hand)


def _times(factor: int, rules: Rules, hand: ScoredHand) -> Row | None:
    # One seat's score in one hand is too little to show a pattern.
    if whole_row(hand.said) is None and hand.is_alone:
        return None
    return tuple(factor * points for points in hand.points)


# What each slip would score a hand; None where it would make no difference.
_SLIPS: dict[Cause, Callable[[Rules, ScoredHand], Row | None]] = {
    MOON_NOT_AWARDED: _without_the_moon,
    Cause("card-value", "QS=1"): partial(_queen_worth, 1),
    Cause("card-value", "QS=0"): partial(_queen_worth, 0),
    Cause("last-trick-unscored"): _without_last_trick,
    Cause("scores-negated"): partial(_times, -1),
    Cause("scores-all-zero"): partial(_times, 0),
}


def examine_scores(game: AuditedGame, evidence: Evidence) -> None:
    rules = game.record.rules
    for entry in game.folded:
        if (hand := _scored(rules, entry)) is None:
            continue
        _note_contradictions(rules, hand, evidence)
        if not (wrong := _own_wrong_score(entry)):
            continue
        for cause, predict in _SLIPS.items():
            if (predicted := predict(rules, hand)) and agrees(hand.said, predicted):
                took = _bonus_of_the_shooter(rules, hand) if cause == MOON_NOT_AWARDED else ""
                evidence.suspect(cause, game, wrong, took)
        if entry.shooter is None:
            _false_moon(game, entry, hand.haul, wrong, evidence)
    if game.findings:
        _swapped_seats(game, evidence)
        _totals_not_carried(game, evidence)


def examine_passed_scores(run: "Run", evidence: Evidence) -> None:
    for is_a_moon in (False, True) if run.is_reported else ():
        shooters = run.each("shooter") if _could_contradict(is_a_moon, evidence) else ()
        for index in (index for index, seat in enumerate(shooters) if (seat >= 0) == is_a_moon):
            _note_contradictions(run.rules, _passed(run, index), evidence)
            if not _could_contradict(is_a_moon, evidence):
                break


def _passed(run: "Run", index: int) -> ScoredHand:
    points, result = run.points[index], run.results[index]
    return ScoredHand(
        run.haul(index),
        points,
        points,
        run.shooter(index),
        run.standing(index, run.table_totals(index - 1)),
        int(result["earlier_tricks"]),
        int(result["last_trick"]),
        is_alone=False,  # It matters only where the row is not whole.
    )


def _could_contradict(is_a_moon: bool, evidence: Evidence) -> list[Cause]:
    """The slips that still stand, and that a hand which is scored rightly could rule out."""
    standing = (cause for cause in _SLIPS if cause not in evidence.contradicted)
    return [cause for cause in standing if is_a_moon == (cause == MOON_NOT_AWARDED)]


def _note_contradictions(rules: Rules, hand: ScoredHand, evidence: Evidence) -> None:
    if agrees(hand.said, hand.points):
        for cause in _could_contradict(hand.shooter is not None, evidence):
            if (predicted := _SLIPS[cause](rules, hand)) and not agrees(hand.said, predicted):
                evidence.contradicted.add(cause)


def _scored(rules: Rules, entry: HandResult) -> ScoredHand | None:
    haul, said, tricks = entry.hand.haul, entry.reported.points, entry.hand.tricks
    if haul is None or said is None or entry.score is None:
        return None
    return ScoredHand(
        haul,
        said,
        entry.score.points,
        entry.shooter,
        entry.before.table or entry.before.official,
        union(trick.cards for trick in tricks[:-1]),
        tricks[-1].cards if len(tricks) >= rules.hand_size else 0,
        entry.log.number == 1 and not entry.log.followed,
    )


def _bonus_of_the_shooter(rules: Rules, hand: ScoredHand) -> str:
    cards = 0 if hand.shooter is None else hand.haul.cards[hand.shooter]
    return pretty_cards(cards & rules.table.scoring_cards & ~rules.table.point_cards)


def _own_wrong_score(entry: HandResult) -> list[Finding]:
    return [f for f in entry.findings if f.code == "wrong-score" and not f.caused_by]


def _false_moon(
    game: AuditedGame, entry: HandResult, haul: Haul, wrong: list[Finding], evidence: Evidence
) -> None:
    record, rules = entry.log.record, game.record.rules
    row = whole_row(entry.reported.points)
    for seat in range(rules.players):
        if any(row == moon_score(rules, haul, seat, way).points for way in ("add", "subtract")):
            others = [
                f"{record.name(other)} took {pretty_cards(cards & rules.table.point_cards)}"
                for other, cards in enumerate(haul.cards)
                if other != seat and cards & rules.table.point_cards
            ]
            if others:
                example = f"{record.name(seat)} did not shoot in hand {entry.log.number}, as "
                evidence.suspect(Cause("false-moon"), game, wrong, example + listing(others))


def _swapped_seats(game: AuditedGame, evidence: Evidence) -> None:
    seats = range(game.record.rules.players)
    scored = [(e, e.reported.points, e.score.points) for e in game.folded if e.score]
    rows = [(entry, said, due) for entry, said, due in scored if said and len(said) == len(due)]
    # A row can be wrong and still be what the cards give, as when it is logged twice.
    wrong = [f for e, said, due in rows if not agrees(said, due) for f in _own_wrong_score(e)]
    if len(wrong) > 1 and len(seats) <= _MOST_SEATS_TO_PERMUTE:
        by_fewest_moved = sorted(permutations(seats), key=lambda o: sum(o[s] != s for s in seats))
        for order in by_fewest_moved:
            passed = (row for part in game.parts if part.is_reported for row in part.points)
            pairs = chain((row[1:] for row in rows), ((row, row) for row in passed))
            if all(agrees(said, [due[other] for other in order]) for said, due in pairs):
                evidence.suspect(_swap(game, order), game, wrong)
                return
    for entry, said, due in rows:
        differing = [seat for seat in seats if said[seat] != due[seat]]
        if len(differing) != 2:
            continue
        a, b = differing
        # Scores a point apart are as likely to be one heart given to the wrong seat.
        if (said[a], said[b]) == (due[b], due[a]) and abs(due[a] - due[b]) > 1:
            order = tuple({a: b, b: a}.get(seat, seat) for seat in seats)
            evidence.suspect(_swap(game, order), game, _own_wrong_score(entry))


def _swap(game: AuditedGame, order: Row) -> Cause:
    name = game.record.name
    moved = [seat for seat, other in enumerate(order) if seat != other]
    if len(moved) == 2:
        who = listing(f"{name(seat)} (seat {seat})" for seat in moved)
        return Cause("seats-swapped", f"{who} have each other's scores")
    return Cause("seats-swapped", listing(f"{name(s)} has {name(order[s])}'s score" for s in moved))


def _totals_not_carried(game: AuditedGame, evidence: Evidence) -> None:
    wrong, stated = with_code(game.findings, "wrong-total"), 0
    for said in (entry.reported for entry in game.entries if wrong):
        if said.points and not said.from_totals:
            if said.points != said.totals:
                return
            stated += 1
    if stated > 1:
        evidence.suspect(TOTALS_NOT_CARRIED, game, wrong)
