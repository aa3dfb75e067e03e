"""What a score sheet's cells and headings mean, and the rows that both layouts come to."""

import re
import unicodedata
from dataclasses import dataclass, field

from hearts_events.formats.numbers import with_plain_dashes, written_ordinal, written_score

ROLES = {
    role: frozenset(names.split("|"))
    for role, names in {
        "game": "game|match|gameid|matchid",
        "hand": "|hand|round|deal|rnd|rd|hd|row|index|runde|ronde|manche|mano|tour|unnamed0",
        "player": "player|name|playername|who",
        "seat": "seat|position|chair",
        "points": "points|pts|handscore|handpoints|roundscore|roundpoints|penalty|penaltypoints",
        "totals": "total|totals|totalscore|totalpoints|runningtotal|runningscore|cumulative|"
        "cumulativescore|cumulativepoints|gamescore",
        "score": "score|scores",
        "direction": "pass|passing|passed|direction|passdirection|passdir|dir",
        "from": "from|receivedfrom|receivedcardsfrom|cardsfrom|passedfrom",
        "to": "to|passedto|passto|passedcardsto|cardsto",
        "other": "date|time|datetime|timestamp|day|note|notes|comment|comments|remark|remarks|sum|"
        "check|checksum|table|tableid|handtotal|roundtotal|rowtotal",
    }.items()
}
_DIRECTIONS = {
    spelling: direction
    for direction, spellings in {
        "left": "left l ← ⬅",
        "right": "right r → ➡",
        "across": "across a x cross over opposite ↑ ↔ ↕",
        "hold": "hold h none no nopass n keep keeper k stay",
    }.items()
    for spelling in spellings.split()
}


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def role_of(heading: str) -> str | None:
    if not heading:
        return None
    word = re.sub(r"[\W_]", "", folded(heading))
    if not word:
        return "hand" if heading in ("#", "№") else None
    plain = re.sub(r"(number|num|no|nr|id)$", "", word)
    return next((role for role, names in ROLES.items() if word in names or plain in names), None)


def number_in(cell: str) -> int | None:
    return written_score(folded(cell))


def is_nothing(cell: str) -> bool:
    """People write a dash, or nothing, for 0."""
    return not with_plain_dashes(cell).strip("-")


def is_score(cell: str) -> bool:
    return is_nothing(cell) or cell == "?" or number_in(cell) is not None


def hand_number(cell: str) -> int | None:
    return written_ordinal(re.sub(r"^(?:hand|round|deal|[hr#])? ?", "", folded(cell)))


def direction_in(cell: str) -> str | None:
    word = re.sub(r"^pass(?:ed)? |to the |[.!\ufe0f]", "", folded(cell))
    return _DIRECTIONS.get(word.replace(" ", "").replace("_", "").replace("-", ""))


@dataclass
class SheetHand:
    """`cells` may be points or totals. `passes` are (from, to), with from == to for a hold."""

    line: int
    cells: list[str]
    number: int | None = None
    totals: list[str] | None = None
    totals_line: int | None = None
    direction: str = ""
    passes: list[tuple[int, int]] = field(default_factory=list)
    unreadable: tuple[str, str] | None = None
    after_a_break: bool = False


@dataclass
class SheetGame:
    """`reading` is points or totals where the headings say so."""

    line: int
    players: list[str]
    title: str | None = None
    hands: list[SheetHand] = field(default_factory=list)
    reading: str | None = None
    winners: tuple[int, list[int]] | None = None
    notes: list[str] = field(default_factory=list)
