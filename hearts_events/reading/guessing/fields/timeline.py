"""The plays that a reading found, with all that follows from them at each place in the log."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Haul
from hearts_events.game.ending import Row, added, carried, leaders, winners_after
from hearts_events.game.reducer import Trick
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.reading.building.games import ReadGame
from hearts_events.reading.building.hands import Play
from hearts_events.reading.building.meanings import ReadHand
from hearts_events.reading.building.turns import LoggedTrick
from hearts_events.rules.cards import BIT, Mask, mask_of
from hearts_events.rules.catalogue import SCORES, Tried, alternatives
from hearts_events.rules.model import Rules


@dataclass(eq=False)
class PlayedHand:
    """`previous` is the hand before it in its game. Places count the records before them.

    Most hands of a long log are never asked about, so nothing is worked out until they are.
    """

    game: ReadGame
    read: ReadHand
    previous: "PlayedHand | None"

    def __post_init__(self) -> None:
        self.rules: Rules = self.game.table.rules
        self._totals: list[Row] | None = None

    @cached_property
    def plays(self) -> list[Play]:
        return [play for trick in self.read.tricks for play in trick.plays]

    @cached_property
    def places(self) -> list[int]:
        return sorted([play.fact.at for play in self.plays])

    @cached_property
    def cards(self) -> Mask:
        return mask_of([play.card for play in self.plays if play.ordered])

    @cached_property
    def tricks(self) -> list[Trick]:
        return [trick.as_played(self.rules) for trick in self.read.tricks]

    @cached_property
    def is_undamaged(self) -> bool:
        """Whether the order of its cards is known, and none is repeated or lost from a trick."""
        whole = all(trick.is_whole(self.rules) for trick in self.read.tricks[:-1])
        return whole and self.cards.bit_count() == len(self.plays)

    @property
    def is_ordered(self) -> bool:
        return all(play.ordered for play in self.plays)

    @property
    def is_played_out(self) -> bool:
        return len(self.plays) == self.rules.players * self.rules.hand_size

    @cached_property
    def is_over(self) -> bool:
        """A hand may end with its last scoring card, or leave out its last trick."""
        seats, played = self.rules.players, len(self.plays)
        whole = seats * self.rules.hand_size
        is_scored = 2 * played > whole and not self.rules.table.scoring_cards & ~self.cards
        return played >= whole or (played % seats == 0 and (is_scored or played == whole - seats))

    @cached_property
    def holdings(self) -> list[Mask]:
        """The cards that each seat plays."""
        seats = range(self.rules.players)
        return [mask_of(play.card for play in self.plays if play.seat == seat) for seat in seats]

    @cached_property
    def hauls(self) -> list[Haul]:
        """What the seats have taken before each trick, and at the end."""
        return [haul_of(self.rules, self.tricks[:n]) for n in range(len(self.tricks) + 1)]

    @cached_property
    def points(self) -> list[Row]:
        """What it scores under these rules, and then in other ways; nothing if that is unknown."""
        if not self.is_ordered:
            return []
        # A field holds scores even if the program scores in another way than the rules do.
        others = [rules for _, rules in alternatives(self.rules, Tried.READING_A_LOG, *SCORES)]
        rows = self._scores([self.rules, *others])
        as_awarded = [
            played if logged.winner is None else played._replace(winner=logged.winner)
            for played, logged in zip(self.tricks, self.read.tricks, strict=True)
        ]
        if as_awarded != self.tricks:
            rows.append(score_hand(self.rules, haul_of(self.rules, as_awarded)).points)
        return list(dict.fromkeys(rows))

    def _scores(self, ways: list[Rules]) -> list[Row]:
        haul = haul_of(self.rules, self.tricks)
        return [score_hand(rules, haul).points for rules in ways]

    def reported(self, kind: str) -> list[Row]:
        """The points or the totals that were read for it, if the row is whole."""
        row = self.read.claims.get(kind, (None,))
        return [] if None in row else [tuple(number or 0 for number in row)]

    @property
    def totals_before(self) -> list[Row]:
        return self.previous.totals if self.previous else [(0,) * self.rules.players]

    @property
    def totals(self) -> list[Row]:
        """The totals that may stand after it: as read, and as the points add up."""
        if self._totals is None:
            waiting = [self]  # Not by recursion, as a game may have thousands of hands.
            while waiting[-1].previous and waiting[-1].previous._totals is None:
                waiting.append(waiting[-1].previous)
            for hand in reversed(waiting):
                hand._totals = hand._added_up()
        return self._totals or []

    @property
    def leaders(self) -> Row:
        """The seats with the lowest total after it."""
        return leaders(self.rules, self.totals[0]) if self.totals else ()

    @property
    def ends_the_game(self) -> bool:
        """By the target, which is the one limit that needs no more than the totals."""
        before, after = self.totals_before[:1], self.totals[:1]
        if not (before and after and self.rules.target and self.is_over):
            return False
        is_first = max(before[0]) < self.rules.target or len(leaders(self.rules, before[0])) > 1
        return is_first and bool(winners_after(self.rules, Standing(before[0], 0), after[0]))

    def forget_earlier_hands(self) -> None:
        """Keeps only the likeliest totals after it, so that the hands before it can be freed."""
        waiting = [self]
        while not (known := waiting[-1]._totals or waiting[-1].reported("totals")):
            if (earlier := waiting[-1].previous) is None or earlier._totals == []:
                known = waiting[-1].totals
                break
            waiting.append(earlier)
        for hand in reversed(waiting[:-1]):
            rows = hand.reported("points") or (
                hand._scores([self.rules]) if hand.is_ordered else []
            )
            known = [carried(self.rules, total, row) for total in known[:1] for row in rows]
        self._totals, self.previous = known, None

    def _added_up(self) -> list[Row]:
        rows = [*self.reported("points"), *self.points]
        sums = (
            total
            for row in rows
            for before in self.totals_before[:3]
            for total in (carried(self.rules, before, row), added(before, row))
        )
        return list(dict.fromkeys([*self.reported("totals"), *sums]))


class PlayStep(NamedTuple):
    """One play. `number` is its trick's, from 0, and `gone` the cards played up to and with it."""

    hand: PlayedHand
    number: int
    turn: int
    seat: int | None
    card: Mask
    gone: Mask

    @property
    def trick(self) -> Trick:
        return self.hand.tricks[self.number]

    @property
    def logged(self) -> LoggedTrick:
        return self.hand.read.tricks[self.number]

    @property
    def leader(self) -> int | None:
        return self.trick.plays[0][0]


