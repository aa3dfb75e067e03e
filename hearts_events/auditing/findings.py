"""What an audit says: faults with their proof, and what it could not check."""

from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from hearts_events.events.decisions import Address
from hearts_events.events.questions import Choice

# What each kind of finding is called, to follow "the".
NOUNS = {
    "unreadable": "unreadable line",
    "bad-deal": "impossible deal",
    "duplicate-card": "card played twice",
    "card-not-held": "card that was not held",
    "bad-pass": "impossible pass",
    "wrong-pass-direction": "pass in the wrong direction",
    "out-of-turn": "play out of turn",
    "wrong-opening": "wrong opening",
    "revoke": "revoke",
    "points-on-first-trick": "point card on the first trick",
    "early-point-lead": "card led too soon",
    "false-claim": "false claim",
    "wrong-trick-winner": "wrong trick winner",
    "wrong-score": "wrong score",
    "impossible-score": "impossible score",
    "wrong-total": "wrong total",
    "ended-early": "early end",
    "played-past-end": "play after the end",
    "wrong-winner": "wrong winner",
}
CODES = tuple(NOUNS)
ILLEGAL_CARD_CODES = ("wrong-opening", "revoke", "points-on-first-trick", "early-point-lead")
END_CODES = ("ended-early", "played-past-end", "wrong-winner")


class ReportModel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Finding(ReportModel):
    """One fault. `evidence` holds the cards that prove it: for a play, those allowed instead.

    `correction` holds the edits that would clear it, where a slip in the record may be the cause.
    """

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
    correction: list[dict[str, Any]] = []


class Unchecked(ReportModel):
    """Something that the log does not show enough of to check.

    It is `unread` if the log seems to state it and it was not read, or if readings differ on it.
    """

    hand: int | None
    what: str
    why: str
    unread: bool = False
    line: int | None = None
    cell: str | None = None
    choices: list[Choice] = []


Note = Finding | Unchecked


class Verdict(NamedTuple):
    findings: list[Finding]
    unchecked: list[Unchecked]

    @property
    def word(self) -> str:
        return "faulty" if self.findings else "partial" if self.unchecked else "clean"
