"""How a game is audited. Each pass has the folder or module of its name.

    correct   events, decisions -> the record as it stands
    cut       record -> hands, with the scores that the log gives them
    infer     hand -> who held what                                 |
    play      holdings -> the reducer's steps                       |
    check     steps, reported score -> findings                     |  for each hand in turn
    mend      findings -> the slip in the record that explains them |
    score     checked hand, rulings, tally -> the next tally        |
    end       hands -> where the game ended, and who won
    gather    hands, ending -> all that was found or left unchecked
    agree     audits of each reading of the file -> what stands

No pass changes what it is given. Only `mend` and `agree` run passes again, and only through the
function that they are handed here.

Where the game has a tape, the kernel stands in for the indented passes in the hands that are clean.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, tee, zip_longest
from operator import length_hint
from typing import TYPE_CHECKING

from hearts_events.auditing.agree import agree
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.hand import check_plays
from hearts_events.auditing.check.scores import check_score
from hearts_events.auditing.correct.corrections import Corrected, apply_corrections
from hearts_events.auditing.correct.record import Record
from hearts_events.auditing.cut.clock import read_clock
from hearts_events.auditing.cut.hand_log import HandLog, hands_from
from hearts_events.auditing.cut.logged_scores import CutHand, with_scores
from hearts_events.auditing.end import check_end
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.gather import all_findings, all_unchecked
from hearts_events.auditing.infer.hand import AuditedHand, infer_holdings
from hearts_events.auditing.mend.doubting import mend_plays
from hearts_events.auditing.mend.miscopies import mend_totals
from hearts_events.auditing.play import steps_of
from hearts_events.auditing.resuming import OPEN_HANDS, Progress, is_up_to_date, resume
from hearts_events.auditing.score.ledger import HandResult, Tally, empty_tally, enter
from hearts_events.auditing.score.rulings import by_subject
from hearts_events.auditing.screen.stretches import folded
from hearts_events.events.game import Game
from hearts_events.game.reducer import Due
from hearts_events.progress import LONG_GAME, tell

if TYPE_CHECKING:
    from hearts_events.kernel.records import Integers


def adjudicate(game: Game, earlier: AuditedGame | None = None) -> AuditedGame:
    """`earlier` is the audit of a start of this game. It saves work, and changes no result."""
    if earlier and is_up_to_date(earlier, game):
        return earlier
    if earlier and (progress := resume(earlier, game)):
        return _audit_hands(progress)
    return adjudicate_record(apply_corrections(game))


def adjudicate_from(progress: Progress) -> AuditedGame:
    return _audit_hands(progress)


def adjudicate_taped(game: Game, tape: "Integers | None" = None) -> AuditedGame:
    """As `adjudicate`, but it loads the kernel. The game's `tape` is made if it is not given."""
    return adjudicate_record(_with_a_tape(game) if tape is None else apply_corrections(game, tape))


def _with_a_tape(game: Game) -> Corrected:
    from hearts_events.kernel.tape import tape_of

    return apply_corrections(game, tape_of(islice(game.events, 1, None), len(game.players)))


def adjudicate_record(corrected: Corrected) -> AuditedGame:
    return _audit_hands(_at_the_start(corrected))


class _EnoughError(Exception):
    pass


def adjudicate_unless(
    corrected: Corrected, is_enough: Callable[[Finding], bool]
) -> AuditedGame | None:
    """None as soon as a hand has a finding that is enough. Each is asked about once.

    Where the file has other readings, a finding may not stand, so the audit is never cut short.
    """

    def look_at(entry: HandResult) -> None:
        if not corrected.record.game.rivals and any(map(is_enough, entry.findings)):
            raise _EnoughError

    with suppress(_EnoughError):
        return _audit_hands(_at_the_start(corrected), look_at)
    return None


def _at_the_start(corrected: Corrected) -> Progress:
    record = corrected.record
    logs = hands_from(record, 0, 0)
    before_play, tally = next(logs), empty_tally(record.rules.players)
    to_audit = list(logs) if corrected.tape is None else logs
    return Progress(corrected, read_clock(record), before_play, to_audit, [], tally)


def _audit_hands(
    progress: Progress, look_at: Callable[[HandResult], None] = lambda _: None
) -> AuditedGame:
    corrected, clock, before_play, logs, audited, tally, earlier_parts, screen = progress
    record, entries, rulings = corrected.record, list(audited), by_subject(corrected.in_force())
    parts = list(earlier_parts)
    latest = deque([tally], maxlen=OPEN_HANDS + 1)  # A later audit resumes from the first of these.
    hands, to_come = _in_pairs(logs, tally), length_hint(logs)
    if corrected.tape is not None:
        from hearts_events.auditing.screen.screening import Screen

        screen = Screen(corrected.tape, clock, _check_cards)
    while pair := next(hands, None):
        cut, following = pair
        if screen and (part := screen.part_from(cut.log, tally)):
            parts.append(part)
            entries += part.entries()
            latest.extend(map(part.tally_after, range(len(part))[-OPEN_HANDS:]))
            tally = latest[-1]
            hands = _in_pairs(hands_from(record, len(entries) + 1, part.stop), tally)
            continue
        hand = _check_cards(cut.log, tally.due(record.rules))
        hand = mend_plays(hand, _check_cards)
        scored = check_score(hand, cut.reported, tally.before(cut.log, clock))
        scored = mend_totals(scored, cut, following, tally.miscopied, _check_cards)
        tally, entry = enter(tally, cut, hand, scored, entries, clock, rulings)
        look_at(entry)
        entries.append(entry)
        latest.append(tally)
        if to_come >= LONG_GAME:
            tell("hand", len(entries), len(audited) + to_come)
    ending = check_end(entries, tally, clock, rulings)
    findings, stale = all_findings(record, before_play, folded(entries, parts), ending, rulings)
    unchecked = list(all_unchecked(before_play, entries, parts, ending))
    stale |= corrected.stale
    corrected = corrected._replace(
        record=record.up_to_hand(ending.counted if ending.winners else None)
    )
    as_read = AuditedGame(
        corrected,
        before_play,
        entries,
        latest[0],
        tally,
        ending,
        clock,
        findings,
        unchecked,
        stale,
        parts,
    )
    return agree(as_read, partial(_findings_of_rival, record, screen is not None))


def _in_pairs(logs: Iterable[HandLog], tally: Tally) -> Iterator[tuple[CutHand, CutHand | None]]:
    """Each hand with the next."""
    hands, ahead = tee(with_scores(logs, tally.columns))
    return zip_longest(hands, islice(ahead, 1, None))


def _check_cards(log: HandLog, due: Due) -> AuditedHand:
    inferred = infer_holdings(log, due)
    steps = steps_of(log, inferred.known)
    return check_plays(inferred, steps)


def _findings_of_rival(ours: Record, is_taped: bool, rival: Game) -> list[Finding]:
    """Another reading is audited under our rules, if it has the same seats."""
    corrected = _with_a_tape(rival) if is_taped else apply_corrections(rival)
    if corrected.record.rules.players == ours.rules.players:
        record = replace(corrected.record, rules=ours.rules, assumed=ours.assumed)
        corrected = corrected._replace(record=record)
    return adjudicate_record(corrected).findings
