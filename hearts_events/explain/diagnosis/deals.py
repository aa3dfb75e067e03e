"""The first deals of a run, as they were before any pass, packed so that they take little room."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.score.ledger import HandResult
from hearts_events.events.game import Game
from hearts_events.explain.diagnosis.deal_odds import Pack
from hearts_events.game.core.passing import passes_each
from hearts_events.rules.cards import Mask
from hearts_events.rules.model import Rules

MOST_DEALS = 50_000
_BEFORE_THE_CARDS = 2  # A row begins with its game's line and its hand's number.
_DOUBTS_THE_DEAL = ("bad-deal", "bad-pass", "wrong-pass-direction")


class Origin(NamedTuple):
    source: str | None
    players: tuple[str, ...]
    pack: Pack

    @property
    def width(self) -> int:
        return _BEFORE_THE_CARDS + 2 * self.pack.seats


class LoggedDeal(NamedTuple):
    """`dealt` has 0 for a seat that is not shown, and `taken` is all 0 unless play was finished."""

    origin: Origin
    line: int
    hand: int
    dealt: tuple[Mask, ...]
    taken: tuple[Mask, ...]

    def __str__(self) -> str:
        source = self.origin.source
        if source and self.line:
            return f"hand {self.hand} of the game at {source}:{self.line}"
        return f"hand {self.hand} of {source}" if source else f"hand {self.hand}"


@dataclass
class Deals:
    """A row has a deal's `line`, `hand`, `dealt` and `taken`. `room` is how many more are kept."""

    room: int = MOST_DEALS
    runs: list[tuple[Origin, "array[int]"]] = field(default_factory=list)

    def observe(self, game: AuditedGame) -> None:
        logged, rules = game.record.game, game.record.rules
        rows, shows_passes = array("q"), False
        for entry in game.stretches() if self.room else ():
            if not isinstance(entry, HandResult):
                shows_passes = shows_passes or entry.shows_passes
                rows.frombytes(entry.deals(logged.line_of(0) or 0))
                continue
            shows_passes = shows_passes or any(noted.event.cards for noted in entry.log.passes)
            if any(dealt := _as_dealt(rules, entry, shows_passes)):
                haul, is_finished = entry.hand.haul, len(entry.hand.tricks) == rules.hand_size
                taken = haul.cards if haul and is_finished else [0] * rules.players
                rows.extend((logged.line_of(0) or 0, entry.log.number, *dealt, *taken))
        self.add(logged, rules, rows.tobytes())

    def add(self, game: Game, rules: Rules, rows: bytes) -> None:
        pack = Pack(rules.table.deck, rules.players, rules.hand_size)
        self._add(Origin(game.source, game.players, pack), array("q", rows))

    def merge(self, later: "Deals") -> None:
        for origin, rows in later.runs:
            self._add(origin, rows)

    def _add(self, origin: Origin, rows: "array[int]") -> None:
        rows = rows[: self.room * origin.width]
        self.room -= len(rows) // origin.width
        if self.runs and self.runs[-1][0] == origin:
            self.runs[-1][1].extend(rows)
        elif rows:
            self.runs.append((origin, rows))

    def packs(self) -> list[Pack]:
        return list(dict.fromkeys(origin.pack for origin, _ in self.runs))

    def each_dealt(self, pack: Pack) -> Iterator[tuple[Mask, ...]]:
        """The `dealt` of each deal, which is all that most tests need."""
        seats = range(_BEFORE_THE_CARDS, _BEFORE_THE_CARDS + pack.seats)
        return chain.from_iterable(
            zip(*(rows[at :: origin.width] for at in seats), strict=True)
            for origin, rows in self.runs
            if origin.pack == pack
        )

    def dealt_from(self, pack: Pack) -> Iterator[LoggedDeal]:
        for origin, rows in self.runs:
            if origin.pack == pack:
                lines, hands, *cards = (rows[at :: origin.width] for at in range(origin.width))
                dealt = zip(*cards[: pack.seats], strict=True)
                taken = zip(*cards[pack.seats :], strict=True)
                for row in zip(lines, hands, dealt, taken, strict=True):
                    yield LoggedDeal(origin, *row)


def _as_dealt(rules: Rules, entry: HandResult, shows_passes: bool) -> list[Mask]:
    """Only a deal that is logged counts. Plays show the cards after a pass that may be unlogged."""
    hand = entry.hand
    if hand.impossible or any(found.code in _DOUBTS_THE_DEAL for found in entry.findings):
        return []
    held = hand.deal.held
    if hand.deal.after_pass:
        passes = [event for _, _, event in hand.log.passes if event.seat != event.to]
        due = rules.players * passes_each(rules.table, hand.due.scatters)
        is_whole = sum(bool(event.cards) for event in passes) == due
        is_a_hold = shows_passes and not passes and hand.due.direction in ("hold", "any")
        held = hand.known.at_deal.held if hand.deal.all_shown and (is_whole or is_a_hold) else ()
    return [cards if cards.bit_count() == rules.hand_size else 0 for cards in held]
