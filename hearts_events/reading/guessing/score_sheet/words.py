"""What a sheet's headings and labels suggest. They only help: the arithmetic decides."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hearts_events.reading.guessing.score_sheet.cells import (
    Cell,
    Kind,
    folded,
    says_moon,
    without_emphasis,
)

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
        "left": "left l ← ⬅ <",
        "right": "right r → ➡ >",
        "across": "across a x cross over opposite ↑ ↔ ↕ ⬆ ^ <>",
        "hold": "hold h none no nopass nopassing dontpass n keep keeper k stay",
        "scatter": "scatter s spread each oneeach 1each onetoeach",
    }.items()
    for spelling in spellings.split()
}
_ASIDE = re.compile(
    r"\b(moons?|shot|shooter|queen|qs|jd|dealer|dealt|leader|tot|chk|ok|σ|rank|place|season|year|"
    r"week|target|winner|tricks|hearts|avg|average|wins)\b|[♠🌙]"
)
_RUNNING = re.compile(r"\b(total|running|cum|cumul\w*|tot|ttl)\b")
_SCORE_WORD = re.compile(
    r"[\s_:(\[-]+(?:this |running |cum\.? )?"
    r"(?:points?|pts?|scores?|hand|round|rd|totals?|tot|running|run|cum\w*|sum)\.?[)\]]?$|"
    r"^(?:points?|pts|score|total)[\s_:-]+",
    re.IGNORECASE,
)
_SUMS = re.compile(
    r"(grand |running |sub ?|final )?(totals?|sums?|final|scores?|result|gesamt|summe)\b"
)
_STATISTICS = re.compile(
    r"(average|avg|mean|rank|place|position|min|max|moons|queens|wins|games? won|hands won|"
    r"behind|diff\w*|to go|remaining|best|worst)\b"
)
_CANCELLED = re.compile(
    r"\b(mis-?deal\w*|void\w*|cancel\w*|scrap\w*|scratch\w*|ignored?|struck|crossed|annul\w*|"
    r"thrown|deleted?|not count\w*|\w+n['’]?t count)\b|~|^(#|//) ?\d"
)
_TITLE = re.compile(r"(game|match|table)\b")
_SEAT = re.compile(r"\W*(north|east|south|west|[nesw]|(?:seat|player|p) ?\d+)\W*")
_PARTNERS = re.compile(r"\s*[&+/]\s*|\s+(?:and|und|et|y)\s+", re.IGNORECASE)
_TEAM = re.compile(r"us|them|we|they|ns|ew|n-s|e-w|.*\bteam\b.*")


def _plain(text: str) -> str:
    return folded(without_emphasis(text[:200]))


@lru_cache(maxsize=1024)
def role_of(heading: str) -> str | None:
    if not heading:
        return None
    word = re.sub(r"[\W_]", "", _plain(heading))
    if not word:
        return "hand" if heading in ("#", "№") else None
    stem = re.sub(r"(number|num|no|nr|id)$", "", word)
    return next((role for role, names in ROLES.items() if word in names or stem in names), None)


@lru_cache(maxsize=1024)
def heads_an_aside(heading: str) -> bool:
    """Such as Dealer or Moon?, whose numbers are nobody's score."""
    return bool(_ASIDE.search(_plain(heading)))


def heads_moons(heading: str) -> bool:
    return "moon" in heading.casefold() or "shoot" in heading.casefold()


def is_about_a_moon(cell: Cell) -> bool:
    return cell.kind is Kind.MOON or (cell.kind is Kind.WORDS and says_moon(cell.text))


def cancels(remark: str) -> bool:
    return bool(remark and _CANCELLED.search(_plain(remark)))


@lru_cache(maxsize=1024)
def heads_totals(heading: str) -> bool:
    if role := role_of(heading):
        return role in ("totals", "score")
    return bool(_RUNNING.search(_plain(heading).replace("_", " ")))


def without_score_word(heading: str) -> str:
    """Ann, from "Ann pts"."""
    return _SCORE_WORD.sub("", heading[:300])


