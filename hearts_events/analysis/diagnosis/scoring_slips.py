"""Slips in a program's scoring, each tested by scoring the hands as it would."""

from collections.abc import Callable
from functools import partial
from itertools import permutations

from hearts_events.analysis.diagnosis.evidence import Cause, Evidence, with_code
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.checks.scores import agrees
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.ledger import HandResult
from hearts_events.auditing.logged_scores import whole_row
from hearts_events.game.core.points import Taken
from hearts_events.game.ending import Row
from hearts_events.game.scoring import haul_of, moon_score, score_hand
from hearts_events.rules.cards import pretty_cards
from hearts_events.rules.model import Rules, varied
from hearts_events.wording import listing

MOON_NOT_AWARDED = Cause("moon-not-awarded")
TOTALS_NOT_CARRIED = Cause("totals-not-carried")
_MOST_SEATS_TO_PERMUTE = 6


def _under(change: str, rules: Rules, entry: HandResult, haul: Taken) -> Row | None:
    other = varied(rules, change)
    if other is None or other == rules:
        return None
    return score_hand(other, haul, entry.before.table or entry.before.official).points


def _without_the_moon(rules: Rules, entry: HandResult, haul: Taken) -> Row | None:
    return None if entry.shooter is None else _under("moon=none", rules, entry, haul)


def _without_last_trick(rules: Rules, entry: HandResult, haul: Taken) -> Row | None:
    tricks = entry.hand.tricks
    if len(tricks) < rules.hand_size or not tricks[-1].cards & rules.table.scoring_cards:
        return None
    short = haul_of(rules, tricks[:-1], haul.ace_exposed)._replace(tricks=haul.tricks)
    return score_hand(varied(rules, "moon=none") or rules, short).points


def _queen_worth(points: int, rules: Rules, entry: HandResult, haul: Taken) -> Row | None:
    """A program that finds moons by their points finds none once the queen has the wrong value."""
    row = _under(f"QS={points}", rules, entry, haul)
    if row is None or agrees(entry.reported.points, row):
        return row
    return _under(f"QS={points},moon=none", rules, entry, haul)


def _times(factor: int, rules: Rules, entry: HandResult, haul: Taken) -> Row | None:
    # One seat's score in one hand is too little to show a pattern.
    if (
        whole_row(entry.reported.points) is None
        and entry.log.number == 1
        and not entry.log.followed
    ):
        return None
    return tuple(factor * points for points in entry.score.points) if entry.score else None


# What each slip would score a hand; None where it would make no difference.
_SLIPS: dict[Cause, Callable[[Rules, HandResult, Taken], Row | None]] = {
    MOON_NOT_AWARDED: _without_the_moon,
    Cause("card-value", "QS=1"): partial(_queen_worth, 1),
    Cause("card-value", "QS=0"): partial(_queen_worth, 0),
    Cause("last-trick-unscored"): _without_last_trick,
    Cause("scores-negated"): partial(_times, -1),
    Cause("scores-all-zero"): partial(_times, 0),
}


def examine_scores(game: AuditedGame, evidence: Evidence) -> None:
    rules = game.record.rules
    for entry in game.entries:
        haul, said = entry.hand.haul, entry.reported.points
        if haul is None or said is None or entry.score is None:
            continue
        wrong = _own_wrong_score(entry)
        for cause, predict in _SLIPS.items():
            if not wrong and cause in evidence.contradicted:
                continue
            predicted = predict(rules, entry, haul)
            if predicted is None:
                continue
            if agrees(said, predicted):
                jack = (
                    entry.shooter is not None
                    and haul.cards[entry.shooter] & ~rules.table.point_cards
                )
                took = (
                    pretty_cards(jack & rules.table.scoring_cards)
                    if cause == MOON_NOT_AWARDED
                    else ""
                )
                if wrong:
                    evidence.suspect(cause, game, wrong, took)
            elif agrees(said, entry.score.points) and (
                entry.shooter is None or cause == MOON_NOT_AWARDED
            ):
                evidence.contradicted.add(cause)
        if wrong and entry.shooter is None:
            _false_moon(game, entry, haul, wrong, evidence)
    if game.findings:
        _swapped_seats(game, evidence)
        _totals_not_carried(game, evidence)


def _own_wrong_score(entry: HandResult) -> list[Finding]:
    return [f for f in entry.findings if f.code == "wrong-score" and not f.caused_by]


def _false_moon(
    game: AuditedGame, entry: HandResult, haul: Taken, wrong: list[Finding], evidence: Evidence
) -> None:
    record, rules = game.record, game.record.rules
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
    scored = [(e, e.reported.points, e.score.points) for e in game.entries if e.score]
    rows = [(entry, said, due) for entry, said, due in scored if said and len(said) == len(due)]
    # A row can be wrong and still be what the cards give, as when it is logged twice.
    wrong = [f for e, said, due in rows if not agrees(said, due) for f in _own_wrong_score(e)]
    if len(wrong) > 1 and len(seats) <= _MOST_SEATS_TO_PERMUTE:
        by_fewest_moved = sorted(permutations(seats), key=lambda o: sum(o[s] != s for s in seats))
        for order in by_fewest_moved:
            if all(agrees(said, [due[other] for other in order]) for _, said, due in rows):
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
    stated = [e for e in game.entries if e.reported.points and not e.reported.from_totals]
    if stated[1:] and all(entry.reported.points == entry.reported.totals for entry in stated):
        evidence.suspect(TOTALS_NOT_CARRIED, game, with_code(game.findings, "wrong-total"))
