"""Games audited again under rules other than their own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.correct.corrections import Corrected
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.findings import END_CODES, Finding
from hearts_events.auditing.passes import adjudicate_record, adjudicate_unless
from hearts_events.events.observations import HandDealt
from hearts_events.explain.house_rules import HouseRule, house_rules_for, with_house_rules
from hearts_events.game.ending import Row
from hearts_events.game.possible_scores import can_be_searched, is_possible
from hearts_events.progress import LONG_GAME
from hearts_events.rules.model import Rules, varied
from hearts_events.rules.options import write_settings

LIMITS = ("target", "minutes", "hands")
# Faults under any rules, which therefore say nothing about the rules.
RULE_FREE = (
    "unreadable",
    "duplicate-card",
    "card-not-held",
    "revoke",
    "wrong-total",
    "wrong-winner",
)
_HANDS_IN_A_FIRST_LOOK = 4

Misfit = tuple[int, Finding]


class Trials:
    """A game keeps the limits that its log states, since players choose their own."""

    def __init__(self, as_read: Sequence[AuditedGame]) -> None:
        self.as_read, self._games = as_read, [game.corrected for game in as_read]
        self._latest = list(as_read)  # One set of rules is often asked about twice in a row.
        self._keys = [{found.key for found in game.findings} for game in self.as_read]
        self.house_rules = [house_rules_for(game) for game in self.as_read]
        self._limits = list(map(_stated_limits, self.as_read, self.house_rules))
        self._openings = [_opening(game) for game in self._games[:1]]
        self._rows = [_rows_without_cards(game) for game in self.as_read]
        self.tolerated: set[tuple[int, str]] = set()

    def judge(self, number: int, rules: Rules, as_given: bool = False) -> AuditedGame:
        game = self._under(self._games[number], number, rules, as_given)
        self._latest[number] = self._known(number, game) or adjudicate_record(game)
        return self._latest[number]

    def _known(self, number: int, game: Corrected) -> AuditedGame | None:
        wanted = game.record.rules, game.record.limit_is_assumed
        kept = (self.as_read[number], self._latest[number])
        return next(
            (a for a in kept if (a.record.rules, a.record.limit_is_assumed) == wanted), None
        )

    def cannot_beat(self, rules: Rules, findings: int, games: int | None = None) -> bool:
        """Whether so many rows are impossible under these rules that no audit need be made."""
        if rules.exact_totals or not can_be_searched(rules):
            return False  # Where totals jump, the rows that are taken from them differ.
        rows = (row for some in self._rows[:games] for row in some)
        impossible = (row for row in rows if not is_possible(rules, row))
        return len(list(islice(impossible, findings))) == findings

    def findings(self, rules: Rules, as_given: bool = False) -> dict[tuple[int, str], Finding]:
        """By game number and key. `as_given` finds what `--rules` would, limits included."""
        games = (self.judge(number, rules, as_given) for number in range(len(self._games)))
        return {(n, found.key): found for n, game in enumerate(games) for found in game.findings}

    def first_look(self, rules: Rules) -> AuditedGame:
        """The first game, or its start if it is long."""
        game = self._openings[0] or self._games[0]
        return adjudicate_record(self._under(game, 0, rules, as_given=False))

    def _under(self, game: Corrected, number: int, rules: Rules, as_given: bool) -> Corrected:
        stated = "" if as_given else self._limits[number]
        assumed = () if as_given or stated.startswith("target") else ("target", "minutes")
        rules = (varied(rules, stated) or rules) if stated else rules
        record = replace(game.record, rules=rules, assumed=assumed)
        return game._replace(record=record)

    def misfits(self, rules: Rules, as_given: bool = False, most: float = inf) -> list[Misfit]:
        """It looks no further once it has the `most`. `as_given` tests the limits too."""
        misfits: list[Misfit] = []
        for number in range(len(self._games)):
            if len(misfits) < most:
                some = self._misfits_in(number, rules, as_given, most - len(misfits))
                misfits += ((number, found) for found in some)
        return misfits

    def _misfits_in(self, number: int, rules: Rules, as_given: bool, most: float) -> list[Finding]:
        game = self._under(self._games[number], number, rules, as_given)
        so_far: list[Finding] = []
        is_a_misfit = partial(self._is_a_misfit, number, game.record.rules)

        def is_enough(found: Finding) -> bool:
            so_far.extend(filter(is_a_misfit, [found]))
            return len(so_far) >= most

        # A short game is audited whole, so that a fault of its ending keeps its place among them.
        if len(self.as_read[number].entries) >= LONG_GAME and not self._known(number, game):
            if not (whole := adjudicate_unless(game, is_enough)):
                return so_far
            self._latest[number] = whole
        return list(filter(is_a_misfit, self.judge(number, rules, as_given).findings))

    def first_misfit(self, rules: Rules, as_given: bool = False) -> Finding | None:
        for opening in filter(None, self._openings):
            game = self._under(opening, 0, rules, as_given)
            for found in adjudicate_record(game).findings:
                is_early = (found.hand or 0) < _HANDS_IN_A_FIRST_LOOK
                if is_early and self._is_a_misfit(0, game.record.rules, found):
                    return found
        return next((found for _, found in self.misfits(rules, as_given, most=1)), None)

    def _is_a_misfit(self, number: int, rules: Rules, found: Finding) -> bool:
        telling = found.code not in RULE_FREE or self._made_by_the_rules(number, rules, found)
        return telling and (number, found.key) not in self.tolerated

    def _made_by_the_rules(self, number: int, rules: Rules, found: Finding) -> bool:
        """A card can seem not held because the rules give another deck, or another turn.

        Teams and exact totals change what the totals and the winner should be.
        """
        as_read = self.as_read[number]
        is_new = found.key not in self._keys[number]
        if found.code in ("wrong-total", "wrong-winner"):
            cleared = {each.key for rule in self.house_rules[number] for each in rule.cleared}
            return found.key in cleared or (_totals_differ(rules, as_read) and is_new)
        if found.code != "card-not-held":
            return found.code == "unreadable" and is_new  # A row of teams, without teams.
        if found.card in rules.removed_cards or (found.trick or 0) > rules.hand_size:
            return True
        other_turns = rules.hearts_trump != as_read.record.rules.hearts_trump
        return other_turns and is_new


def _rows_without_cards(game: AuditedGame) -> list[Row]:
    """Those that are impossible as read come first, as they rule most rules out."""
    faulty = {found.hand for found in game.findings if found.code == "impossible-score"}
    entries = [entry for entry in game.folded if entry.log.number in faulty]
    entries += [entry for entry in game.folded if not (entry.findings or entry.log.plays)]
    return [row for entry in entries if (row := whole_row(entry.reported.points))]


def _totals_differ(rules: Rules, game: AuditedGame) -> bool:
    own = game.record.rules
    return (rules.teams, rules.exact_totals) != (own.teams, own.exact_totals)


def _stated_limits(game: AuditedGame, house_rules: list[HouseRule]) -> str:
    record = game.record
    findings = with_house_rules(game.findings, house_rules)
    if any(found.code in END_CODES[:2] and not found.legal_if for found in findings):
        return ""
    names = [] if "target" in record.assumed else list(LIMITS)
    names += ["hands", "ties"] if record.rules.hands else []
    return write_settings({name: getattr(record.rules, name) for name in names})


def _opening(game: Corrected) -> Corrected | None:
    """The start of a long game, which is enough to rule most things out."""
    every = (at for at, event in enumerate(game.record.events) if isinstance(event, HandDealt))
    deals = list(islice(every, 3 * _HANDS_IN_A_FIRST_LOOK))
    if len(deals) < 3 * _HANDS_IN_A_FIRST_LOOK:
        return None
    events = game.record.events[: deals[_HANDS_IN_A_FIRST_LOOK]]
    return game._replace(record=replace(game.record, events=events))
