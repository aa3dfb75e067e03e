"""The plays that a reading found, with all that follows from them at each place in the log."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.game.core.ending import Standing
from hearts_events.game.core.points import Haul
from hearts_events.game.ending import Row, added, carried, leaders, winners_after
from hearts_events.game.reducer import Trick
from hearts_events.game.scoring import haul_of, score_hand
from hearts_events.reading.building.games import ReadGame
from hearts_events.reading.building.meanings import ReadHand
from hearts_events.reading.building.turns import LoggedTrick
from hearts_events.rules.cards import BIT, Mask, mask_of
from hearts_events.rules.catalogue import SCORES, Tried, alternatives
from hearts_events.rules.model import Rules


@dataclass(eq=False)
class PlayedHand:
    """`previous` is the hand before it in its game. Places count the records before them."""

    game: ReadGame
    read: ReadHand
    previous: "PlayedHand | None"

    def __post_init__(self) -> None:
        self.rules: Rules = self.game.table.rules
        self.plays = [play for trick in self.read.tricks for play in trick.plays]
        self.places = sorted(play.fact.at for play in self.plays)
        self.cards = mask_of(play.card for play in self.plays if play.ordered)
        self.tricks = [trick.as_played(self.rules) for trick in self.read.tricks]
        self._totals: list[Row] | None = None

    @cached_property
    def is_undamaged(self) -> bool:
        """Whether the order of its cards is known, and none is repeated or lost from a trick."""
        whole = all(trick.is_whole(self.rules) for trick in self.read.tricks[:-1])
        return whole and self.cards.bit_count() == len(self.plays)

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
        if not all(play.ordered for play in self.plays):
            return []
        haul = haul_of(self.rules, self.tricks)
        # A field holds scores even if the program scores in another way than the rules do.
        others = [rules for _, rules in alternatives(self.rules, Tried.READING_A_LOG, *SCORES)]
        rows = [score_hand(each, haul).points for each in (self.rules, *others)]
        as_awarded = [
            played if logged.winner is None else played._replace(winner=logged.winner)
            for played, logged in zip(self.tricks, self.read.tricks, strict=True)
        ]
        if as_awarded != self.tricks:
            rows.append(score_hand(self.rules, haul_of(self.rules, as_awarded)).points)
        return list(dict.fromkeys(rows))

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


class Timeline:
    def __init__(self, games: Iterable[ReadGame | FormatError]) -> None:
        self.hands: list[PlayedHand] = []
        for game in (game for game in games if isinstance(game, ReadGame)):
            previous = None
            for read in (hand for hand in game.hands if hand.tricks):
                self.hands.append(previous := PlayedHand(game, read, previous))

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
    def _moments(self) -> list[LogPlace]:
        steps = []
        for hand in self.hands:
            gone = 0
            for number, trick in enumerate(hand.read.tricks):
                for turn, play in enumerate(trick.plays):
                    gone |= BIT[play.card]
                    steps.append(PlayStep(hand, number, turn, play.seat, BIT[play.card], gone))
        later = map(LogPlace, steps, [*steps[1:], steps[-1]], [True] * len(steps))
        return [LogPlace(steps[0], steps[0], False), *later]

    def at(self, place: int) -> LogPlace:
        return self._moments[bisect_right(self._places, place)]
