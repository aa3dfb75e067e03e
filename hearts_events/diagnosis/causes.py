"""From the evidence of many games to a few diagnoses, each said once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from hearts_events.adjudication.adjudicate import Adjudication
from hearts_events.checks.findings import ReportModel
from hearts_events.diagnosis.evidence import Cause, Evidence, Suspicion
from hearts_events.diagnosis.play_slips import SCRAMBLED, examine_plays
from hearts_events.diagnosis.scoring_slips import MOON_NOT_AWARDED, examine_scores
from hearts_events.diagnosis.sheet_slips import examine_sheet
from hearts_events.game.ending import leaders
from hearts_events.wording import count, listing

# A finding goes to the cause that explains most in its file, and on a tie to the earlier here.
MESSAGES = {
    "scrambled-log": "The log is scrambled: each trick's cards are recorded against the wrong "
    "seats. The logger is at fault, and the players are not to blame",
    "aces-low": "The trick winners fit aces low: the program ranks an ace below the two",
    "moon-not-awarded": "Moon not awarded: a seat took every point card and was scored for them",
    "false-moon": "No moon: a moon was scored although other seats took point cards",
    "card-value": "The scores fit {detail}: the queen of spades is given the wrong value",
    "last-trick-unscored": "The last trick is never scored: the shortfall is its points",
    "seats-swapped": "The seats are swapped: {detail}",
    "totals-not-carried": "Totals are not carried: they start from zero in each hand",
    "pass-never-rotates": "The pass never rotates: it is {detail} in every hand",
    "pass-cycle": "The passes follow another cycle, which fits pass_cycle={detail}",
    "pass-column-out-of-step": "{detail} with the rest of the table",
    "same-wrong-sum": "Every row adds up to {detail}: the game had other rules, or was kept "
    "another way",
    "other-rule": "The program plays as if {detail}; if that is meant, add it to --rules",
    "winner-changed": "The reported totals give the game to another player",
    "other-rules-fit": "The rules were only assumed, and {detail} fits with no finding; "
    "if those are the rules, say so with --rules",
}
_ORDER = list(MESSAGES)
_HANDS_FOR_A_HABIT = 5
_EXAMPLES = 3
# Each finding names the smallest change that allows it, and one wider change may allow them all.
_COVERS = {
    "hearts_lead=after_first_trick": ("broken_by=point_card", "heart_instead_of_queen=true"),
    "opening=any_card": ("opening=any_club",),
}


class Diagnosis(ReportModel):
    """One cause. `findings` gives the keys that it explains, by game id."""

    code: str
    message: str
    hands: int
    findings: dict[str, list[str]]


@dataclass
class _Case:
    suspicions: list[Suspicion] = field(default_factory=list)
    contradicted: bool = False


def examine(game: Adjudication, evidence: Evidence) -> None:
    examine_plays(game, evidence)
    examine_scores(game, evidence)
    if game.findings:
        examine_sheet(game, evidence)
        _changed_winner(game, evidence)


def _changed_winner(game: Adjudication, evidence: Evidence) -> None:
    last = game.entries[-1] if game.entries[1:] else None
    if last is None or not last.table_totals or last.table_totals == last.official_totals:
        return
    official, at_table = game.ending.winners, leaders(last.table_totals)
    if (official and official != at_table) or (not official and last.log.ends):
        names = [listing(map(game.record.name, seats)) for seats in (at_table, official)]
        truth = f"by official totals {names[1]} wins" if official else "officially it is not over"
        example = f"game {game.record.game.id[:8]} goes to {names[0]} as reported, but {truth}"
        if last.official_totals:
            evidence.suspect(Cause("winner-changed"), game, (), example)


def diagnose(files: Iterable[Evidence]) -> list[Diagnosis]:
    cases: dict[Cause, _Case] = {}
    for evidence in files:
        for suspicion in _borne_out(evidence):
            case = cases.setdefault(suspicion.cause, _Case())
            case.suspicions.append(suspicion)
            case.contradicted |= suspicion.cause in evidence.contradicted
    for wider, narrower in _COVERS.items():
        for setting in narrower if Cause("other-rule", wider) in cases else ():
            covered = cases.pop(Cause("other-rule", setting), _Case())
            cases[Cause("other-rule", wider)].suspicions += covered.suspicions
    diagnoses = [_diagnosis(cause, case) for cause, case in cases.items()]
    kept = [d for d in diagnoses if d.code != "other-rule" or d.hands >= _HANDS_FOR_A_HABIT]
    return sorted(kept, key=lambda diagnosis: -diagnosis.hands)


def _borne_out(evidence: Evidence) -> list[Suspicion]:
    if evidence.scrambled_hands > evidence.hands_with_seats / 2:
        return [each for each in evidence.suspicions if each.cause == SCRAMBLED]
    taken: set[tuple[str, str]] = set()
    kept = []
    reach: Counter[Cause] = Counter()
    for each in evidence.suspicions:
        reach[each.cause] += len(each.findings) * (each.cause.code != "other-rule")
    for each in sorted(
        evidence.suspicions, key=lambda s: (-reach[s.cause], _ORDER.index(s.cause.code))
    ):
        # A moon that was missed is a fact about its own hand, whatever other hands show.
        refuted = each.cause in evidence.contradicted and each.cause != MOON_NOT_AWARDED
        if refuted or each.cause == SCRAMBLED:
            continue
        left = {key: hand for key, hand in each.findings.items() if (each.game, key) not in taken}
        if left or not each.findings:
            taken.update((each.game, key) for key in left)
            kept.append(each._replace(findings=left))
    return kept


def _diagnosis(cause: Cause, case: _Case) -> Diagnosis:
    findings: dict[str, list[str]] = {}
    for each in case.suspicions:
        findings.setdefault(each.game, []).extend(each.findings)
    hands = len({(each.game, hand) for each in case.suspicions for hand in each.findings.values()})
    message = MESSAGES[cause.code].format(detail=cause.detail)
    examples = [each.example for each in case.suspicions]
    if cause == MOON_NOT_AWARDED:
        if all(examples):
            message += f". Each shooter also took {examples[0]}, which a test by points would miss"
        elif not case.contradicted:
            message += ". No moon is ever awarded, which fits moon=none"
    elif any(examples):
        message += ": " + "; ".join(examples[:_EXAMPLES]) + "; ..." * (len(examples) > _EXAMPLES)
    message += f". This explains {count(hands, 'hand')}." if hands else "."
    return Diagnosis(code=cause.code, message=message, hands=hands, findings=findings)


def other_rules_fit(name: str) -> Diagnosis:
    message = MESSAGES["other-rules-fit"].format(detail=name) + "."
    return Diagnosis(code="other-rules-fit", message=message, hands=0, findings={})
