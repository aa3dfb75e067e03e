"""Scores that are typed in a note or a chat, put into rows and cells."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from hearts_events import limits
from hearts_events.reading.files.tables import Row, Sheet, text_rows
from hearts_events.reading.guessing.score_sheet import words
from hearts_events.reading.guessing.score_sheet.cells import folded
from hearts_events.reading.guessing.score_sheet.joined_rows import with_scores_parted

_LONGEST_LINE = 400
_LINES_SAMPLED = 200
_FIGURES_TO_A_SCORE = 3  # Beside a score, there may be its total and the hand's number.
_TALK = "said"  # Labels a score that is given by itself, which may be a correction or a total.
_LINES_TO_THE_NAMES = 10
# When a message was sent, and by whom.
_STAMP = re.compile(
    r"\W{0,2}(?:(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}),? )?\d\d?[:.]\d\d(?::\d\d)?(?:\s?[ap]\.?m\.?)?"
    r"(?:, (\d{1,4}[-/.]\d\d?[-/.]\d{2,4}))?[\])]?(?: -)? (<[^<>]{1,40}>|[^:,\t]{1,40}:) ?",
    re.IGNORECASE,
)
_LABELLED_NAMES = re.compile(r"\W*[^\W\d_]+: +((?:[^\W\d_][^\d,:]*, +)+[^\d,:]+)")
_BULLET = re.compile(r"\s*(?:[-*] (?=[^\W\d_]|\d+[.):] )|[•·] )")
_SCORE = r"[-−+]?\d{1,4}(?: ?\([-+]?\d{1,4}\)|/\d{1,4})?\*?"
_NAME = r"[^\W\d_]+(?:[ .'’&-]{1,3}[^\W\d_]+){0,2}\.?"
_BETWEEN = r"(?: *[:=] *| +[-–—] +| *\(?)"
_VERB = r"(?: (?-i:(?!and\b)[a-z]{2,8}))??"
# A name before several numbers heads a row of a table.
_ONLY_ONE = r"(?![\w:]|[-/.]\d|[\s,;|+]+[-−]?\d)"
_PAIR = re.compile(rf"(?<!\w)({_NAME}){_BETWEEN}({_SCORE}){_ONLY_ONE}")
_NUMBER_FIRST = re.compile(r"(?<![\w/])(\d{1,3}) +(?:for |to )?([^\W\d_]+)")
_NEXT = r" ?(?:[,+→]|-?>) ?"
_LIST = re.compile(
    rf"\s*([^,;:|\t]{{1,40}})(?::(?!\d\d\b[:,])| [-–—] )\s*((?:[^\s,+:]{{1,9}}{_NEXT})+.*)|"
    r"\s*([^\d,;:|\t]{3,40}):\s*((?:\d{1,3} ?[-/] ?){3}.*)"
)
_HAND = re.compile(r"\W*((?:[^\W\d_]{1,12}\.? ?)?\d{1,3})[:.)] ")
_COUNTED = re.compile(r"(\s*[^\W\d_]{1,12}\.?) (#?\d{1,3}[:.)]?)(?= +\S+ +\S)")


def sheet_of(text: str, first: int) -> Sheet:
    lines = text.removesuffix("\n").split("\n")
    dates, senders = [""] * len(lines), set[str]()
    if _share([line for line in lines if line.strip()], _STAMP) > 1 / 8:
        stamps = [_STAMP.match(line) for line in lines]
        dates = [(stamp[1] or stamp[2] or "") if stamp else "" for stamp in stamps]
        senders = {word for s in stamps if s for word in re.findall(r"\w+", folded(s[3]))}
        lines = [line[s.end() :] if s else line for line, s in zip(lines, stamps, strict=True)]
    figured = _with_figures(lines)
    names, turned = _names(figured), _names(list(map(_name_first, figured)))
    if len(turned) > len(names):
        names, lines = turned, list(map(_name_first, lines))
    if names:
        return Sheet(None, list(_named_rows(lines, dates, first, names)))
    opening = takewhile(lambda line: len(re.findall(r"\d+", line)) < 2, lines[:_LINES_SAMPLED])
    sentences = {n: _sentence(line.strip(), senders) for n, line in enumerate(opening, first)}
    rows = _in_cells(lines, first).rows
    return Sheet(None, [Row(row.line, sentences.get(row.line) or row.cells) for row in rows])


def _with_figures(lines: list[str]) -> list[str]:
    return [line for line in lines[:_LINES_SAMPLED] if any(map(str.isdigit, line))]


def _sentence(line: str, senders: set[str]) -> list[str]:
    """The cells of a line above the scores, if it is not to be parted as they are.

    In a chat, words in lower case are talk, unless the senders' own names are written so.
    """
    if _LABELLED_NAMES.fullmatch(line[:_LONGEST_LINE]):  # As in "Players: Ann, Bob, Cy".
        return words.names_listed(line)
    said = re.findall(r"[^\W\d_]+", line)
    in_lower_case = [word for word in said if word.islower()]
    if not senders or senders.intersection(in_lower_case):
        return []
    is_talk = 2 * len(in_lower_case) >= len(said) > 0 or line.endswith(("?", "!"))
    return [line] if is_talk or (in_lower_case and words.names_listed(line)) else []


def _in_cells(lines: list[str], first: int) -> Sheet:
    figured = _with_figures(lines)
    if _share(figured, _BULLET) > 1 / 2 and not any("  " in line.strip() for line in figured):
        lines = [_BULLET.sub("", line, count=1) if _BULLET.match(line) else line for line in lines]
        figured = _with_figures(lines)
    if _share(figured, _LIST) > 1 / 2:  # As in "Sam: 17, 0, 4 = 21".
        return Sheet(None, [Row(n, _listed(line)) for n, line in enumerate(lines, first)])
    sheet = Sheet(None, text_rows("\n".join(lines), first))
    if (parted := with_scores_parted(sheet)) is not sheet:
        return parted
    counted = Counter(found[1] for line in figured if (found := _COUNTED.match(line)))
    if 2 * max(counted.values(), default=0) > len(figured) > 1:  # "Hand 1" is one cell.
        lines = [
            _COUNTED.sub(r"\1\2 ", x, count=1) if _is_counted(x, counted) else x for x in lines
        ]
        return Sheet(None, text_rows("\n".join(lines), first))
    return sheet


def _name_first(line: str) -> str:
    return _NUMBER_FIRST.sub(r"\2 \1", line[:_LONGEST_LINE])


def _without_prose(name: str) -> str:
    """Ann, from "then Ann took"."""
    return " ".join(word for word in name.split() if not word.islower()) or name


def _is_counted(line: str, counted: Counter[str]) -> bool:
    found = _COUNTED.match(line)
    return found is not None and counted[found[1]] > 1 and not words.labels_sums(found[1])


def _share(lines: list[str], pattern: re.Pattern[str]) -> float:
    sample = lines[:_LINES_SAMPLED]
    return sum(bool(pattern.match(line[:_LONGEST_LINE])) for line in sample) / max(1, len(sample))


def _listed(line: str) -> list[str]:
    if found := _LIST.match(line[:_LONGEST_LINE]):
        rest = re.sub(
            r"[(\[]\D*(\d+)[)\]]\s*$", r"=\1", line[max(found.start(2), found.start(4)) :]
        )
        joiners = r",|(?<=\d) ?\+|=|-?>|→" if found[1] else r"[-/=]"
        cells = [found[1] or found[3], *re.split(joiners, rest)]
    else:
        cells = line.split(",")
    return [cell.strip() for cell in cells] if line.strip() else []


def _names(lines: list[str]) -> list[str]:
    """Those who come again and again, each with one number, as in "Ann 4, Bob 13"."""
    matches = (_PAIR.findall(line[:_LONGEST_LINE]) for line in lines)
    pairs = [[(_without_prose(name), value) for name, value in each] for each in matches]
    values: dict[str, list[str]] = {}
    for name, value in (pair for each in pairs for pair in each):
        values.setdefault(name, []).append(value)
    found = [[name for name, _ in each if not _is_a_label(name, values[name])] for each in pairs]
    if 4 * sum(len(set(names)) < len(names) for names in found) > len(found):
        return []  # Such as the suits of cards.
    counts = Counter(key for names in found for key in set(map(folded, names)))
    most = max(counts.values(), default=0)
    keys = {key for key, count in counts.items() if 2 * count > most}
    having = [names for names in found if keys & set(map(folded, names))]
    is_enough = len(keys) > 2 or (len(keys) == 2 and most > 2)
    if not is_enough or len(keys) > 2 * limits.PLAYERS or 3 * len(having) <= len(lines):
        return []
    figures = sum(len(re.findall(r"\d+", line[:_LONGEST_LINE])) for line in lines)
    if figures > _FIGURES_TO_A_SCORE * sum(map(len, having)):
        return []  # A program's log.
    if most == 1 and len(having) > 1:
        return []  # Such as a list of final scores, or of anything else.
    fullest = max(having, key=lambda names: len(keys & set(map(folded, names))))
    spelled: dict[str, str] = {}
    for name in (name for names in (fullest, *having) for name in names):
        spelled.setdefault(folded(name), name)
    return [name for key, name in spelled.items() if key in keys]


def _is_a_label(name: str, values: list[str]) -> bool:
    """Such as the word before each hand's number."""
    counts = values[:3] == ["1", "2", "3"] and values[3:4] in ([], ["4"], ["1"])
    return counts or words.role_of(name.split()[-1]) not in (None, "other")


