"""Which rules a log fits: the presets, and for each option the values that nothing rules out."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from hearts_events.auditing.findings import Finding, ReportModel
from hearts_events.auditing.passes import adjudicate
from hearts_events.errors import HeartsError
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.play_slips import cycle_seen
from hearts_events.explain.diagnosis.rule_search import (
    fitting_presets,
    nearest_rules,
    with_its_limit,
)
from hearts_events.explain.diagnosis.trials import LIMITS, Trials
from hearts_events.progress import counted
from hearts_events.rules.catalogue import Tried, changes, usual_values
from hearts_events.rules.model import Rules, varied
from hearts_events.rules.options import OPTIONS, write_settings
from hearts_events.wording import listing


class RuledOut(ReportModel):
    value: Any
    finding: Finding


class Inference(ReportModel):
    """`best` is the first preset, or the nearest rules; `unexplained` is what even they leave.

    Each names the limit that it fits with, where that is not its own.
    """

    games: int
    more_games: bool = False
    presets: list[str]
    best: str
    options: dict[str, list[Any]]
    ruled_out: dict[str, list[RuledOut]]
    untested: list[str]
    unexplained: int


def infer(games: Sequence[Game]) -> Inference:
    sizes = sorted({len(game.players) for game in games})
    if len(sizes) != 1:
        raise HeartsError(f"these are games of {listing(sizes)} players; infer from one size")
    trials = Trials([adjudicate(game) for game in games])
    presets = fitting_presets(trials)
    bases = presets or [nearest_rules(trials)]
    offered = [with_its_limit(trials, rules) for rules in bases]
    fitting = [
        rules for rules in offered if presets and not trials.first_misfit(rules, as_given=True)
    ]
    best = (fitting or offered)[0]
    left = [] if presets else trials.misfits(bases[0])
    trials.tolerated = {(number, found.key) for number, found in left}

    options, ruled_out = {}, {}
    for name in counted("rule", OPTIONS):
        options[name], ruled_out[name] = _test_option(trials, bases, name)
    return Inference(
        games=len(games),
        presets=[rules.name for rules in fitting],
        best=best.name,
        options=options,
        ruled_out={name: values for name, values in ruled_out.items() if values},
        untested=[name for name in OPTIONS if len(options[name]) > 1 and not ruled_out[name]],
        unexplained=len(trials.findings(best, as_given=True)),
    )


def _values(trials: Trials, bases: list[Rules], name: str) -> list[Any]:
    known = [*bases, *(game.record.rules for game in trials.as_read)]
    values = [rules.options()[name] for rules in known]
    if name == "pass_cycle":
        values += [list(cycle) for game in trials.as_read[:20] if (cycle := cycle_seen(game))]
    if name == "card_points":
        spot = Rules.parse("standard+spot").card_points
        usual = [*changes(Tried.AS_CARD_VALUES), write_settings(dict(spot))]
        values += [other.options()[name] for c in usual if (other := varied(bases[0], c))]
    values += [*OPTIONS[name].choices, *usual_values(name)]
    return [value for place, value in enumerate(values) if value not in values[:place]]


def _test_option(trials: Trials, bases: list[Rules], name: str) -> tuple[list[Any], list[RuledOut]]:
    allowed, ruled_out = [], []
    for value in _values(trials, bases, name):
        if name not in LIMITS and any(rules.options()[name] == value for rules in bases):
            allowed.append(value)
            continue
        proof = None
        for rules in _with_value(trials, bases, name, value):
            against = _against(trials, rules, name)
            if against is None:
                allowed.append(value)
                break
            proof = proof or against
        else:
            ruled_out += [RuledOut(value=value, finding=proof)] if proof else []
    return allowed, ruled_out


def _with_value(trials: Trials, bases: list[Rules], name: str, value: Any) -> Iterator[Rules]:
    """Each fitting set of rules with this one value; a limit is also tried as the only one."""
    change = write_settings({name: value})
    own = trials.as_read[0].record.rules
    others = [""]
    if name in LIMITS:
        kept = {limit: getattr(own, limit) for limit in (*LIMITS, "ties")}
        others = [write_settings(kept), write_settings(dict.fromkeys(LIMITS)), ""]
    tried = (varied(rules, f"{other},{change}") for rules, other in product(bases, others))
    return filter(None, dict.fromkeys(tried))


def _against(trials: Trials, rules: Rules, name: str) -> Finding | None:
    misfit = trials.first_misfit(rules, as_given=name in LIMITS)
    # One option can hide behind another: a freed queen forces a lead that was a heart's.
    if misfit and misfit.legal_if == {"heart_instead_of_queen": True} and name == "queen_lead":
        eased = varied(rules, "heart_instead_of_queen=true")
        return misfit if eased is None or trials.first_misfit(eased) else None
    return misfit
