"""Decisions: appended events that amend the record or rule on it, and never rewrite it."""

import re
from datetime import date
from typing import Annotated, Literal, Self, TypeGuard

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    model_validator,
)

from hearts_events.events.fields import BaseEvent, Name, Points, Seat
from hearts_events.events.observations import Observation

# An event's seq, or "57.1" for the event inserted by edit 1 of the correction at seq 57.
Address = int | str
# Who makes the decisions that come from the score pad.
SCOREKEEPER = "Scorekeeper"


def parse_address(value: object) -> Address:
    text = str(value).strip()
    if isinstance(value, float) or not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", text):
        raise ValueError('an event is named by its seq, or as "57.0" if a correction inserted it')
    return text if "." in text else int(text)


def seq_of(address: Address) -> int:
    return address if isinstance(address, int) else int(address.partition(".")[0])


AddressField = Annotated[Address, BeforeValidator(parse_address)]
# For a hand that may not be dealt yet, and so has no address.
HandNumber = Annotated[Points, Field(ge=1)]


class BaseDecision(BaseEvent):
    by: Name
    reason: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
    # The public name of the dashboard's key that made the decision, if one did.
    access_key: Name | None = None


class Edit(BaseModel):
    """Replace or strike the event at `seq`, or insert one after it."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    op: Literal["replace", "insert", "strike"]
    seq: AddressField
    event: Annotated[Observation, Field(discriminator="type")] | None = None

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if (self.event is None) != (self.op == "strike"):
            raise ValueError("replace and insert need an event, and strike takes none")
        return self


class RecordCorrected(BaseDecision):
    """The record is wrong. All of the edits apply, or none does."""

    type: Literal["record_corrected"] = "record_corrected"
    edits: tuple[Edit, ...] = Field(min_length=1)


class ScoreCorrected(BaseDecision):
    """A hand's true points, the true totals after it, or both. `hand` is its deal's address.

    Later totals follow, unless `later_totals_stay`. A row that `stands` is official whatever the
    cards give. A row that no hand can score is stored only if `anyway` is set.
    """

    type: Literal["score_corrected"] = "score_corrected"
    hand: AddressField
    points: tuple[Points, ...] | None = Field(default=None, min_length=2)
    totals: tuple[Points, ...] | None = Field(default=None, min_length=2)
    later_totals_stay: bool = False
    stands: bool = False
    anyway: bool = False

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return [row for row in (self.points, self.totals) if row]

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if not self.rows:
            raise ValueError("give the hand's points, the totals after it, or both")
        return self


class RulesCorrected(BaseDecision):
    """The game was played under other rules. Without a preset, these amend the old ones."""

    type: Literal["rules_corrected"] = "rules_corrected"
    rules: str | dict[str, JsonValue]
    assumed: tuple[str, ...] = ()


class RulingMade(BaseDecision):
    """The record is right, and this follows. `hand` is the address of the hand's deal.

    The action `end` ends the game after `last_hand`. Appending one without it fills in the last
    hand that is in.
    """

    type: Literal["ruling_made"] = "ruling_made"
    action: Literal["stand", "adjust", "void", "revoke_penalty", "end"]
    hand: AddressField | None = None
    finding: str | None = None
    adjust: tuple[Points, ...] | None = None
    pass_moves_on: bool = False
    seat: Seat | None = None
    penalty: Points | None = None
    others: Points = 0
    last_hand: HandNumber | None = None

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if self.action == "end":
            if self.hand is not None or self.finding is not None:
                raise ValueError("the action end takes last_hand, and no hand or finding")
        elif self.hand is None and self.finding is None:
            raise ValueError("a ruling names a hand or a finding")
        elif self.last_hand is not None:
            raise ValueError("last_hand is given for the action end, and for no other")
        if (self.adjust is None) == (self.action == "adjust"):
            raise ValueError("points to add are given for the action adjust, and for no other")
        return self


class PlayerSubstituted(BaseDecision):
    """Another player has the seat, from the hand with this number on."""

    type: Literal["player_substituted"] = "player_substituted"
    seat: Seat
    from_hand: HandNumber
    player: Name


class RenamedSubstitute(BaseModel):
    """A new name for whoever took this seat at this hand."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    seat: Seat
    from_hand: HandNumber
    player: Name


class DetailsCorrected(BaseDecision):
    """The game's date, title or names. What is not given stays; `players` has a place a seat."""

    type: Literal["details_corrected"] = "details_corrected"
    played_on: date | None = None
    title: Annotated[str, StringConstraints(strip_whitespace=True)] | None = None
    players: tuple[Name | None, ...] = ()
    substitutes: tuple[RenamedSubstitute, ...] = ()


class DecisionWithdrawn(BaseDecision):
    """Undoes the decision at `seq`."""

    type: Literal["decision_withdrawn"] = "decision_withdrawn"
    seq: int = Field(ge=0)


class GameArchived(BaseDecision):
    """Hides the game from lists."""

    type: Literal["game_archived"] = "game_archived"


Decision = (
    RecordCorrected
    | ScoreCorrected
    | RulesCorrected
    | RulingMade
    | DecisionWithdrawn
    | GameArchived
    | DetailsCorrected
    | PlayerSubstituted
)
Event = Observation | Decision
DECISION_TYPES = frozenset(BaseDecision.__subclasses__())


def is_an_ending(event: Event) -> TypeGuard[RulingMade]:
    return isinstance(event, RulingMade) and event.action == "end"
