"""Which rules a log fits: the presets, and for each option the values that nothing rules out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import product
from typing import Any

from hearts_events.auditing.findings import Finding, ReportModel
from hearts_events.errors import HeartsError, RulesError
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.play_slips import cycle_seen
from hearts_events.explain.diagnosis.trials import LIMITS, RULE_FREE, Misfit, Trials
from hearts_events.explain.house_rules import house_rules_for
from hearts_events.rules.catalogue import Tried, changes, usual_values
from hearts_events.rules.model import Rules, varied
from hearts_events.rules.options import OPTIONS, write_settings
from hearts_events.rules.presets import PRESETS
from hearts_events.wording import listing

_VARIANT_SETS = sorted(
    (
        "".join(some)
        for some in product(*[("", f"+{v}") for v in ("jd", "spot", "sun", "always-pass")])
    ),
    key=lambda variants: variants.count("+"),
)
# In each of these, the earlier choices allow fewer plays.
_PLAY_OPTIONS = (
    "opening",
    "points_on_first_trick",
    "hearts_lead",
    "queen_lead",
    "heart_instead_of_queen",
    "broken_by",
)
_MOST_REPAIRS = 8
_STARTS_IF_QUICK = 10


class RuledOut(ReportModel):
    value: Any
    finding: Finding


class Inference(ReportModel):
    """`best` is the first preset, or the nearest rules; `unexplained` is what even they leave."""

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
    trials = Trials(games)
    presets = fitting_presets(trials)
    bases = presets or [nearest_rules(trials)]
    left = [] if presets else list(trials.misfits(bases[0]))
    trials.tolerated = {(number, found.key) for number, found in left}

    options, ruled_out = {}, {}
    for name in OPTIONS:
        options[name], ruled_out[name] = _test_option(trials, bases, name)
    faults = {
        (number, found.key)
        for number in range(len(games))
        for found in trials.judge(number, bases[0]).findings
        if found.code in RULE_FREE
    }
    return Inference(
        games=len(games),
        presets=[rules.name for rules in presets],
        best=bases[0].name,
        options=options,
        ruled_out={name: values for name, values in ruled_out.items() if values},
        untested=[name for name in OPTIONS if len(options[name]) > 1 and not ruled_out[name]],
        unexplained=len(trials.tolerated | faults),
    )


def _candidates(preset: str, seats: int) -> Iterator[Rules]:
    """The preset for this table, then with more and more variants."""
    for variants in _VARIANT_SETS:
        seating = ",players=2" if preset == "fit2102" and seats == 2 else ""
        try:
            rules = Rules.parse(preset + variants + seating)
        except RulesError:
            continue
        if rules.players == seats:
            yield rules


def ways_of_scoring(seats: int) -> list[Rules]:
    """One of the presets and variants for each set of rows that they allow."""
    ways = {
        (rules.card_points, rules.moon, rules.sun_points, rules.table.dead_count): rules
        for preset in PRESETS
        for rules in _candidates(preset, seats)
    }
    return list(ways.values())


def _seats(trials: Trials) -> int:
    return trials.as_read[0].record.rules.players


def fitting_presets(trials: Trials) -> list[Rules]:
    """General presets before programs', and the strictest first."""
    fitting = []
    for preset in PRESETS:
        for rules in _candidates(preset, _seats(trials)):
            misfit = trials.first_misfit(rules)
            if misfit is None:
                fitting.append(rules)
            # No variant makes an illegal card legal.
            if misfit is None or (misfit.card and misfit.code != "card-not-held"):
                break
    return sorted(fitting, key=_rank)


def _rank(rules: Rules) -> tuple[bool, int, int]:
    latitude = sum(OPTIONS[name].choices.index(getattr(rules, name)) for name in _PLAY_OPTIONS)
    latitude += rules.pass_cycle == ("any",)
    return PRESETS[rules.preset].of_a_program, len(rules.variants), latitude


def nearest_rules(
    trials: Trials, kept: Set[tuple[int, str]] = frozenset(), quick: bool = False
) -> Rules:
    """The preset with the fewest findings, amended for as long as that clears more of them.

    Rules are passed over if they clear a finding in `kept`, given by game number and key.
    `quick` tries on the whole game only the presets that do best in its first hands.
    """
    own = trials.as_read[0].record.rules
    starts = [
        rules for p in PRESETS for rules in _candidates(p, own.players) if len(rules.variants) < 2
    ]

    if quick:
        starts.sort(key=lambda rules: (len(trials.first_look(rules).findings), _rank(rules)))
        del starts[_STARTS_IF_QUICK:]

    def faults_in_first_game(rules: Rules) -> int:
        game = trials.judge(0, rules)
        return len(game.findings) + sum(entry.hand.impossible for entry in game.entries)

    def keeps(misfits: Iterable[Misfit]) -> bool:
        return not kept or kept <= {(number, found.key) for number, found in misfits}

    long_game = len(trials.as_read[0].entries) > 100
    ranked = (
        [] if long_game else sorted([own, *sorted(starts, key=_rank)], key=faults_in_first_game)
    )
    best = next((rules for rules in ranked if keeps(trials.misfits(rules))), own)
    misfits = list(trials.misfits(best))
    for _ in range(_MOST_REPAIRS):
        for change in _repairs(trials, best, [found for _, found in misfits]):
            try:
                other = best.amend(change)
            except RulesError:
                continue
            if len(fewer := list(trials.misfits(other))) < len(misfits) and keeps(fewer):
                best, misfits = other, fewer
                break
        else:
            break
    return best


def _repairs(trials: Trials, rules: Rules, misfits: list[Finding]) -> Iterator[str]:
    codes = {found.code for found in misfits}
    house_rules = (rule for some in trials.house_rules[:5] for rule in some)
    yield from (write_settings(rule.settings) for rule in house_rules)
    if "wrong-pass-direction" in codes and (cycle := cycle_seen(trials.judge(0, rules))):
        yield write_settings({"pass_cycle": cycle})
    wishes = Counter(write_settings(found.legal_if) for found in misfits if found.legal_if)
    yield from (change for change, _ in wishes.most_common(4))
    if codes & {"wrong-score", "impossible-score"}:
        yield from changes(Tried.AS_A_VARIANT)
    yield from (write_settings(rule.settings) for rule in house_rules_for(trials.judge(0, rules)))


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
    tried: dict[Rules, None] = {}
    for rules, other in product(bases, others):
        if candidate := varied(rules, f"{other},{change}"):
            tried[candidate] = None
    yield from tried


def _against(trials: Trials, rules: Rules, name: str) -> Finding | None:
    misfit = trials.first_misfit(rules, as_given=name in LIMITS)
    # One option can hide behind another: a freed queen forces a lead that was a heart's.
    if misfit and misfit.legal_if == {"heart_instead_of_queen": True} and name == "queen_lead":
        eased = varied(rules, "heart_instead_of_queen=true")
        return misfit if eased is None or trials.first_misfit(eased) else None
    return misfit
