"""Whether events may be appended to a game. A decision must name something real."""

from collections.abc import Iterable
from datetime import datetime
from itertools import permutations

from hearts_events.advice import advised
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.scores import why_not_scorable
from hearts_events.auditing.correct.corrections import apply_corrections
from hearts_events.auditing.correct.editing import objection
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.score.rulings import can_only_stand
from hearts_events.errors import DoubtedError, RefusedError
from hearts_events.events import decisions as dec
from hearts_events.events.observations import GameStarted, ScoreReported, misfit
from hearts_events.events.rule_sources import Settled, resettle
from hearts_events.rules.model import stored_form
from hearts_events.wording import count, excerpt


def admit(game: AuditedGame, events: Iterable[dec.Event], now: datetime) -> list[dec.Event]:
    """The events as they are to be appended, each decision checked, completed and dated."""
    admitted: list[dec.Event] = []
    for event in events:
        if isinstance(event, GameStarted):
            raise RefusedError("the game has already started; begin another with `new`")
        if why := misfit(event, len(game.record.players), game.record.rules.table.sides):
            raise RefusedError(f"{event.type}: {why}")
        if isinstance(event, dec.Decision):
            checked = _checked(adjudicate(game.record.game.extended(admitted), game), event)
            event = checked.model_copy(update={"at": checked.at or now})
        admitted.append(event)
    return admitted


def _checked(game: AuditedGame, decision: dec.Decision) -> dec.Decision:
    record, corrected = game.record, game.corrected
    match decision:
        case dec.RecordCorrected():
            for edit in decision.edits:
                _check_edit(game, edit)
        case dec.ScoreCorrected():
            _check_score(game, decision)
        case dec.RulesCorrected():
            new = resettle(Settled(record.rules, "log", record.assumed), decision.rules)
            if (new.rules, new.assumed) == (record.rules, record.assumed):
                raise RefusedError("the game has those rules already")
            update = {"rules": stored_form(new.rules), "assumed": new.assumed}
            return decision.model_copy(update=update)
        case dec.DetailsCorrected():
            _check_details(game, decision)
        case dec.PlayerSubstituted():
            _check_substitution(game, decision)
        case dec.RulingMade(action="end"):
            return _checked_ending(game, decision)
        case dec.RulingMade():
            return _checked_ruling(game, decision)
        case dec.DecisionWithdrawn() if decision.seq not in corrected.decisions:
            raise RefusedError(f"seq {decision.seq} is not a decision; `history` lists them")
        case dec.DecisionWithdrawn() if decision.seq in corrected.withdrawn:
            raise RefusedError(f"the decision at seq {decision.seq} is withdrawn already")
        case dec.GameArchived() if game.archived:
            raise RefusedError("the game is archived already")
    return decision


def _check_score(game: AuditedGame, said: dec.ScoreCorrected) -> None:
    rules, number = game.record.rules, game.hand_numbers.get(said.hand)
    if number is None:
        raise RefusedError(f"no hand is dealt at seq {said.hand}")
    rows = ScoreReported(points=said.points, totals=said.totals)
    if why := misfit(rows, rules.players, rules.table.sides):
        raise RefusedError(why)
    if said.anyway:
        return
    after = adjudicate(game.record.game.extended([said]))
    if after.entries[number - 1].reported.points != game.entries[number - 1].reported.points:
        check_row(after, number)


def check_row(game: AuditedGame, number: int) -> None:
    """Doubts a reported row that no hand can score."""
    entry = game.entries[number - 1]
    row = whole_row(entry.reported.points)
    if row is None or (entry.score and entry.score.points == row):
        return
    if why := why_not_scorable(game.record.rules, row, entry.before):
        raise DoubtedError(advised(f"hand {number}: {why}", "; to store it even so, add --anyway"))


def _check_details(game: AuditedGame, details: dec.DetailsCorrected) -> None:
    was = game.record
    if len(details.players) not in (0, len(was.players)):
        raise RefusedError(f"give a name, or none, for each of {count(len(was.players), 'seat')}")
    now = apply_corrections(was.game.extended([details])).record
    if (now.seating, now.title, now.played_on) == (was.seating, was.title, was.played_on):
        raise RefusedError("the game has that date, title and names already")
    if _seats_with_one_name(now) - _seats_with_one_name(was):
        raise RefusedError("that would give two of the game's players the same name")


def _seats_with_one_name(record: Record) -> set[tuple[int, int]]:
    pairs = permutations(record.seating.places(), 2)
    return {
        (a, b) for (a, one), (b, other) in pairs if a < b and one.casefold() == other.casefold()
    }


