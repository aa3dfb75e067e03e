"""House rules that explain findings. Each is proposed by a sign, and tested by a whole audit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.findings import END_CODES, Finding
from hearts_events.auditing.passes import adjudicate_unless
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.game.core.ending import by_side
from hearts_events.game.ending import Row
from hearts_events.game.possible_scores import can_be_searched, is_possible
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.rules.catalogue import SCORES, Tried, alternatives
from hearts_events.rules.model import Rules, varied
from hearts_events.rules.options import Settings, write_settings

_ROUND = 25  # Tables agree on totals such as 50 and 100, and a miscount lands anywhere.
_FOUR_MOONS = 104
_OPENINGS_FOR_A_ROTATION = 3
_MOST_TRIED = 6


class HouseRule(NamedTuple):
    """The findings that these settings clear, and the game as it is under them."""

    settings: Settings
    cleared: list[Finding]
    outcome: AuditedGame


def house_rules_for(game: AuditedGame) -> list[HouseRule]:
    """Those that clear some findings and bring no other, in at most _MOST_TRIED audits.

    Those that clear most come first, and no finding is explained twice.
    """
    if not game.findings:
        return []
    rules = game.record.rules
    known, found = {finding.key for finding in game.findings}, []
    proposals = {write_settings(settings): settings for settings in _proposals(rules, game)}
    for change, settings in list(proposals.items())[:_MOST_TRIED]:
        if (other := varied(rules, change)) is None:
            continue
        corrected = game.corrected._replace(record=replace(game.record, rules=other))
        if not (outcome := adjudicate_unless(corrected, lambda new: new.key not in known)):
            continue
        left = {finding.key for finding in outcome.findings}
        cleared = [finding for finding in game.findings if finding.key not in left]
        # On a sheet, a floor would excuse almost any one row that adds up to too much.
        is_weak = "hand_floor" in settings and [f.code for f in cleared] == ["impossible-score"]
        if cleared and left <= known and not is_weak:
            found.append(HouseRule(settings, cleared, outcome))
    kept: list[HouseRule] = []
    for rule in sorted(found, key=lambda rule: -len(rule.cleared)):
        if not any(finding in other.cleared for other in kept for finding in rule.cleared):
            kept.append(rule)
    return kept


def with_house_rules(findings: list[Finding], house_rules: Sequence[HouseRule]) -> list[Finding]:
    """The findings, each naming the house rule that would clear it."""
    settings = {found.key: rule.settings for rule in house_rules for found in rule.cleared}
    return [
        found.model_copy(update={"legal_if": settings[found.key]})
        if found.key in settings
        else found
        for found in findings
    ]


def _proposals(rules: Rules, game: AuditedGame) -> Iterator[Settings]:
    codes = {finding.code for finding in game.findings}
    wrong = [e for e in game.folded if any(f.code in SCORES for f in e.findings)]
    yield from _exact_totals(rules, game, wrong)
    if codes.intersection(END_CODES) and rules.teams == "none" and _names_partners(rules, game):
        yield {"teams": "opposite"}
    for settings, other in alternatives(rules, Tried.ON_THE_GAME, *SCORES) if wrong else ():
        if any(_scores_rightly(other, entry) for entry in wrong):
            yield settings
    for settings, other in alternatives(rules, Tried.ON_THE_GAME, *codes.difference(SCORES)):
        if settings != {"opening": "left_of_dealer"} or _rotates(other, game):
            yield settings


def _scores_rightly(rules: Rules, entry: HandResult) -> bool:
    row, haul = whole_row(entry.reported.points), entry.hand.haul
    if row is None or len(row) not in (rules.players, rules.table.sides):
        return False
    if haul is None or len(row) < rules.players or entry.log.claim:
        return can_be_searched(rules) and is_possible(rules, row)
    haul = haul_of(rules, entry.hand.tricks, haul.ace_exposed)
    return any(score_hand(rules, haul, s, entry.log.choice).points == row for s in entry.before[:2])


def _names_partners(rules: Rules, game: AuditedGame) -> bool:
    named = (end.event.winners or () for entry in game.folded for end in entry.ends)
    return any(len(pair) == 2 and 2 * abs(pair[0] - pair[1]) == rules.players for pair in named)


def _rotates(rules: Rules, game: AuditedGame) -> bool:
    """Whether most hands are opened one seat further left than the hand before."""
    openers = enumerate((entry.opener for entry in game.entries), start=1)
    turns = [(seat - number) % rules.players for number, seat in openers if seat is not None]
    in_turn = turns.count(turns[0]) if turns else 0
    return in_turn >= _OPENINGS_FOR_A_ROTATION and 3 * in_turn >= 2 * len(turns)


def _exact_totals(rules: Rules, game: AuditedGame, wrong: list[HandResult]) -> Iterator[Settings]:
    def settings(pairs: dict[int, int | str]) -> Settings:
        return {
            "exact_totals": [*rules.exact_totals, *(f"{a}:{b}" for a, b in sorted(pairs.items()))]
        }

    jumps: dict[int, int | str] = {}
    for entry in wrong:
        jumps |= {old: new for old, new in _jumps(rules, entry) if old not in jumps}
    if jumps:
        yield settings(jumps)
        yield from (settings({old: new}) for old, new in jumps.items())
    codes = {finding.code for finding in game.findings}

    def totals(entry: HandResult) -> list[int]:
        return by_side(rules.table.sides, entry.table_totals or ())

    if "played-past-end" in codes and any(rules.target in totals(e) for e in game.entries[:-1]):
        target = rules.target or 0
        yield from (settings({target: new}) for new in (target // 2, 0))
    if codes & {"wrong-winner", "ended-early"} and game.entries[-1].log.ends:
        for seat in game.entries[-1].log.ends[0].event.winners or ():
            if _is_round(rules, total := totals(game.entries[-1])[seat % rules.table.sides]):
                yield settings({total: "win"})


def _is_round(rules: Rules, total: int) -> bool:
    return total in (rules.target, _FOUR_MOONS) or (total > _ROUND and total % _ROUND == 0)


def _jumps(rules: Rules, entry: HandResult) -> Iterator[tuple[int, int]]:
    """Each round total that a side may have landed on, with the lower one that is written."""
    said, before = entry.reported, entry.before.table
    row, written = whole_row(said.points), whole_row(said.totals)
    if row is None or written is None or before is None:
        return
    sides = rules.table.sides
    for side, (was, now) in enumerate(
        zip(by_side(sides, before.totals), by_side(sides, written), strict=True)
    ):
        reach = range(was - 2 * rules.moon_points, was + 4 * rules.moon_points + 1)
        for landed in reach:
            is_agreed = landed > now and (now % _ROUND == 0 or now == landed // 2)
            if landed == was or not (is_agreed and _is_round(rules, landed)):
                continue
            if any(
                _is_the_hand(rules, entry, row, place, landed - now, landed - was)
                for place in range(side, len(row), sides)
            ):
                yield landed, now


def _is_the_hand(
    rules: Rules, entry: HandResult, row: Row, place: int, drop: int, rise: int
) -> bool:
    """Whether the hand may have given the side `rise` points, before its total dropped."""
    if entry.reported.from_totals:
        row = (*row[:place], row[place] + drop, *row[place + 1 :])
    return sum(row[place % rules.table.sides :: rules.table.sides]) == rise and (
        not can_be_searched(rules) or is_possible(rules, row)
    )
