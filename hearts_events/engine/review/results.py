"""A review as programs and pages get it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from hearts_events.errors import RefusedError
from hearts_events.events.decisions import Address
from hearts_events.wording import unknown

Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder", "ungraded"]
# The least loss of each grade in a hand of 26 points, worst first.
FAULTS: dict[Grade, float] = {"blunder": 6, "mistake": 3, "inaccuracy": 1.5}
EFFORTS = {"quick": 0.3, "normal": 0.75, "deep": 8.0}
LEVELS = ("easy", "medium", "hard")
ESTIMATES = "These are estimates, from playing each choice out against computer opponents."
# Raise it whenever a grade could come out differently, and cached reviews are made afresh.
ENGINE_VERSION = 6


class Theme(NamedTuple):
    name: str
    advice: str


# The idea that a marked move missed, by the code in its `theme`.
THEMES = {
    "duck": Theme("Ducking", "Stay under the winning card when the trick may cost you points."),
    "unload": Theme("Unloading", "Get rid of the queen and your high cards while it is safe."),
    "guard": Theme("Keeping a guard", "Keep low spades to play under the queen, or beside her."),
    "flush": Theme("Flushing out the queen", "With only low spades, lead them until she falls."),
    "queen": Theme("Avoiding the queen", "Do not win a trick that the queen may fall on."),
    "lead": Theme("Leading safely", "Lead a card that somebody else will have to beat."),
    "exit": Theme("Keeping an exit", "Keep a low card with which to give up the lead."),
    "void": Theme("Making a void", "Empty a suit, so that you can discard when it is led."),
    "stopper": Theme("Keeping a stopper", "Keep a high card while an opponent may shoot the moon."),
    "stop_moon": Theme("Stopping a moon", "Take a few points, or give them to a second player."),
    "shoot": Theme("Going for the moon", "When your cards can take every point, play for it."),
    "give_up_moon": Theme("Giving up a moon", "A moon that fails is costly, so get out in time."),
    "bonus": Theme("Winning the jack", "Play to win a card that takes points off your score."),
    "score": Theme("Playing to the score", "Look at the totals to see who should get the points."),
    "pass": Theme("Passing", "Pass the cards that would win you tricks with points in them."),
    "general": Theme("Other points", "Compare what each choice takes over the rest of the hand."),
}


class _Result(BaseModel):
    model_config = ConfigDict(frozen=True)


class Option(_Result):
    """`points` is the side's expected score for the hand, less the average of the other sides.

    `win` is the side's chance to win the game, if the totals tell, and `moon` the seat's to shoot.
    `cost` is what the option loses against the best, in points, with the game's score counted.
    """

    cards: list[str]
    points: float
    cost: float
    win: float | None
    moon: float


class AdvisedOption(Option):
    reason: str


class Advice(_Result):
    """The options in one position, best first. A position from memory has no `player`."""

    kind: Literal["play", "pass"]
    player: str | None
    trick: int | None
    options: list[AdvisedOption]
    assumed: list[str]


class Move(_Result):
    """`loss` is the cost of the choice, and `margin` its 95% sampling error.

    A move whose grade is in `FAULTS` has a `theme`, which is a key of `THEMES`.
    """

    seq: int
    address: Address
    hand: int
    trick: int | None
    seat: int
    kind: Literal["play", "pass"]
    cards: list[str]
    best: list[str] | None = None
    loss: float | None = None
    margin: float | None = None
    grade: Grade = "ungraded"
    reason: str | None = None
    theme: str | None = None
    options: list[Option] = []


class SeatSummary(_Result):
    """`hands` counts those in which a move of the seat was graded."""

    seat: int
    hands: int
    loss_per_hand: float | None
    inaccuracies: int
    mistakes: int
    blunders: int


class GameReview(_Result):
    id: str
    players: list[str]
    moves: list[Move]
    seats: list[SeatSummary]


def summary_of(moves: Sequence[Move], seat: int) -> SeatSummary:
    graded = [move for move in moves if move.seat == seat and move.loss is not None]
    hands, grades = len({move.hand for move in graded}), [move.grade for move in graded]
    lost = sum(move.loss or 0 for move in graded)
    return SeatSummary(
        seat=seat,
        hands=hands,
        loss_per_hand=round(lost / hands, 2) if hands else None,
        inaccuracies=grades.count("inaccuracy"),
        mistakes=grades.count("mistake"),
        blunders=grades.count("blunder"),
    )


def costliest(moves: Iterable[Move], most: int = 3) -> list[Move]:
    faults = (move for move in moves if move.grade in FAULTS)
    return sorted(faults, key=lambda move: -(move.loss or 0))[:most]


def level_named(name: str) -> str:
    if name not in LEVELS:
        raise RefusedError(unknown("level", name, LEVELS))
    return name
