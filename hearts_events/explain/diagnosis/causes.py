"""From the evidence of many games to a few diagnoses, each said once."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import ReportModel
from hearts_events.explain.diagnosis.evidence import Cause, Evidence, Suspicion
from hearts_events.explain.diagnosis.play_slips import (
    DEALS_SHIFTED,
    SCRAMBLED,
    examine_passed_plays,
    examine_plays,
)
from hearts_events.explain.diagnosis.scoring_slips import (
    MOON_NOT_AWARDED,
    examine_passed_scores,
    examine_scores,
)
from hearts_events.explain.diagnosis.sheet_slips import examine_sheet
from hearts_events.explain.diagnosis.unreset_hearts import (
    STAY_BROKEN,
    examine_early_leads,
    leads_early_from_the_start,
    leads_early_often,
)
from hearts_events.explain.house_rules import HouseRule
from hearts_events.game.ending import leaders
from hearts_events.rules.names import parse_name
from hearts_events.rules.options import write_settings
from hearts_events.rules.words import in_words
from hearts_events.wording import count, listing

if TYPE_CHECKING:
    from hearts_events.auditing.screen.runs import Run

# A finding goes to the cause that explains most in its file, and on a tie to the earlier here.
MESSAGES = {
    "deals-shifted": "Each deal is logged one hand {detail}. The logger is at fault, and the "
    "players are not to blame",
    "scrambled-log": "The log is scrambled: each trick's cards are recorded against the wrong "
    "seats. The logger is at fault, and the players are not to blame",
    "house-rule": "This fits a house rule: {words}",
    "aces-low": "The trick winners fit aces low: the program ranks an ace below the two",
    "hearts-stay-broken": "Hearts stay broken from the first hand on: they are led too soon in "
    "later hands only, as if the program never resets its flag between hands",
    "scores-all-zero": "The scores are all zero: the points taken never reach the log",
    "scores-negated": "The scores are negated: each has the right size and the wrong sign, as "
    "when a program logs rewards in place of penalty points",
    "moon-not-awarded": "Moon not awarded: a player took every point card and was scored for them",
    "false-moon": "No moon: a moon was scored although other players took point cards",
    "card-value": "The scores fit if {words}, which is not what the rules say",
    "last-trick-unscored": "The last trick is never scored: the shortfall is its points",
    "seats-swapped": "The seats are swapped: {detail}",
    "totals-not-carried": "Totals are not carried: they start from zero in each hand",
    "pass-never-rotates": "The pass never rotates: it is {detail} in every hand",
    "pass-cycle": "The passes follow another cycle, in which {words}",
    "pass-column-out-of-step": "{detail} with the rest of the table",
    "same-wrong-sum": "Every row adds up to {detail}: the game had other rules, or was kept "
    "another way",
    "other-rule": "The program plays as if {words}",
    "winner-changed": "The reported totals give the game to another player",
    "other-rules-fit": "The rules were only assumed, and {detail}",
}
# The options that a cause's detail comes to.
_OPTIONS = dict.fromkeys(("house-rule", "card-value", "other-rule"), "{}") | dict.fromkeys(
    ("pass-never-rotates", "pass-cycle"), "pass_cycle={}"
)
_ORDER = list(MESSAGES)
_HANDS_FOR_A_HABIT = 5
_EXAMPLES = 3
_SHIFTS = {
    "early": "early: its cards are those played in the next hand",
    "late": "late: its cards are those played in the hand before",
}
# These point to other rules, or follow from other findings. The rest name a bug.
_NOT_BUGS = ("house-rule", "other-rule", "same-wrong-sum", "winner-changed")
# Each finding names the smallest change that allows it, and one wider change may allow them all.
_COVERS = {
    "hearts_lead=after_first_trick": ("broken_by=point_card", "heart_instead_of_queen=true"),
    "opening=lowest_club_holder": ("opening=any_club",),
    "opening=any_card": ("opening=any_club", "opening=lowest_club_holder"),
}


class Diagnosis(ReportModel):
    """One cause. `findings` gives the keys that it explains, by game id.

    `rules` would clear them, if they are what was meant: whole rules, or options to add.
    """

    code: str
    message: str
    hands: int
    findings: dict[str, list[str]]
    rules: str | None = None


def examine(game: AuditedGame, house_rules: list[HouseRule], evidence: Evidence) -> None:
    for part in game.parts:
        examine_passed(part, evidence)
    examine_plays(game, house_rules, evidence)
    examine_early_leads(game, evidence)
    examine_scores(game, evidence)
    if game.findings:
        _house_rules(game, house_rules, evidence)
        examine_sheet(game, evidence)
        _changed_winner(game, evidence)


def examine_passed(run: "Run", evidence: Evidence) -> None:
    """Clean hands raise no suspicion, but can rule out those that other hands raise."""
    examine_passed_plays(run, evidence)
    examine_passed_scores(run, evidence)


def _house_rules(game: AuditedGame, house_rules: list[HouseRule], evidence: Evidence) -> None:
    for rule in house_rules:
        # In so many hands it is a program's habit, and the headline of that names the rotation.
        if "opening" not in rule.settings or len(rule.cleared) < _HANDS_FOR_A_HABIT:
            evidence.suspect(Cause("house-rule", write_settings(rule.settings)), game, rule.cleared)


def _changed_winner(game: AuditedGame, evidence: Evidence) -> None:
    last = game.entries[-1] if game.entries[1:] else None
    if last is None or not last.table_totals or last.table_totals == last.official_totals:
        return
    official, at_table = game.ending.winners, leaders(game.record.rules, last.table_totals)
    if (official and official != at_table) or (not official and last.log.ends):
        names = [listing(map(game.record.name, seats)) for seats in (at_table, official)]
        truth = f"by official totals {names[1]} wins" if official else "officially it is not over"
        example = f"game {game.record.game.id[:8]} goes to {names[0]} as reported, but {truth}"
        if last.official_totals:
            evidence.suspect(Cause("winner-changed"), game, (), example)


def diagnose(files: Collection[Evidence], fit: Diagnosis | None = None) -> list[Diagnosis]:
    """`fit` names other rules that fit, and takes the place of advice on single options."""
    cleared = {(game, key) for game, keys in fit.findings.items() for key in keys} if fit else ()
    # The same players in another file are most likely the same program.
    early_starters = {each.players for each in files if leads_early_from_the_start(each)}
    cases: dict[Cause, list[Suspicion]] = {}
    contradicted: set[Cause] = set()
    for evidence in files:
        for suspicion in _borne_out(evidence, evidence.players in early_starters):
            only_an_option = suspicion.cause.code == "other-rule" and not suspicion.headline
            if only_an_option and all((suspicion.game, k) in cleared for k in suspicion.findings):
                continue
            cases.setdefault(suspicion.cause, []).append(suspicion)
            if suspicion.cause in evidence.contradicted:
                contradicted.add(suspicion.cause)
    for wider, narrower in _COVERS.items():
        for setting in narrower if Cause("other-rule", wider) in cases else ():
            cases[Cause("other-rule", wider)] += cases.pop(Cause("other-rule", setting), [])
    diagnoses = [_diagnosis(cause, case, cause in contradicted) for cause, case in cases.items()]
    kept = [d for d in diagnoses if d.code != "other-rule" or d.hands >= _HANDS_FOR_A_HABIT]
    kept.sort(key=lambda each: -each.hands)
    return [fit, *kept] if fit else kept


def named_bugs(diagnoses: Iterable[Diagnosis]) -> dict[tuple[str, str], str]:
    """The code of the bug behind each finding that has one, by game id and key."""
    return {
        (game, key): diagnosis.code
        for diagnosis in diagnoses
        if diagnosis.code not in _NOT_BUGS
        for game, keys in diagnosis.findings.items()
        for key in keys
    }


def _borne_out(evidence: Evidence, starts_with_early_leads: bool) -> list[Suspicion]:
    refuted = evidence.contradicted | {SCRAMBLED}
    # A moon that was missed is a fact about its own hand, whatever other hands show.
    refuted.discard(MOON_NOT_AWARDED)
    if starts_with_early_leads or not leads_early_often(evidence):
        refuted.add(STAY_BROKEN)
    if not (shift := evidence.deal_fits.shift()):
        refuted.add(DEALS_SHIFTED)
        if evidence.scrambled_hands > evidence.hands_with_seats / 2:
            return [each for each in evidence.suspicions if each.cause == SCRAMBLED]
    standing = [each for each in evidence.suspicions if each.cause not in refuted]
    shifted = Cause(DEALS_SHIFTED.code, _SHIFTS.get(shift or "", ""))
    return _one_cause_each(
        [each._replace(cause=shifted) if each.cause == DEALS_SHIFTED else each for each in standing]
    )


def _one_cause_each(suspicions: list[Suspicion]) -> list[Suspicion]:
    taken: set[tuple[str, str]] = set()
    kept = []
    reach: Counter[Cause] = Counter()
    for each in suspicions:
        reach[each.cause] += len(each.findings) * (each.cause.code != "other-rule")
    for each in sorted(suspicions, key=lambda s: (-reach[s.cause], _ORDER.index(s.cause.code))):
        left = {key: hand for key, hand in each.findings.items() if (each.game, key) not in taken}
        if left or not each.findings:
            taken.update((each.game, key) for key in left)
            kept.append(each._replace(findings=left))
    return kept


def _diagnosis(cause: Cause, case: list[Suspicion], is_contradicted: bool) -> Diagnosis:
    findings: dict[str, list[str]] = {}
    for each in case:
        findings.setdefault(each.game, []).extend(each.findings)
    hands = len({(each.game, hand) for each in case for hand in each.findings.values()})
    rules = _OPTIONS[cause.code].format(cause.detail) if cause.code in _OPTIONS else None
    words = in_words(parse_name(rules).settings) if rules else ""
    message = MESSAGES[cause.code].format(detail=cause.detail, words=words)
    if headline := case[0].headline:
        message = f"{headline}. {message}"
    examples = [each.example for each in case]
    if cause == MOON_NOT_AWARDED:
        if all(examples):
            message += f". Each shooter also took {examples[0]}, which a test by points would miss"
        elif not is_contradicted:
            message += ". No moon is ever awarded, as if the rules had none"
            rules = "moon=none"
    elif any(examples):
        message += ": " + "; ".join(examples[:_EXAMPLES]) + "; ..." * (len(examples) > _EXAMPLES)
    message += f". This explains {count(hands, 'hand')}." if hands else "."
    return Diagnosis(code=cause.code, message=message, hands=hands, findings=findings, rules=rules)
