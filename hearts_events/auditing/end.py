"""Where the game ended and who won, and whether the log agrees."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts_events.auditing.cut.clock import Clock
from hearts_events.auditing.findings import Finding, Unchecked
from hearts_events.auditing.score.ledger import HandResult, Tally
from hearts_events.auditing.score.rulings import Rulings, letting_stand
from hearts_events.game.core.ending import has_limit, limit_met
from hearts_events.game.ending import Row, is_tied, leaders, seats_of
from hearts_events.rules.catalogue import Tried, alternatives
from hearts_events.wording import count, listing


class Ending(NamedTuple):
    """`counted` is how many hands count. `winners` is empty until the game is finished.

    `by_ruling` says that a ruling ended it, and so that later hands need not be whole.
    """

    counted: int
    winners: Row = ()
    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    by_ruling: bool = False


def check_end(
    entries: Sequence[HandResult], tally: Tally, clock: Clock, rulings: Rulings
) -> Ending:
    """An ending that is right by official totals, or by the table's own, is no finding."""
    if not entries:
        return Ending(0)
    ends = [(entry, end) for entry in entries for end in entry.ends]
    declared, early = ends[0][0] if ends else None, None
    if has_limit(clock.record.rules.table):
        ending, early = _by_the_limit(entries, declared, tally, clock, rulings)
    else:
        ending = _as_declared(declared, entries[-1], rulings)
    ends = ends[1:] if early else ends
    if ruled := _by_ruling(entries, clock.record.last_hand, ending):
        ending, ends = ruled, [each for each in ends if each[0].log.number == ruled.counted]
    for entry, end in ends:
        named = seats_of(clock.record.rules, end.event.winners or ())  # One partner names a team.
        if finding := _wrong_winner(entry, end.at, named, ending.winners):
            stands = ending.winners and letting_stand(rulings, finding)
            winners = named if stands else ending.winners
            ending = ending._replace(winners=winners, findings=(*ending.findings, finding))
            break
    if ending.counted > 1 and not ending.unchecked:
        deal = entries[ending.counted - 1].log.start
        if not (clock.is_up(deal) or clock.shows_time_left(deal - 1)):
            return _unsure(ending, f"the log does not show time left for hand {ending.counted}")
    return ending


def _by_ruling(entries: Sequence[HandResult], hand: int | None, otherwise: Ending) -> Ending | None:
    """None until that hand is in, and if the game was over before it."""
    if hand is None or hand > len(entries) or (last := entries[hand - 1]).under_way:
        return None
    if otherwise.winners and otherwise.counted < hand:
        return None
    # The log may stop at the ruled end or go on past it, but not have ended wrongly before it.
    found = tuple(
        each
        for each in otherwise.findings
        if (each.hand or 0) < hand + (each.code == "played-past-end")
    )
    ending = Ending(hand, _leaders(last), found, by_ruling=True)
    return ending if ending.winners else _unsure(ending, "the final totals are not known")


def _as_declared(declared: HandResult | None, last: HandResult, rulings: Rulings) -> Ending:
    """With no limit, the game ends where the log says."""
    if declared is None:
        return Ending(last.log.number)
    found = () if declared is last else (_played_on(declared, last, "the log ended the game"),)
    if found and letting_stand(rulings, *found):
        return Ending(last.log.number, _as_the_log_ends(last), found)
    if declared.official_totals is None:
        return _give_up(last, "the final totals are not known")._replace(findings=found)
    return Ending(declared.log.number, _leaders(declared), found)


def _by_the_limit(
    entries: Sequence[HandResult],
    declared: HandResult | None,
    tally: Tally,
    clock: Clock,
    rulings: Rulings,
) -> tuple[Ending, Finding | None]:
    """The ending, and the finding if the log declared one too soon."""
    last = entries[-1]
    early = declared
    if early and (early.winners() or early.winners(True) or 0 < tally.over < early.log.number):
        early = None
    if why := _why_it_is_unknown(entries, early, tally.over, clock):
        return _give_up(last, why), None
    ending = _by_the_totals(entries, tally, rulings)
    if early is None:
        return ending, None
    finding = _ended_early(early)
    if letting_stand(rulings, finding):
        ending = Ending(early.log.number, _leaders(early))
    return ending._replace(findings=(finding, *ending.findings)), finding


def _why_it_is_unknown(
    entries: Sequence[HandResult], early: HandResult | None, over: int, clock: Clock
) -> str | None:
    record, rules = clock.record, clock.record.rules
    played_on = 0 < over < len(entries)
    if played_on and "end" in record.start.unread:
        return "nothing in the log shows where one game ends and the next begins"
    if record.limit_is_assumed and (
        played_on
        or any(entry.doubts_limit for entry in entries)
        or (early and not _gives_a_tie_to_one(early))
    ):
        limit = f"target of {rules.target}" if rules.target else f"{rules.minutes} minutes"
        return (
            f"the game does not fit the assumed {limit}, so every hand counts until the rules "
            "give the real limit"
        )
    if not over and rules.minutes and not clock.has_evidence:
        return "the game is timed, and the log shows nothing of the time"
    if early and early.official_totals is None:
        return "the final totals are not known"
    if early and not clock.shows_time_left(early.log.ends[0].at) and not _limit_met(early):
        return "the log does not show whether time had run out"
    return None


