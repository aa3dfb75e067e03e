"""The search for rules that fit: the presets, the nearest rules, and the limit to go with them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from itertools import product

from hearts_events.auditing.findings import Finding
from hearts_events.errors import RulesError
from hearts_events.explain.diagnosis.play_slips import cycle_seen
from hearts_events.explain.diagnosis.trials import LIMITS, Misfit, Trials
from hearts_events.explain.house_rules import house_rules_for
from hearts_events.rules.catalogue import Tried, changes, usual_values
from hearts_events.rules.model import Rules
from hearts_events.rules.options import OPTIONS, write_settings
from hearts_events.rules.presets import PRESETS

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
_MOST_WISHES = 4
_STARTS_IF_QUICK = 10
_HANDS_IN_A_LONG_GAME = 100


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


def fitting_presets(trials: Trials) -> list[Rules]:
    """General presets before programs', and the strictest first."""
    fitting = []
    for preset in PRESETS:
        for rules in _candidates(preset, trials.as_read[0].record.rules.players):
            if trials.cannot_beat(rules, findings=1):
                continue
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

    def faults_in_first_game(rules: Rules) -> int:
        game = trials.judge(0, rules)
        return len(game.findings) + sum(entry.hand.impossible for entry in game.folded)

    def keeps(misfits: Iterable[Misfit]) -> bool:
        return not kept or kept <= {(number, found.key) for number, found in misfits}

    best = own
    if len(trials.as_read[0].entries) <= _HANDS_IN_A_LONG_GAME:
        to_beat = faults_in_first_game(own)
        faults = {rules: faults_in_first_game(rules) for rules in _starts(trials, to_beat, quick)}
        better = sorted(
            (rules for rules in faults if faults[rules] < to_beat), key=faults.__getitem__
        )
        best = next((rules for rules in better if keeps(trials.misfits(rules))), own)
    misfits = trials.misfits(best)
    for _ in range(_MOST_REPAIRS):
        for other in _amended(best, _repairs(trials, best, [found for _, found in misfits])):
            if trials.cannot_beat(other, len(misfits)):
                continue
            fewer = trials.misfits(other, most=len(misfits))
            if len(fewer) < len(misfits) and keeps(fewer):
                best, misfits = other, fewer
                break
        else:
            break
    return best


def _starts(trials: Trials, to_beat: int, quick: bool) -> list[Rules]:
    """The presets, with at most one variant, that may leave the first game with fewer faults."""
    seats = trials.as_read[0].record.rules.players
    starts = [
        rules
        for preset in PRESETS
        for rules in _candidates(preset, seats)
        if len(rules.variants) < 2 and not trials.cannot_beat(rules, to_beat, games=1)
    ]
    if quick and len(starts) > _STARTS_IF_QUICK:
        starts.sort(key=lambda rules: (len(trials.first_look(rules).findings), _rank(rules)))
        del starts[_STARTS_IF_QUICK:]
    return sorted(starts, key=_rank)


def _repairs(trials: Trials, rules: Rules, misfits: list[Finding]) -> Iterator[str]:
    codes = {found.code for found in misfits}
    house_rules = (rule for some in trials.house_rules[:5] for rule in some)
    yield from (write_settings(rule.settings) for rule in house_rules)
    if "wrong-pass-direction" in codes and (cycle := cycle_seen(trials.judge(0, rules))):
        yield write_settings({"pass_cycle": cycle})
    wishes = Counter(write_settings(found.legal_if) for found in misfits if found.legal_if)
    yield from (change for change, _ in wishes.most_common(_MOST_WISHES))
    if codes & {"wrong-score", "impossible-score"}:
        yield from changes(Tried.AS_A_VARIANT)
    yield from (write_settings(rule.settings) for rule in house_rules_for(trials.judge(0, rules)))


def with_its_limit(trials: Trials, rules: Rules) -> Rules:
    """The rules as they are to be offered.

    The search leaves each game its own limit, but rules that are named bring theirs. That can fault
    the end of a game, or a safety shoot, so they are amended until it does not.
    """
    expected = trials.findings(rules)

    def surprises(other: Rules) -> list[Finding]:
        found = trials.findings(other, as_given=True)
        return [finding for key, finding in found.items() if key not in expected]

    left = surprises(rules)
    while left:
        wishes = [write_settings(found.legal_if) for found in left if found.legal_if]
        amendments = dict.fromkeys([*_limits(trials), *wishes[:_MOST_WISHES]])
        tried = {other: surprises(other) for other in _amended(rules, amendments)}
        best = min(tried, key=lambda other: len(tried[other]), default=None)
        if best is None or len(tried[best]) >= len(left):
            break
        rules, left = best, tried[best]
    return rules


def _limits(trials: Trials) -> Iterator[str]:
    """The first game's own, then each usual target that somebody reached, and none."""
    own = trials.as_read[0].record.rules
    yield write_settings({limit: getattr(own, limit) for limit in LIMITS})
    rows = (entry.table_totals or () for game in trials.as_read for entry in game.entries)
    highest = max((total for row in rows for total in row), default=0)
    for target in usual_values("target"):
        if target is None or target <= highest:
            yield write_settings(dict.fromkeys(LIMITS) | {"target": target})


def _amended(rules: Rules, amendments: Iterable[str]) -> Iterator[Rules]:
    for change in amendments:
        with suppress(RulesError):
            yield rules.amend(change)
