"""A long log, cut into passages that are accounted for one at a time, so that memory stays flat."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.building.games import ReadGame
from hearts_events.reading.guessing.fields.account import ReadLog, doubts_of
from hearts_events.reading.guessing.fields.doubt import Doubt
from hearts_events.reading.guessing.fields.timeline import HandLinker, PlayedHand, Timeline
from hearts_events.reading.guessing.fields.weighing import Weight
from hearts_events.reading.profiles.cards import CardCodes
from hearts_events.reading.records.record import RawRecord

RECORDS_IN_A_PASSAGE = 30_000
HANDS_IN_A_PASSAGE = 50  # Fewer could not show what a field is.
_HANDS_IN_THE_OPENING = 10
_HANDS_WEIGHED = 25


@dataclass
class Passage:
    """Some games and parts of games, with their hands and their records.

    What a field means shows best at a log's start and between its hands. So `log` also holds the
    opening of the whole log, and a hand on either side of these.
    """

    games: list[ReadGame | FormatError]
    hands: list[PlayedHand]
    log: ReadLog
    ignored: Sequence[str]

    @cached_property
    def doubts(self) -> list[Doubt]:
        return list(doubts_of(self.log, self.ignored))

    @cached_property
    def weight(self) -> Weight:
        """Of a fair sample of the hands, which is enough to say whether most of them make sense."""
        if len(self.hands) <= _HANDS_WEIGHED:
            return Weight(self.hands)
        chosen = Random(0).sample(range(len(self.hands) - 1), _HANDS_WEIGHED - 1)
        return Weight([self.hands[number] for number in (*sorted(chosen), -1)])


class _Seam(NamedTuple):
    """A place between two hands, and how many of the waiting games and hands come before it."""

    at: int
    games: int
    hands: int


@dataclass
class _Excerpt:
    records: dict[int, RawRecord] = field(default_factory=dict)
    facts: list[Fact] = field(default_factory=list)
    hands: list[PlayedHand] = field(default_factory=list)


class Passages:
    """It is given the records and the facts as they are read, and later the games made of them."""

    def __init__(self, codes: CardCodes, is_text: bool, ignored: Sequence[str]) -> None:
        self._codes, self._is_text, self._ignored = codes, is_text, ignored
        self._start = 0
        self._records: list[RawRecord] = []
        self._facts: list[Fact] = []
        self._games: list[ReadGame | FormatError] = []
        self._hands: list[PlayedHand] = []
        self._opening = self._behind = _Excerpt()

    @property
    def records_read(self) -> int:
        return self._start + len(self._records)

    def add(self, records: list[RawRecord], facts: list[Fact]) -> None:
        self._records += records
        self._facts += facts
        if len(self._records) > limits.LINES:
            place = f"line {self._records[-1].line}: has"
            raise past_limit(place, limits.LINES, "records that can only be read together")

    def of(self, games: Iterable[ReadGame | FormatError]) -> Iterator[Passage]:
        linker, seams = HandLinker(), list[_Seam]()
        for game in games:
            hands = linker.hands_of(game)
            if hands and self._hands and (at := self._between(self._hands[-1], hands[0])):
                seams.append(_Seam(at, len(self._games), len(self._hands)))
            self._games.append(game)
            self._hands += hands
            # It waits for more hands, so that the last passage is never short.
            if (seam := next(filter(self._is_far_enough, seams), None)) and (
                len(self._hands) - seam.hands >= HANDS_IN_A_PASSAGE
            ):
                yield self._passage(seam)
                self._go_on_from(seam, seams)
                seams = []
        yield self._passage(_Seam(self.records_read, len(self._games), len(self._hands)))

    def _is_far_enough(self, seam: _Seam) -> bool:
        return seam.at - self._start >= RECORDS_IN_A_PASSAGE and seam.hands >= HANDS_IN_A_PASSAGE

    def _between(self, last: PlayedHand, hand: PlayedHand) -> int | None:
        """At the hand's first play, or where the JSON value opens that holds it."""
        for at in range(hand.places[0], last.places[-1], -1):
            record = self._records[at - self._start]
            if record.parent is None and record.phase != "closes":
                return at
        return None

    def _passage(self, end: _Seam) -> Passage:
        parts = self._opening, self._behind, self._excerpt(self._start, end.at, 0, end.hands + 1)
        log = ReadLog(
            parts[0].records | parts[1].records | parts[2].records,
            [*parts[0].facts, *parts[1].facts, *parts[2].facts],
            Timeline(list(dict.fromkeys(hand for part in parts for hand in part.hands))),
            self._codes,
            self._is_text,
            range(self._start, end.at),
            self.records_read,
        )
        return Passage(self._games[: end.games], self._hands[: end.hands], log, self._ignored)

    def _excerpt(self, start: int, stop: int, first_hand: int, after_hands: int) -> _Excerpt:
        """Its facts are less those that the builder found out of place."""
        games = (game for game in self._games if isinstance(game, ReadGame))
        left = {(f.at, f.kind) for game in games for hand in game.hands for f in hand.unused}
        facts = self._facts[self._facts_before(start) : self._facts_before(stop)]
        return _Excerpt(
            dict(enumerate(self._records[start - self._start : stop - self._start], start)),
            [fact for fact in facts if (fact.at, fact.kind) not in left] if left else facts,
            self._hands[first_hand:after_hands],
        )

    def _facts_before(self, place: int) -> int:
        return bisect_left(self._facts, place, key=lambda fact: fact.at)

    def _go_on_from(self, seam: _Seam, seams: list[_Seam]) -> None:
        if not self._start:
            end = next(s for s in seams if s.hands >= _HANDS_IN_THE_OPENING or s is seam)
            self._opening = self._excerpt(0, end.at, 0, end.hands + 1)
        last = self._hands[seam.hands - 1]
        # A seam in text may fall among lines that belong together, such as a score for each seat.
        start = max(last.places[0], len(self._opening.records)) if self._is_text else seam.at
        self._behind = self._excerpt(start, seam.at, seam.hands - 1, seam.hands)
        if last.previous and last.previous not in self._opening.hands:
            last.previous.forget_earlier_hands()
        del self._records[: seam.at - self._start], self._facts[: self._facts_before(seam.at)]
        del self._games[: seam.games], self._hands[: seam.hands]
        self._start = seam.at