def _by_the_totals(entries: Sequence[HandResult], tally: Tally, rulings: Rulings) -> Ending:
    last = entries[-1]
    if not tally.over:
        if any(entry.official_totals is None for entry in entries[-2:] if not entry.under_way):
            return _give_up(last, "the totals are not known after each hand")
        return Ending(len(entries))
    over = entries[tally.over - 1]
    ending = Ending(tally.over, over.winners())
    if over is last or tally.over_at_table in (0, len(entries)):
        return ending
    latest = entries[max(tally.over, tally.over_at_table) - 1]
    if latest.log.gaps and latest.log.gaps[-1].at == latest.log.stop - 1:
        return _unsure(ending, "an unreadable line may have begun another game")
    why = f"{listing(map(last.log.record.name, ending.winners))} had won after hand {tally.over}"
    finding = _played_on(latest, last, why)
    if letting_stand(rulings, finding):
        ending = Ending(len(entries), _as_the_log_ends(last) or last.winners())
    return ending._replace(findings=(finding,))


def _limit_met(entry: HandResult) -> bool:
    standing = entry.standing()
    return standing is not None and limit_met(entry.log.record.rules.table, *standing)


def _gives_a_tie_to_one(entry: HandResult) -> bool:
    """Wrong whatever the limit was."""
    named = entry.log.ends[0].event.winners or ()
    tracks = (entry.official_totals, entry.table_totals)
    rules = entry.log.record.rules
    tied = all(totals and is_tied(rules, totals) for totals in tracks)
    return (
        tied and len({seat % rules.table.sides for seat in named}) == 1 and rules.ties != "shared"
    )


def _as_the_log_ends(last: HandResult) -> Row:
    return _leaders(last) if last.log.ends else ()


def _leaders(entry: HandResult, at_table: bool = False) -> Row:
    """Who wins if the game stops after this hand; nobody, if the totals are not known."""
    totals = entry.table_totals if at_table else entry.official_totals
    return entry.winners(at_table) or (leaders(entry.log.record.rules, totals) if totals else ())


def _give_up(last: HandResult, why: str) -> Ending:
    return _unsure(Ending(last.log.number, _as_the_log_ends(last)), why)


def _unsure(ending: Ending, why: str) -> Ending:
    return ending._replace(unchecked=(Unchecked(hand=None, what="end", why=why),))


def _legal_if(entry: HandResult, should_end: bool) -> dict[str, str] | None:
    code = "ended-early" if should_end else "played-past-end"
    for settings, rules in alternatives(entry.log.record.rules, Tried.ON_A_FINDING, code):
        if has_limit(rules.table) and bool(entry.winners(rules=rules)) == should_end:
            return settings
    return None


def _played_on(entry: HandResult, last: HandResult, why: str) -> Finding:
    log = entry.log
    message = f"{why}, but the log goes on for {count(last.log.number - log.number, 'more hand')}"
    legal_if = _legal_if(entry, should_end=False)
    return last.log.record.finding(
        "played-past-end", log.stop, message, hand=log.number + 1, legal_if=legal_if
    )


def _ended_early(entry: HandResult) -> Finding:
    log, totals, rules = entry.log, entry.official_totals or (), entry.log.record.rules
    if is_tied(rules, totals) and (_limit_met(entry) or log.record.limit_is_assumed):
        why = f"{listing(map(log.record.name, leaders(rules, totals)))} are tied for first"
    elif _limit_met(entry):
        why = "every player crossed the target in the same hand"
    elif rules.target is not None:
        why = f"nobody has {'passed' if rules.end_at == 'exceed' else 'reached'} {rules.target}"
    elif not (rules.hands or rules.minutes):
        why = "nobody has landed on a total that wins"
    else:
        why = f"the game is {count(rules.hands, 'hand')}" if rules.hands else "there is time left"
    message = f"the log ends the game at {log.record.scores(totals)}, but {why}"
    legal_if = _legal_if(entry, should_end=True)
    return log.finding("ended-early", log.ends[0].at, message, legal_if=legal_if)


def _wrong_winner(entry: HandResult, index: int, named: Row, winners: Row) -> Finding | None:
    totals, name = entry.official_totals, entry.log.record.name
    if not totals or named in ((), winners, _leaders(entry), _leaders(entry, at_table=True)):
        return None
    message = (
        f"the log gives the game to {listing(map(name, named))}, "
        f"but it belongs to {listing(map(name, _leaders(entry)))}, "
        f"as the totals are {entry.log.record.scores(totals)}"
    )
    seat = named[0] if len(named) == 1 else None
    return entry.log.finding("wrong-winner", index, message, seat=seat)
