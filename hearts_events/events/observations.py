"""Observations: what was dealt, passed, played and reported, never whether it was legal."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue

from hearts_events import limits
from hearts_events.events.fields import BaseEvent, CardField, Cards, Name, Points, Seat, lower_case

FORMAT = 1
RulesOrigin = Literal["log", "format", "user", "assumed"]
Unread = Literal["deal", "pass", "play", "trick_winner", "score", "winner", "end"]


class GameStarted(BaseEvent):
    """Begins a game. The fields after `id` are filled in when a game is first read."""

    type: Literal["game_started"] = "game_started"
    format: Annotated[Literal[1], BeforeValidator(lambda n: 1 if n == "1" else n)] = 1
    players: tuple[Name, ...] = Field(min_length=2, max_length=limits.PLAYERS)
    rules: str | dict[str, JsonValue] | None = None
    title: str | None = None
    played_on: date | None = None
    id: str | None = Field(default=None, coerce_numbers_to_str=True)
    rules_origin: RulesOrigin | None = None
    assumed: tuple[str, ...] = ()
    source_format: str | None = None
    logs_passes: bool = False
    unread: tuple[Unread, ...] = ()


class HandDealt(BaseEvent):
    """Begins a hand. A hidden hand is null; `hands` is absent if no deal was logged."""

    type: Literal["hand_dealt"] = "hand_dealt"
    hands: tuple[Cards | None, ...] | None = Field(default=None, max_length=100)
    dead: Cards | None = None
    after_pass: bool = False


class CardsPassed(BaseEvent):
    """One seat's pass; `cards` is null if hidden. A pass to oneself records a hold."""

    type: Literal["cards_passed"] = "cards_passed"
    seat: Seat
    to: Seat
    cards: Cards | None = None


class CardPlayed(BaseEvent):
    """One card. Without `seat`, it was played by the seat whose turn it was."""

    type: Literal["card_played"] = "card_played"
    seat: Seat | None = None
    card: CardField


class CardExposed(BaseEvent):
    """A card shown to the table before play."""

    type: Literal["card_exposed"] = "card_exposed"
    seat: Seat
    card: CardField


class RestClaimed(BaseEvent):
    """Ends the hand and gives the seat the remaining tricks."""

    type: Literal["rest_claimed"] = "rest_claimed"
    seat: Seat


class MoonChosen(BaseEvent):
    """How the shooter takes a moon, where the rules give a choice."""

    type: Literal["moon_chosen"] = "moon_chosen"
    choice: Annotated[Literal["add", "subtract"], BeforeValidator(lower_case)]


class TimeExpired(BaseEvent):
    """The clock of a timed game ran out."""

    type: Literal["time_expired"] = "time_expired"


class TrickReported(BaseEvent):
    """Who the log says won the trick just played."""

    type: Literal["trick_reported"] = "trick_reported"
    winner: Seat


class ScoreReported(BaseEvent):
    """This hand's penalty points, the totals so far, or both: a number or null a seat.

    Where the rules have teams, a row may have a number a team instead.
    """

    type: Literal["score_reported"] = "score_reported"
    points: tuple[Points | None, ...] | None = None
    totals: tuple[Points | None, ...] | None = None


class EndReported(BaseEvent):
    """The log says that the game is over."""

    type: Literal["end_reported"] = "end_reported"
    winners: tuple[Seat, ...] | None = None


class LineUnreadable(BaseEvent):
    """A gap in the record, which can be corrected like any event."""

    type: Literal["line_unreadable"] = "line_unreadable"
    text: str
    why: str


Observation = (
    GameStarted
    | HandDealt
    | CardsPassed
    | CardPlayed
    | CardExposed
    | RestClaimed
    | MoonChosen
    | TimeExpired
    | TrickReported
    | ScoreReported
    | EndReported
    | LineUnreadable
)


def misfit(event: BaseEvent, seats: int, sides: int | None = None) -> str | None:
    """Why the event cannot belong to a table of so many seats and teams, if it cannot."""
    named: tuple[int | None, ...] = ()
    if isinstance(event, CardsPassed):
        named = (event.seat, event.to)
    elif isinstance(event, (CardPlayed, CardExposed, RestClaimed)):
        named = (event.seat,)
    elif isinstance(event, TrickReported):
        named = (event.winner,)
    elif isinstance(event, EndReported):
        named = event.winners or ()
    elif isinstance(event, ScoreReported):
        for row in (event.points, event.totals):
            if row is not None and len(row) not in (seats, sides):
                return f"{len(row)} scores are given for {seats} players"
    for seat in named:
        if seat is not None and seat >= seats:
            return f"there is no seat {seat}; seats count from 0 to {seats - 1}"
    return None
