"""The rulings in force, and what each does to a hand's official score."""

from typing import NamedTuple

from hearts_events.auditing.findings import END_CODES, Finding
from hearts_events.auditing.hand import CheckedHand
from hearts_events.events.decisions import Address, Decision, RulingMade
from hearts_events.game.core.points import value_of
from hearts_events.game.ending import Row, added


class Ruled(NamedTuple):
    points: Row | None
    rulings: tuple[int, ...] = ()
    void: bool = False
    pass_moves_on: bool = True


class Rulings:
    """Applies rulings hand by hand. One that never finds its hand or finding is stale."""

    def __init__(self, decisions: dict[int, Decision]) -> None:
        self._waiting = {seq: d for seq, d in decisions.items() if isinstance(d, RulingMade)}
        self.ruled_keys: set[str] = set()
        self._about: dict[Address | None, list[int]] = {}
        for seq, ruling in self._waiting.items():
            self._about.setdefault(ruling.finding or ruling.hand, []).append(seq)

    @property
    def stale(self) -> set[int]:
        return set(self._waiting)

    def rule_on(self, hand: CheckedHand, points: Row | None, reported: Row | None) -> Ruled:
        ruled = Ruled(points)
        log = hand.log
        if not self._waiting:
            return ruled
        subjects = {log.record.addresses[log.start], *(found.key for found in log.findings)}
        for seq in sorted(seq for each in subjects for seq in self._about.pop(each, ())):
            ruling = self._waiting[seq]
            covered = [found for found in log.findings if ruling.finding in (None, found.key)]
            if ruling.finding is not None and not covered:
                continue
            after = _apply(ruling, hand, covered, ruled, reported)
            if after is not None:
                ruled = after._replace(rulings=(*ruled.rulings, seq))
                self.ruled_keys.update(found.key for found in covered)
                del self._waiting[seq]
        return ruled

    def lets_stand(self, finding: Finding) -> bool:
        """For findings that belong to the game rather than to a hand's score."""
        found = [
            seq
            for seq, ruling in self._waiting.items()
            if ruling.finding == finding.key and ruling.action == "stand"
        ]
        for seq in found:
            del self._waiting[seq]
            self.ruled_keys.add(finding.key)
        return bool(found)


def can_only_stand(finding: Finding) -> bool:
    return finding.code in END_CODES or finding.hand is None


def _apply(
    ruling: RulingMade,
    hand: CheckedHand,
    covered: list[Finding],
    so_far: Ruled,
    reported: Row | None,
) -> Ruled | None:
    rules = hand.log.record.rules
    if ruling.action == "void":
        return so_far._replace(
            points=(0,) * rules.players, void=True, pass_moves_on=ruling.pass_moves_on
        )
    if ruling.action == "adjust":
        if so_far.points is None or len(ruling.adjust or ()) != rules.players:
            return None
        return so_far._replace(points=added(so_far.points, ruling.adjust or ()))
    if ruling.action == "revoke_penalty":
        offender = covered[0].seat if ruling.seat is None and ruling.finding else ruling.seat
        if offender is None or offender >= rules.players:
            return None
        penalty = ruling.penalty
        if penalty is None:
            penalty = value_of(rules.table, rules.table.point_cards & ~hand.deal.dead)
        row = tuple(penalty if seat == offender else ruling.others for seat in range(rules.players))
        return so_far._replace(points=row)
    # What stands is what the table recorded, its score included.
    if reported and any(found.code == "wrong-score" for found in covered):
        return so_far._replace(points=reported)
    return so_far
