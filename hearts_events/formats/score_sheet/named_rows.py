"""Scores typed as in a chat, with the names on every line: "Hand 1: Ann 4, Bob 13"."""

import re
from collections import Counter

from hearts_events import limits
from hearts_events.formats.files.tables import Row, Sheet
from hearts_events.formats.score_sheet.cells import folded
from hearts_events.formats.score_sheet.words import named_in

_LABEL = re.compile(
    r"((?:hand|round|deal|rd|#)? ?\d{1,4}|totals?|final)\b ?[:.)–—-]?", re.IGNORECASE
)
_NAMED = re.compile(r"[\s,;|/]*([^\W\d_][^\d,;:=|/]{0,40}?)(?: ?[:=] ?| )([-−+]?\d{1,4})\b")
_LONGEST_LINE = 400


def as_a_table(sheet: Sheet) -> Sheet:
    """The sheet unchanged, unless most of its lines name the same players. Its header is row 0."""
    filled = [row for row in sheet.rows if row.cells]
    if sheet.name is not None or not any(map(_scores_in, filled[:10])):
        return sheet
    found = {row.line: scores for row in filled if (scores := _scores_in(row))}
    tables = Counter(frozenset(map(folded, named)) for _, named in found.values())
    table, lines = tables.most_common(1)[0]
    if 2 * lines <= len(filled):
        return sheet
    names = next(list(named) for _, named in found.values() if set(map(folded, named)) == table)
    rows, first = [], min(found)
    for row in sheet.rows:
        label, named = found.get(row.line, ("", {}))
        if row.line == first:
            rows.append(Row(0, ["Hand", *names]))
        by_name = {folded(name): number for name, number in named.items()}
        # A name that is not the usual one is left in its cell, which makes the row unreadable.
        others = (f"{name} {number}" for name, number in named.items() if folded(name) not in table)
        cells = [by_name.get(folded(name)) or next(others, "") for name in names] if named else []
        text = " ".join(row.cells)
        if not named and row.line > first and 2 * len(named_in(text, names)) > len(names):
            begun = _LABEL.match(text)
            label, cells = begun[1] if begun else "", [text, *["?"] * (len(names) - 1)]
        rows.append(Row(row.line, [label, *cells]) if cells else row)
    return Sheet(None, rows)


def _scores_in(row: Row) -> tuple[str, dict[str, str]] | None:
    """The line's label, and each name's number."""
    text = " ".join(" ".join(row.cells).split()).rstrip(" .,;")
    if len(text) > _LONGEST_LINE:
        return None
    label = _LABEL.match(text)
    at, named = label.end() if label else 0, []
    while pair := _NAMED.match(text, at):
        named.append((pair[1].strip(), pair[2]))
        at = pair.end()
    is_whole = at == len(text) and 2 < len(dict(named)) == len(named) <= limits.PLAYERS
    return (label[1] if label else "", dict(named)) if is_whole else None