def _check_hand_can_be_played(game: AuditedGame, number: int) -> None:
    if game.ending.winners and number > game.ending.counted:
        raise RefusedError(f"the game was over after hand {game.ending.counted}")
    if number > (following := len(game.entries) + 1):
        raise RefusedError(f"there is no hand {number} yet; the next to be dealt is {following}")


def _check_substitution(game: AuditedGame, change: dec.PlayerSubstituted) -> None:
    seating, seats, name = game.record.seating, game.record.rules.players, change.player.casefold()
    if change.seat >= seats:
        raise RefusedError(f"there is no seat {change.seat}; seats count from 0 to {seats - 1}")
    _check_hand_can_be_played(game, change.from_hand)
    if name in (each.casefold() for each in seating.in_hand(change.from_hand)):
        raise RefusedError(f"{change.player} is already at the table")
    if any(seat != change.seat and each.casefold() == name for seat, each in seating.places()):
        raise RefusedError(f"{change.player} has another seat in this game, and can take only that")


def _checked_ending(game: AuditedGame, ruling: dec.RulingMade) -> dec.RulingMade:
    called, over = game.record.last_hand, game.ending.counted if game.ending.winners else None
    hand = ruling.last_hand or game.hands_in
    if not hand:
        raise RefusedError("no hand is finished, so nobody can win; archive the game instead")
    if over and over <= hand:
        raise RefusedError(f"the game was over after hand {over}")
    if called and called <= hand:
        raise RefusedError(f"the game ends after hand {called} already")
    if ruling.last_hand is None and game.entries[hand - 1].official_totals is None:
        raise RefusedError("the totals are not known; first give each hand a score, or void it")
    return ruling.model_copy(update={"last_hand": hand})


def _check_edit(game: AuditedGame, edit: dec.Edit) -> None:
    seats = game.record.rules.players
    if edit.seq not in game.record.addresses:
        raise RefusedError(
            f"seq {edit.seq} is not an event of the record; `history --events` lists them"
        )
    source = game.record.derived.get(edit.seq)
    if source is not None and (edit.op == "replace" or dec.seq_of(edit.seq) == source):
        raise RefusedError(
            f"the score at seq {edit.seq} follows from the correction at seq {source}; "
            "correct that hand's score again, or withdraw the correction"
        )
    sides = game.record.rules.table.sides
    if why := objection(edit, seats) or (edit.event and misfit(edit.event, seats, sides)):
        raise RefusedError(why)


def _checked_ruling(game: AuditedGame, ruling: dec.RulingMade) -> dec.RulingMade:
    seats = game.record.rules.players
    number = game.hand_numbers.get(ruling.hand) if ruling.hand is not None else None
    seat = ruling.seat
    if ruling.hand is not None and number is None:
        raise RefusedError(f"no hand is dealt at seq {ruling.hand}")
    if ruling.finding is not None:
        finding = next((found for found in game.findings if found.key == ruling.finding), None)
        if finding is None:
            raise RefusedError(
                advised(f"there is no finding {excerpt(ruling.finding)}", "; `show` lists keys")
            )
        if can_only_stand(finding) and ruling.action != "stand":
            raise RefusedError(f"{finding.code} can only be let stand; rule on a hand instead")
        if number not in (None, finding.hand):
            raise RefusedError(f"finding {finding.key} is not in hand {number}")
        number, seat = finding.hand, finding.seat if seat is None else seat
    entry = game.entries[number - 1] if number else None
    if ruling.action == "revoke_penalty" and entry:
        revokers = {found.seat for found in entry.findings if found.code == "revoke"}
        if seat is None and len(revokers) == 1:
            seat = revokers.pop()
        if seat is None:
            raise RefusedError("name the seat that revoked")
    if seat is not None and seat >= seats:
        raise RefusedError(f"there is no seat {seat}; seats count from 0 to {seats - 1}")
    if ruling.adjust is not None and entry:
        if len(ruling.adjust) != seats or not any(ruling.adjust):
            raise RefusedError(f"give points to add for {count(seats, 'seat')}, not all of them 0")
        if entry.ruled.points is None:
            raise RefusedError(f"hand {number} has no score to adjust; void it or give its score")
    hand = game.record.addresses[entry.log.start] if entry else None
    offender = seat if ruling.action == "revoke_penalty" else None
    return ruling.model_copy(update={"hand": hand, "seat": offender})
