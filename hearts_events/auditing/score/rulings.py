"""The rulings in force, and what each does to a hand's official score."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hearts_events.auditing.findings import END_CODES, Finding
from hearts_events.auditing.infer.hand import AuditedHand
from hearts_events.events.decisions import (
    Address,
    Decision,
    DecisionWithdrawn,
    GameArchived,
    PlayerSubstituted,
    RulingMade,
)
from hearts_events.game.core.points import value_of
from hearts_events.game.ending import Row, added

# By the finding's key or the hand's address that they name, and then by seq. One that no
# correction has followed is also under "@" and its finding's address.
Rulings = Mapping[Address | None, Mapping[int, RulingMade]]

_KEY = re.compile(r"(?P<code>[a-z-]+):(?P<address>[0-9.]+):(?:(?P<seat>[0-9]{1,9})|-)")
_NO_CORRECTION = (RulingMade, GameArchived, PlayerSubstituted)


class Ruled(NamedTuple):
    """`rulings` are the seqs that took effect, and `keys` the findings that they cover."""

    points: Row | None
    rulings: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()
    penalties: tuple[tuple[int, int], ...] = ()
    void: bool = False
    pass_moves_on: bool = True


def by_subject(decisions: Mapping[int, Decision]) -> Rulings:
    rulings: dict[Address | None, dict[int, RulingMade]] = {}
    amending = {seq: d for seq, d in decisions.items() if not isinstance(d, _NO_CORRECTION)}
    for seq, decision in decisions.items():
        if isinstance(decision, RulingMade) and decision.action != "end":
            rulings.setdefault(decision.finding or decision.hand, {})[seq] = decision
            key = _KEY.fullmatch(decision.finding or "")
            if key and key["code"] not in END_CODES and not _is_amended(seq, amending):
                rulings.setdefault(f"@{key['address']}", {})[seq] = decision
    return rulings


def _is_amended(ruling: int, amending: Mapping[int, Decision]) -> bool:
    """A decision that was both made and withdrawn since the ruling counts as never made."""
    return any(
        seq > ruling and not (isinstance(each, DecisionWithdrawn) and each.seq > ruling)
        for seq, each in amending.items()
    )


def rule_on(
    rulings: Rulings,
    hand: AuditedHand,
    findings: Sequence[Finding],
    points: Row | None,
    reported: Row | None,
) -> Ruled:
    """A ruling keeps its effect if its finding is no longer made, unless a correction is why."""
    ruled, log = Ruled(points), hand.log
    if not rulings:
        return ruled
    subjects = (
        *log.addresses,
        *(found.key for found in (*findings, *hand.withheld)),
        *(f"@{address}" for address in log.record.addresses[log.start : log.stop]),
    )
    relevant = {seq: ruling for each in subjects for seq, ruling in rulings.get(each, {}).items()}
    for seq, ruling in sorted(relevant.items()):
        covered = [ruling.finding] if ruling.finding else [found.key for found in findings]
        if after := _apply(ruling, hand, covered, ruled, reported):
            ruled = after._replace(rulings=(*ruled.rulings, seq), keys=(*ruled.keys, *covered))
    return ruled


def letting_stand(rulings: Rulings, finding: Finding) -> list[int]:
    """The seqs that let stand a finding which belongs to the game, not to a hand's score."""
    return [seq for seq, each in rulings.get(finding.key, {}).items() if each.action == "stand"]


def can_only_stand(finding: Finding) -> bool:
    return finding.code in END_CODES or finding.hand is None


def _apply(
    ruling: RulingMade,
    hand: AuditedHand,
    covered: list[str],
    so_far: Ruled,
    reported: Row | None,
) -> Ruled | None:
    rules = hand.log.record.rules
    if ruling.action == "void":
        return Ruled((0,) * rules.players, void=True, pass_moves_on=ruling.pass_moves_on)
    if ruling.action == "adjust":
        if so_far.points is None or len(ruling.adjust or ()) != rules.players:
            return None
        return so_far._replace(points=added(so_far.points, ruling.adjust or ()))
    if ruling.action == "revoke_penalty":
        key = _KEY.fullmatch(ruling.finding or "")
        named = int(key["seat"]) if key and key["seat"] else None
        offender = named if ruling.seat is None else ruling.seat
        if offender is None or offender >= rules.players:
            return None
        penalty = ruling.penalty
        if penalty is None:
            unscored = 0 if rules.table.kitty else hand.deal.dead
            penalty = value_of(rules.table, rules.table.point_cards & ~unscored)
        # Every offender pays, once: a seat's later penalty replaces its earlier one.
        owed = dict(so_far.penalties) | {offender: penalty}
        row = tuple(owed.get(seat, ruling.others) for seat in range(rules.players))
        return so_far._replace(points=row, penalties=tuple(owed.items()))
    # What stands is what the table recorded, its score included.
    if reported and any(key.startswith("wrong-score:") for key in covered):
        return so_far._replace(points=reported)
    return so_far
