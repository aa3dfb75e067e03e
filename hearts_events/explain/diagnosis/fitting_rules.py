"""Rules that fit a log better than those which were assumed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.causes import Diagnosis, other_rules_fit
from hearts_events.explain.diagnosis.inference import (
    fitting_presets,
    nearest_rules,
    ways_of_scoring,
)
from hearts_events.explain.diagnosis.trials import RULE_FREE, Trials
from hearts_events.game.possible_scores import is_possible
from hearts_events.rules.model import Rules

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
            left = {found.key for found in trials.judge(number, self.rules).findings}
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
    sample: Sequence[Game], games: Iterable[Game], bugs: Bugs, findings: int
) -> Diagnosis | None:
    """The sample proposes rules, and all the games, with at most so many findings, test them."""
    fits = [_Fit(rules) for rules in _proposals(Trials(sample), bugs)]
    for game in games if fits else ():
        trials = Trials([game])
        for fit in fits:
            fit.add(trials, bugs)
        if not (fits := [fit for fit in fits if fit.may_serve(findings)]):
            return None
    best = min(filter(_Fit.serves, fits), key=lambda fit: fit.left, default=None)
    return other_rules_fit(best.rules, best.cleared, best.hands, best.left) if best else None


def _are_miscounts(games: Sequence[AuditedGame]) -> bool:
    """Whether the only faults are rows that other rules would not mend either.

    Testing rows alone spares a sheet with a few slips the audit under every preset.
    """
    findings = [found for game in games for found in game.findings]
    if any(found.code != "impossible-score" or found.legal_if for found in findings):
        return False
    entries = sorted((e for game in games for e in game.entries), key=lambda e: not e.findings)
    rows = [row for entry in entries if (row := whole_row(entry.reported.points))]
    for rules in ways_of_scoring(games[0].record.rules.players):
        impossible = (row for row in rows if not is_possible(rules, row))
        if 2 * len(list(islice(impossible, len(findings) // 2 + 1))) < len(findings):
            return False
    return True


def _proposals(trials: Trials, bugs: Bugs) -> list[Rules]:
    if not any(trials.house_rules) and _are_miscounts(trials.as_read):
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
        fits = [_Fit(rules) for rules in candidates]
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
