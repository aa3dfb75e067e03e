"""Which findings of a game that is still being logged can be told, each once."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.events.game import Game
from hearts_events.running.live.abridging import begins_alike

_Findings = dict[tuple[object, ...], Finding]


class Found(NamedTuple):
    """`game` counts the log's games from 1. A game's id is not known until it is over."""

    game: int
    finding: Finding


class Withdrawn(Found):
    """A finding that was told, and that later lines have explained otherwise."""


class OpenGame:
    def __init__(self, number: int) -> None:
        self._number = number
        self._told: _Findings = {}
        self.audited: AuditedGame | None = None
        self._settled: AuditedGame | None = None  # Of a start that new lines do not change.

    def has_news(self, game: Game) -> bool:
        standing = self._standing(game)
        return bool(self._told.keys() - standing.keys() or self._untold(standing, is_over=False))

    def news(self, game: Game, is_over: bool) -> Iterator[Found]:
        if is_over:  # A report is made of this audit, so it must be of this very game.
            self.audited = adjudicate(game)
        standing = self._standing(game)
        yield from self.withdrawals(standing)
        for key, finding in self._untold(standing, is_over).items():
            self._told[key] = finding
            yield Found(self._number, finding)

    def withdrawals(self, standing: Container[object] = ()) -> Iterator[Withdrawn]:
        for key in [key for key in self._told if key not in standing]:
            yield Withdrawn(self._number, self._told.pop(key))

    def _standing(self, game: Game) -> _Findings:
        if self.audited is None or self.audited.record.game is not game:
            self.audited = adjudicate(game, self._start_of(game))
        # A seq can move when a hand is read again with more of its lines, but a line cannot.
        return {(f.code, f.hand, f.seat, f.line, f.card): f for f in self.audited.findings}

    def _untold(self, standing: _Findings, is_over: bool) -> _Findings:
        assert self.audited
        game, entries = self.audited.record.game, self.audited.entries
        last = entries[-1] if entries else None
        new = ((key, found) for key, found in standing.items() if key not in self._told)
        return {key: found for key, found in new if is_over or _is_ripe(found, game, last)}

    def _start_of(self, game: Game) -> AuditedGame | None:
        """An audit to go on from. A line can change an event, as when it adds a hand to a deal."""
        if self.audited is None or begins_alike(self.audited.record.game, game):
            return self.audited
        if len(self.audited.entries) < 2:
            return None
        start = game.as_of(min(self.audited.entries[-2].log.start, len(game.events) - 1))
        is_kept = self._settled and begins_alike(self._settled.record.game, start)
        self._settled = adjudicate(start, self._settled if is_kept else None)
        return self._settled


def _is_ripe(finding: Finding, game: Game, last: HandResult | None) -> bool:
    """Until a hand is over, its next line may yet show that the record is at fault."""
    if finding.code == "unreadable":  # In other formats, a record can go on in the next line.
        return game.format == "events" or finding.seq < len(game.events) - 1
    if last is None:
        return True
    log = last.log
    if finding.hand != log.number or log.ends:
        return True
    has_its_score = whole_row(last.reported.points) is not None
    if finding.code.endswith(("-score", "-total")):
        return has_its_score
    # Different cards are counted, as with a line doubled the last is still to come.
    is_played_out = len({card for _, card in log.plays}) >= log.whole
    return has_its_score or is_played_out or bool(log.claim)
