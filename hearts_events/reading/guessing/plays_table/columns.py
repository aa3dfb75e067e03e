"""Which row of a table is its header, and what each column holds."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hearts_events.advice import advised
from hearts_events.errors import FormatError
from hearts_events.reading.building.seating import label_key
from hearts_events.reading.files.tables import Row
from hearts_events.reading.numbers import whole_number
from hearts_events.rules.cards import card_words, find_card
from hearts_events.wording import excerpt, unknown

# Best first, and without endings such as "no" or "id".
_NAMES = {
    "game": "game match gamename session episode table",
    "hand": "hand deal board",
    "trick": "trick",
    "player": "seat playerseat player playername playedby who name agent user username bot actor "
    "currentplayer direction position pos",
    "card": "card cardplayed playedcard play played move action cardname cardcode",
    "rank": "rank cardrank value cardvalue face",
    "suit": "suit cardsuit",
    "order": "order playorder orderintrick trickorder positionintrick posintrick trickposition "
    "trickpos playintrick position pos seq sequence step ply play move turn",
    "winner": "trickwinner winner wonby takenby taker winningplayer winnerseat winningseat "
    "wontrick trickwon iswinner won",
    "leader": "leader trickleader ledby leadplayer leadseat leaderseat lead led islead isleader "
    "starter firstplayer",
    "kind": "event eventtype type kind phase action actiontype",
}
ROLES = tuple(_NAMES)
_ENDING = re.compile(r"(?<=.)(?:number|num|no|nr|index|idx|id)$")
_PLAYED = re.compile(r"play(?:s|ed|ing|card)?|cardplay(?:ed)?|trick|move")
_FIRST_ROWS = 50
ROWS_LOOKED_AT = _FIRST_ROWS + 200


class Headings(NamedTuple):
    """`hands` are the columns of cards in a table with a row a trick."""

    header: Row
    roles: dict[str, int]
    hands: list[int]

    def get(self, row: Row, role: str) -> str:
        return cell(row, self.roles[role]) if role in self.roles else ""

    def unread(self) -> list[str]:
        used = {*self.roles.values(), *self.hands}
        return [text for n, text in enumerate(self.header.cells) if text and n not in used]


def cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


@lru_cache(maxsize=256)
def is_a_play(kind: str) -> bool:
    return bool(_PLAYED.fullmatch(squeezed(kind)))


def names_a_player(heading: str) -> bool:
    return any(squeezed(heading) in _NAMES[role].split() for role in ("player", "winner", "leader"))


def check_roles(columns: Sequence[tuple[str, str]]) -> dict[str, str]:
    given = {role.strip().lower(): heading for role, heading in columns}
    given = {"player" if role == "seat" else role: heading for role, heading in given.items()}
    for role in given.keys() - set(ROLES):
        raise FormatError(unknown("column role", role, ROLES))
    return given


def find_layout(rows: list[Row], given: dict[str, str]) -> Headings | None:
    """`rows` has no blank row in it."""
    for at, header in enumerate(rows[:_FIRST_ROWS]):
        if not 1 < len(header.cells) < 1000 or sum(map(_is_card, header.cells)) > 1:
            continue
        if {squeezed(heading) for heading in given.values()} - set(map(squeezed, header.cells)):
            continue
        if layout := _layout(header, rows[at + 1 : at + 201], given):
            return layout
    return None


def no_layout(rows: list[Row], given: dict[str, str]) -> FormatError:
    seen = {squeezed(text) for row in rows[:_FIRST_ROWS] for text in row.cells}
    for role, heading in given.items():
        if squeezed(heading) not in seen:
            return FormatError(
                advised(
                    f"no column is headed {excerpt(heading)}",
                    f"; check --column {role}=",
                    column="",
                )
            )
    return FormatError(
        advised(
            "no header names a column of players and a column of cards such as QS",
            "; name them with --column player=HEADING --column card=HEADING",
            column="",
        )
    )


def _is_card(text: str) -> bool:
    return find_card(text) is not None


def _mostly(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)


def _layout(header: Row, body: list[Row], given: dict[str, str]) -> Headings | None:
    exact = [squeezed(text) for text in header.cells]
    names = [_ENDING.sub("", name) for name in exact]
    values = [[text for row in body if (text := cell(row, n))] for n in range(len(names))]
    cards = [n for n, texts in enumerate(values) if _mostly(list(map(_is_card, texts)))]
    roles = {role: exact.index(squeezed(heading)) for role, heading in given.items()}

    def suits(role: str, n: int) -> bool:
        if role == "card":
            return n in cards
        if role == "kind":
            return any(map(is_a_play, values[n]))
        if role == "order":
            return _mostly([whole_number(text) is not None for text in values[n]])
        if role == "player" and names[n] in ("position", "pos"):
            return not suits("order", n)
        # "hand" may be the cards held, and "lead" the card led.
        held = [any(map(_is_card, card_words(text[:99]))) for text in values[n][:20]]
        return bool(values[n]) and (role not in ("hand", "leader", "winner") or not _mostly(held))

    for role, usual in _NAMES.items():
        fits = (n for name in usual.split() for n in range(len(names)) if names[n] == name)
        best = next((n for n in fits if n not in roles.values() and suits(role, n)), None)
        if role not in roles and best is not None:
            roles[role] = best
    hands = [
        n
        for n in cards
        if exact[n] and n not in roles.values() and not re.search("winn|high|best", exact[n])
    ]
    if "card" in roles or {"rank", "suit"} <= roles.keys():
        hands = []
    elif "player" in roles and len(hands) == 1:
        roles["card"] = hands.pop()
    elif len(hands) < 2 or "player" in roles:
        return None
    if len(hands) > 2:
        hands = [n for n in hands if names[n] not in ("leadcard", "cardled", "ledcard")]
    if not hands and "player" not in roles:
        return None
    if hands and not all(header.cells[n] and not _is_card(header.cells[n]) for n in hands):
        return None
    layout = Headings(header, roles, hands)
    _place_vague_columns(layout, names, body, given)
    return layout


def _usual_run(body: list[Row], column: int) -> int:
    """How many rows in a row usually share a value, counting blanks as the value above."""
    filled, last = [], ""
    for row in body:
        filled.append(last := label_key(cell(row, column)) or last)
    runs = Counter(len(list(run)) for _, run in groupby(filled))
    return max(runs, key=lambda length: length * runs[length], default=0)


def _place_vague_columns(
    layout: Headings, names: list[str], body: list[Row], given: dict[str, str]
) -> None:
    """A "round" is a hand in some programs and a trick in others; a "turn" may be a trick."""
    roles, trick_rows = layout.roles, 1 if layout.hands else 6
    if "round" in names and (column := names.index("round")) not in roles.values():
        short = _usual_run(body, column) <= trick_rows
        if "trick" in roles:
            roles.setdefault("game" if "hand" in roles else "hand", column)
            if roles.get("game") == column and short:
                del roles["game"]
        elif "hand" not in roles:
            roles["trick" if short else "hand"] = column
        elif not short and "hand" not in given and _usual_run(body, roles["hand"]) <= trick_rows:
            roles["trick"], roles["hand"] = roles["hand"], column
        else:
            roles["trick"] = column
    turn = "order" in roles and "order" not in given and names[roles["order"]] == "turn"
    if turn and "trick" not in roles and (layout.hands or _usual_run(body, roles["order"]) > 1):
        roles["trick"] = roles.pop("order")