def _in_full(names: list[str], lines: list[str]) -> list[str]:
    """Initials stand for the names in a sentence that lists the players."""
    for listed in map(words.names_listed, lines[:_LINES_TO_THE_NAMES]):
        meant = [[each for each in listed if folded(each).startswith(folded(n))] for n in names]
        if len(listed) == len(names) and all(len(each) == 1 for each in meant):
            return [each[0] for each in meant]
    return names


def _named_rows(lines: list[str], dates: list[str], first: int, names: list[str]) -> Iterator[Row]:
    """A hand may be on one line, or on a line a player. The header is row 0."""
    score = rf"{_SCORE}{_ONLY_ONE}|(?i:moon)\b|🌙|\?"
    patterns = [
        re.compile(rf"(?<!\w){re.escape(name)}{_VERB}{_BETWEEN}({score})", re.IGNORECASE)
        for name in names
    ]
    found = [[pattern.search(line[:_LONGEST_LINE]) for pattern in patterns] for line in lines]
    counts = Counter(sum(map(bool, matches)) for matches in found)
    is_a_line_each = counts[1] > sum(counts.values()) - counts[0] - counts[1]
    is_dated, has_header, label = any(dates), False, ""
    row: list[str] = []
    for n, (line, date, matches) in enumerate(zip(lines, dates, found, strict=True), first):
        if not (scores := {seat: match for seat, match in enumerate(matches) if match}):
            is_a_label = is_a_line_each and not words.is_a_game_s_title(line)
            label, row = (line.strip() or label) if is_a_label else "", []
            if not is_a_label or words.winner_text(line) is not None:
                yield Row(n, _remark(line.strip(), len(names)))
            continue
        if not has_header:
            has_header = True
            yield Row(0, ["Hand", *_in_full(names, lines), "Notes", "Date" if is_dated else ""])
        is_alone = len(scores) == 1 and (is_a_line_each or len(names) > 2)
        if not (
            row and is_alone and (is_a_line_each or row[0] == _TALK) and not row[1 + min(scores)]
        ):
            begun = line[: min(match.start() for match in scores.values())].strip(" :-–—*•#>")
            is_talk = is_alone and not is_a_line_each
            row = [_TALK if is_talk else begun or label.strip(" :*#"), *[""] * len(names), "", date]
            label = ""
            yield Row(n, row)
        rest = line[min(match.start() for match in scores.values()) :]
        for seat, match in scores.items():
            row[1 + seat], rest = match[1], rest.replace(match[0], "", 1)
        row[-2] = f"{row[-2]} {rest.strip(' ,;|/.')}".strip()
        is_short = not (is_alone or is_a_line_each) and len(scores) < len(names)
        if is_short and any(map(str.isdigit, rest)):
            # A name that is not the usual one is left in its cell, which makes the row unreadable.
            row[row.index("", 1)], row[-2] = row[-2], ""


def _remark(text: str, seats: int) -> list[str]:
    """Words after a hand's number, such as who shot the moon, keep that number."""
    if numbered := _HAND.match(text):
        return [numbered[1], *[""] * seats, text[numbered.end() :]]
    return [text] if text else []
