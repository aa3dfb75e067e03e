"""Slips in a program's play or its logger: aces low, scrambled tricks, a pass that is stuck."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.check.scores import agrees
from hearts_events.auditing.infer.pass_direction import is_scatter, offsets
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.explain.diagnosis.evidence import Cause, Evidence, with_code
from hearts_events.explain.diagnosis.scrambling import looks_scrambled
from hearts_events.explain.house_rules import HouseRule
from hearts_events.game.core.passing import SCATTERED
from hearts_events.game.core.turns import lowest_club
from hearts_events.game.passing import SCATTER, direction_name
from hearts_events.game.reducer import Trick
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.cards import BIT, pretty_cards
from hearts_events.rules.options import write_settings

if TYPE_CHECKING:
    from hearts_events.auditing.screen.runs import Run

ACES_LOW = Cause("aces-low")
SCRAMBLED = Cause("scrambled-log")
DEALS_SHIFTED = Cause("deals-shifted")


def examine_plays(game: AuditedGame, house_rules: list[HouseRule], evidence: Evidence) -> None:
    for entry in game.folded:
        plays = entry.log.plays
        evidence.hands_with_seats += len(plays) == entry.log.whole and plays[0][0] is not None
        if entry.findings or ACES_LOW not in evidence.contradicted:
            _aces_low(game, entry, evidence)
        evidence.scrambled_hands += bool(entry.findings) and looks_scrambled(entry)
    if not game.findings:
        return
    # If the file's logger scrambles, then no finding in it means anything.
    evidence.suspect(SCRAMBLED, game, [f for f in game.findings if f.code != "unreadable"])
    _pass_cycle(game, evidence)
    _shifted_deals(game, evidence)
    for found in game.findings:
        if found.legal_if and "pass_cycle" not in found.legal_if:
            cause = Cause("other-rule", write_settings(found.legal_if))
            free_opening = _free_opening(game, house_rules) if "opening" in found.legal_if else ""
            evidence.suspect(cause, game, [found], headline=free_opening)


def examine_passed_plays(run: "Run", evidence: Evidence) -> None:
    evidence.hands_with_seats += sum(run.each("has_seats"))
    if ACES_LOW not in evidence.contradicted and any(run.each("aces_are_high")):
        evidence.contradicted.add(ACES_LOW)


def _free_opening(game: AuditedGame, house_rules: list[HouseRule]) -> str:
    rules = game.record.rules
    club = pretty_cards(lowest_club(rules.table.deck))
    rotates = any("opening" in rule.settings for rule in house_rules)
    rotation = ", and the opening goes round the table" * rotates
    return f"The {club} need not be led{rotation}" if club else ""


def _shifted_deals(game: AuditedGame, evidence: Evidence) -> None:
    evidence.deal_fits.add(game)
    for entry in game.folded:
        if with_code(entry.findings, "card-not-held", "bad-pass"):
            # Cards are judged against the wrong deal until one of them cannot be in it.
            misjudged = [f for f in entry.findings if f.trick or f.code == "bad-pass"]
            evidence.suspect(DEALS_SHIFTED, game, misjudged)


def _winner_with_aces_low(trick: Trick) -> int | None:
    best = next((card for seat, card in trick.plays if seat == trick.winner), "??")
    rivals = [
        (BIT[card], seat) for seat, card in trick.plays if card[1] == best[1] and card != best
    ]
    return max(rivals, key=lambda rival: rival[0])[1] if best[0] == "A" and rivals else trick.winner


def _aces_low(game: AuditedGame, entry: HandResult, evidence: Evidence) -> None:
    tricks, log = entry.hand.tricks, entry.log
    if not log.plays or log.plays[0][0] is None:
        return
    low = [trick._replace(winner=_winner_with_aces_low(trick)) for trick in tricks]
    explained = []
    for number, (trick, other) in enumerate(zip(tricks, low, strict=True), start=1):
        if other.winner == trick.winner:
            continue
        next_leader = tricks[number].plays[0][0] if number < len(tricks) else None
        logged = next_leader if trick.reported_winner is None else trick.reported_winner
        if logged == trick.winner:
            evidence.contradicted.add(ACES_LOW)
        elif logged == other.winner:
            signs = {("wrong-trick-winner", number, logged), ("out-of-turn", number + 1, logged)}
            explained += [f for f in entry.findings if (f.code, f.trick, f.seat) in signs]
    if explained and entry.hand.haul:
        rules = game.record.rules
        if agrees(entry.reported.points, score_hand(rules, haul_of(rules, low)).points):
            explained += with_code(entry.findings, "wrong-score")
    evidence.suspect(ACES_LOW, game, explained)


def _direction_seen(entry: HandResult) -> str | None:
    log, seen = entry.log, set(offsets(entry.log))
    if seen and is_scatter(log, entry.hand.due.direction):
        return SCATTER
    if len(seen) == 1:
        return direction_name(seen.pop(), log.record.rules.players)
    no_pass_shown = not seen and log.plays and all(each.what != "pass" for each in entry.unchecked)
    return "hold" if no_pass_shown else None


def _directions_seen(game: AuditedGame) -> Iterator[str | None]:
    seats = game.record.rules.players
    names = {SCATTERED: SCATTER, **{n: direction_name(n, seats) for n in range(seats)}}
    for each in game.stretches():
        if isinstance(each, HandResult):
            yield _direction_seen(each)
        else:
            yield from (None if offset is None else names[offset] for offset in each.offsets())


def cycle_seen(game: AuditedGame) -> tuple[str, ...] | None:
    """The shortest cycle of different directions that every hand keeps to."""
    seen = list(_directions_seen(game))
    for length in range(1, max(5, game.record.rules.players + 2)):
        ways = [set(seen[start::length]) - {None} for start in range(length)]
        if all(len(way) == 1 for way in ways):
            cycle = tuple(str(way.pop()) for way in ways)
            return cycle if len(set(cycle)) == length else None
    return None


def _pass_cycle(game: AuditedGame, evidence: Evidence) -> None:
    wrong = [f for f in with_code(game.findings, "wrong-pass-direction") if f.seat is None]
    cycle = cycle_seen(game) if wrong and len(game.entries) > 1 else None
    if cycle and len(cycle) == 1:
        evidence.suspect(Cause("pass-never-rotates", cycle[0]), game, wrong)
    elif cycle and len(wrong) > 1:
        evidence.suspect(Cause("pass-cycle", "/".join(cycle)), game, wrong)