def _shared_start(texts: list[str]) -> str:
    starts = (texts[0][:n] for n in range(200, -1, -1))
    return next(start for start in starts if all(text.startswith(start) for text in texts))


def without_shared_part(headings: list[str]) -> list[str]:
    """Ann and Bob, from "Points [Ann]" and "Points [Bob]". A last word may be a surname."""
    if len(set(headings)) < 2 or not all(headings) or any(map(names_a_team, headings)):
        return headings
    start = re.sub(r"[^\s_:(\[]*$", "", _shared_start(headings))
    names = [heading.removeprefix(start) for heading in headings]
    end = _shared_start([name[::-1] for name in names])[::-1]
    if shared := re.search(r"(?:['’]s |\s*[_:(\[]| - ).*", end) or _SCORE_WORD.search(end):
        names = [name.removesuffix(shared[0]) for name in names]
    if start.rstrip().endswith(("(", "[")):
        names = [name.rstrip(")] ") for name in names]
    are_names = all(len(name) > 1 and name[0].isalpha() for name in names)
    return names if are_names and not any(map(names_a_seat, names)) else headings


@lru_cache(maxsize=1024)
def labels_sums(label: str) -> bool:
    return bool(_SUMS.match(_plain(label)))


@lru_cache(maxsize=1024)
def labels_statistics(label: str) -> bool:
    return bool(_STATISTICS.match(_plain(label)))


def is_a_game_s_title(text: str) -> bool:
    return bool(_TITLE.match(_plain(text)))


def numbers_a_part(text: str) -> bool:
    """A word in any language and a number, such as "Partida 2". It may be a game's, or a page's."""
    found = re.fullmatch(r"\W*([^\W\d_]+)\W{0,3}\d\d?(?:\W.*)?", _plain(text))
    return found is not None and role_of(found[1]) != "hand"


def names_a_seat(heading: str) -> bool:
    return bool(_SEAT.fullmatch(_plain(heading)))


def partners_in(heading: str) -> list[str] | None:
    names = _PARTNERS.split(heading[:400])
    return names if len(names) == 2 and all(names) else None


@lru_cache(maxsize=1024)
def names_a_team(heading: str) -> bool:
    return bool(partners_in(heading) or _TEAM.fullmatch(_plain(heading)))


def winner_text(text: str) -> str | None:
    """What follows "Winner:"."""
    match = re.match(r"winners?\b\W*(.*)", folded(without_emphasis(text[:2000])))
    return match[1] if match else None


def names_listed(text: str) -> list[str]:
    """The names that end a sentence such as "The order is Ann, Bob and Cy."."""
    last = re.split(r"[:(]|\. ", text[:400].rstrip(".)!: "))[-1]
    first, *rest = re.split(r"\s*(?:,? and |[,/&;]| vs?\.? | - )[\s,]*", last.strip(" ,"))
    names = [first.rpartition(" ")[2] if not first.istitle() else first, *rest]
    is_a_list = all(re.fullmatch(r"[^\W\d_][^\d ]*(?: [^\d ]+)?", name) for name in names)
    return names if rest and is_a_list and len(set(names)) == len(names) else []


def named_in(text: str, names: Sequence[str]) -> list[int]:
    text = folded(text[:2000])
    patterns = (rf"(?<!\w){re.escape(folded(name))}(?!\w)" for name in names)
    return [at for at, pattern in enumerate(patterns) if re.search(pattern, text)]


@lru_cache(maxsize=256)
def direction_in(text: str) -> str | None:
    word = re.sub(r"^pass(?:ed|ing)? |to the | hand$|[.!'’]", "", _plain(text))
    word = re.sub(r"[ _-]|\b(?:seats|places)\b", "", re.sub(r"\btwo\b", "2", word))
    # "Left 2", "2 left" and "L2" are two seats on.
    if further := re.fullmatch(r"([2-5]?)(left|right|l|r)([2-5]?)", word):
        before, way, after = further.groups()
        return None if before and after else _DIRECTIONS[way] + before + after
    return _DIRECTIONS.get(word)
