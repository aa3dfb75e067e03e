"""What an audit says: faults with their proof, and what it could not check."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from hearts_events.game.decisions import Address

CODES = {
    "unreadable": "A line or field that could not be read",
    "bad-deal": "Wrong number of cards, a card dealt twice, or a card not in the deck",
    "duplicate-card": "A card played twice",
    "card-not-held": "A card played by a seat that did not hold it",
    "bad-pass": "Wrong number of cards passed, a card twice, or a card not dealt to that seat",
    "wrong-pass-direction": "A pass in the wrong direction, left out, or made on a hold hand",
    "out-of-turn": "A card played out of turn, or a play missing from a trick",
    "wrong-opening": "The hand opened by the wrong seat or with the wrong card",
    "revoke": "A seat that could follow suit did not",
    "points-on-first-trick": "A point card on trick 1 that was not forced",
    "early-point-lead": "A heart or the queen of spades led too soon",
    "false-claim": "The claimer could not take the rest against best defence",
    "wrong-trick-winner": "The log gives a trick to the wrong seat",
    "wrong-score": "Reported points differ from computed ones",
    "impossible-score": "No way of taking the cards gives this row",
    "wrong-total": "A total is not the one before it plus the reported points",
    "ended-early": "The log ends the game before the rules do",
    "played-past-end": "A hand was dealt after the game was over",
    "wrong-winner": "The log names the wrong winner",
}
END_CODES = ("ended-early", "played-past-end", "wrong-winner")


class ReportModel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Finding(ReportModel):
    """One fault. `evidence` holds the cards that prove it: for a play, those allowed instead."""

    key: str
    code: str
    hand: int | None = None
    trick: int | None = None
    seat: int | None = None
    card: str | None = None
    evidence: list[str] = []
    seq: int
    address: Address
    source: str | None = None
    line: int | None = None
    legal_if: dict[str, Any] | None = None
    caused_by: str | None = None
    message: str
    ruled: bool = False


class Unchecked(ReportModel):
    """Something that the log does not show enough of to check."""

    hand: int | None
    what: str
    why: str
