"""What an append did to a game."""

from dataclasses import dataclass

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.report.report import GameReport
from hearts_events.explain.explaining import explained_report


class _Report:
    """A field that takes a report, or an audit whose report is made only if it is asked for."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, change: "Change | None", owner: type) -> GameReport:
        if change is None:
            raise AttributeError(self._name)  # How a dataclass learns that there is no default.
        given: GameReport | AuditedGame = vars(change)[self._name]
        if not isinstance(given, AuditedGame):
            return given
        if (made := f"{self._name}_report") not in vars(change):
            vars(change)[made] = explained_report(given)
        report: GameReport = vars(change)[made]
        return report

    def __set__(self, change: "Change", given: GameReport | AuditedGame) -> None:
        vars(change)[self._name] = given


@dataclass(frozen=True)
class Change:
    """What an append did, or would do. `seq` is that of its first event."""

    seq: int
    before: _Report = _Report()
    after: _Report = _Report()

    @property
    def findings(self) -> list[Finding]:
        """Those that the append brought to light."""
        known = {found.key for found in vars(self)["before"].findings}
        return [found for found in vars(self)["after"].findings if found.key not in known]
