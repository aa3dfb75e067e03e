"""Rules that fit a log better than those which were assumed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.explain.diagnosis.causes import MESSAGES, Diagnosis
from hearts_events.explain.diagnosis.rule_search import (
    fitting_presets,
    nearest_rules,
    ways_of_scoring,
    with_its_limit,
)
from hearts_events.explain.diagnosis.trials import RULE_FREE, Trials
from hearts_events.progress import tell
from hearts_events.rules.model import Rules
from hearts_events.rules.words import rules_in_words
from hearts_events.wording import count

# The code of the bug behind each finding that has one, by game id and key.
Bugs = Mapping[tuple[str, str], str]

# Rules that clear fewer hands than this, and not the whole log, may only excuse a slip or two.
_HANDS_FOR_A_NEAR_FIT = 3
_MAY_BE_HOUSE_RULES = {"moon-not-awarded", "pass-never-rotates", "pass-cycle"}


@dataclass
class _Fit:
    """What one set of rules makes of the games so far."""

    rules: Rules
    cleared: dict[str, list[str]] = field(default_factory=dict)
    hands: int = 0
    before: int = 0
    left: int = 0
    faults_a_sound_game: bool = False
    hidden_bugs: set[str] = field(default_factory=set)

    def add(self, trials: Trials, bugs: Bugs) -> None:
        for number, game in enumerate(trials.as_read):
            game_id = game.record.game.id
            left = {found.key for found in trials.judge(number, self.rules, as_given=True).findings}
            gone = [found for found in game.findings if found.key not in left]
            self.before += len(game.findings)
            self.left += len(left)
            self.faults_a_sound_game |= bool(left) and not game.findings
            self.hands += len({found.hand for found in gone} - {None})
            for found in gone:
                self.cleared.setdefault(game_id, []).append(found.key)
                if bug := bugs.get((game_id, found.key)):
                    self.hidden_bugs.add(bug)

    def may_serve(self, findings: int) -> bool:
        """A few bugs could be house rules, which is believable only if nothing else is wrong."""
        if self.faults_a_sound_game or self.hidden_bugs - _MAY_BE_HOUSE_RULES:
            return False
        return not self.left or (not self.hidden_bugs and self.left < findings / 2)

    def serves(self) -> bool:
        widely = not self.left or self.hands >= _HANDS_FOR_A_NEAR_FIT
        return bool(self.cleared) and widely and self.may_serve(self.before)


def better_rules(
    sample: Sequence[AuditedGame], games: Iterable[AuditedGame], bugs: Bugs, findings: int, of: int
) -> Diagnosis | None:
    """The sample proposes rules, and all the games, with at most so many findings, test them.

    There are at most `of` games. They are not read if the sample has that many.
    """
    sampled = Trials(sample)
    fits = [_Fit(rules) for rules in _proposals(sampled, bugs)]
    every = [sampled] if len(sample) == of else (Trials([game]) for game in games)
    for number, trials in enumerate(every if fits else (), start=1):
        tell("trying other rules on game", number, of)
        for fit in fits:
            fit.add(trials, bugs)
        if not (fits := [fit for fit in fits if fit.may_serve(findings)]):
            return None
    best = min(filter(_Fit.serves, fits), key=lambda fit: fit.left, default=None)
    return _diagnosis(best) if best else None


def _diagnosis(fit: _Fit) -> Diagnosis:
    code, words = "other-rules-fit", rules_in_words(fit.rules)
    detail = f"these fit with no finding: {words}"
    if fit.left:
        gone = count(sum(map(len, fit.cleared.values())), "finding")
        detail = f"the nearest ones clear {gone} and leave {fit.left:,}: {words}"
    message, rules = MESSAGES[code].format(detail=detail) + ".", fit.rules.name
    return Diagnosis(code=code, message=message, hands=fit.hands, findings=fit.cleared, rules=rules)


def _are_miscounts(trials: Trials) -> bool:
    """Whether the only faults are rows, and no other rules would mend more than half of them."""
    findings = [found for game in trials.as_read for found in game.findings]
    if any(trials.house_rules) or any(f.code != "impossible-score" or f.legal_if for f in findings):
        return False
    ways = ways_of_scoring(trials.as_read[0].record.rules.players)
    return all(trials.cannot_beat(rules, ceil(len(findings) / 2)) for rules in ways)


def _proposals(trials: Trials, bugs: Bugs) -> list[Rules]:
    if _are_miscounts(trials):
        return []
    found = [
        (number, finding, bugs.get((game.record.game.id, finding.key)))
        for number, game in enumerate(trials.as_read)
        for finding in game.findings
    ]
    faults = [f.code in RULE_FREE and f.code != "card-not-held" for _, f, _ in found]
    kept = {(number, f.key) for number, f, bug in found if bug and f.code not in RULE_FREE}
    lasting = sum(fault or bool(bug) for fault, (_, _, bug) in zip(faults, found, strict=True))
    near_fit_is_possible = lasting < len(found) / 2

    def serving(candidates: Iterable[Rules]) -> list[Rules]:
        fits = [_Fit(with_its_limit(trials, rules)) for rules in candidates]
        for fit in fits:
            fit.add(trials, bugs)
        return [fit.rules for fit in fits if fit.may_serve(fit.before)]

    proposals = []
    bugs_seen = {bug for _, _, bug in found if bug}
    if (not any(faults) and bugs_seen <= _MAY_BE_HOUSE_RULES) or (
        near_fit_is_possible and not kept
    ):
        proposals = serving(fitting_presets(trials)[:3] or [nearest_rules(trials, quick=True)])
    if kept and near_fit_is_possible:
        proposals += serving([nearest_rules(trials, kept, quick=True)])
    return proposals
