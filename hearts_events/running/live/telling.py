"""Which findings of a game that is still being logged can be told, each once."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.cut.logged_scores import whole_row
from hearts_events.auditing.findings import Finding
from hearts_events.auditing.passes import adjudicate
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.events.game import Game


class Found(NamedTuple):
    """`game` counts the log's games from 1. A game's id is not known until it is over."""

    game: int
    finding: Finding


class Withdrawn(Found):
    """A finding that was told, and that later lines have explained otherwise."""


class OpenGame:
    def __init__(self, number: int) -> None:
        self._number = number
        self._told: dict[tuple[object, ...], Finding] = {}
        self.audited: AuditedGame | None = None

    def news(self, game: Game, is_over: bool) -> Iterator[Found]:
        self.audited = adjudicate(game, None if is_over else self._start_of(game))
        last = self.audited.entries[-1] if self.audited.entries else None
        # A seq can move when a hand is read again with more of its lines, but a line cannot.
        standing = {(f.code, f.hand, f.seat, f.line, f.card): f for f in self.audited.findings}
        yield from self.withdrawals(standing)
        for key, finding in standing.items():
            if key not in self._told and (is_over or _is_ripe(finding, game, last)):
                self._told[key] = finding
                yield Found(self._number, finding)

    def withdrawals(self, standing: Container[object] = ()) -> Iterator[Withdrawn]:
        for key in [key for key in self._told if key not in standing]:
            yield Withdrawn(self._number, self._told.pop(key))

    def _start_of(self, game: Game) -> AuditedGame | None:
        """The last audit, if the game has only grown since."""
        old = self.audited.record.game if self.audited else None
        if old is None or old.events[1:] != game.events[1 : len(old.events)]:
            return None
        return self.audited if old.start.model_copy(update={"id": game.id}) == game.start else None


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