class LogPlace(NamedTuple):
    """The last play at or before a place in the log, and the next. At either end they are one."""

    behind: PlayStep
    ahead: PlayStep
    has_begun: bool

    @property
    def is_between_hands(self) -> bool:
        return self.behind.hand is not self.ahead.hand or self.behind is self.ahead

    @property
    def can_be_judged(self) -> bool:
        """A damaged hand has its finding already, and proves nothing about other fields."""
        return self.behind.hand.is_undamaged and self.ahead.hand.is_undamaged


class HandLinker:
    """Links each hand to the one before it, as the games and their parts go by."""

    def __init__(self) -> None:
        self._last: PlayedHand | None = None

    def hands_of(self, game: ReadGame | FormatError) -> list[PlayedHand]:
        if isinstance(game, FormatError):
            return []
        hands, previous = [], self._last if game.continues else None
        for read in (hand for hand in game.hands if hand.tricks):
            hands.append(previous := PlayedHand(game, read, previous))
        self._last = previous
        return hands


class Timeline:
    def __init__(self, hands: list[PlayedHand]) -> None:
        self.hands = hands
        self._moments: dict[int, LogPlace] = {}
        self._steps: dict[int, list[PlayStep]] = {}

    @classmethod
    def of(cls, games: Iterable[ReadGame | FormatError]) -> "Timeline":
        linker = HandLinker()
        return cls([hand for game in games for hand in linker.hands_of(game)])

    @property
    def seats(self) -> int:
        return self.hands[0].rules.players

    @cached_property
    def tricks(self) -> int:
        return sum(len(hand.tricks) for hand in self.hands)

    @cached_property
    def scores_read(self) -> set[str]:
        """Points, totals, both or neither."""
        return {kind for hand in self.hands for kind in hand.read.claims}

    @cached_property
    def _places(self) -> list[int]:
        return [at for hand in self.hands for at in hand.places]

    @cached_property
    def _plays_before(self) -> list[int]:
        return list(accumulate((len(hand.places) for hand in self.hands), initial=0))

    def at(self, place: int) -> LogPlace:
        played = bisect_right(self._places, place)
        if played not in self._moments:
            ahead = self._step(min(played, len(self._places) - 1))
            self._moments[played] = LogPlace(self._step(max(0, played - 1)), ahead, played > 0)
        return self._moments[played]

    def _step(self, number: int) -> PlayStep:
        hand = bisect_right(self._plays_before, number) - 1
        if hand not in self._steps:
            self._steps[hand] = list(_steps_of(self.hands[hand]))
        return self._steps[hand][number - self._plays_before[hand]]


def _steps_of(hand: PlayedHand) -> Iterator[PlayStep]:
    gone = 0
    for number, trick in enumerate(hand.read.tricks):
        for turn, play in enumerate(trick.plays):
            gone |= BIT[play.card]
            yield PlayStep(hand, number, turn, play.seat, BIT[play.card], gone)
