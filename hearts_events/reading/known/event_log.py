"""Our event log: one JSON object a line, with `game_started` beginning each game."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.events import observations as ev
from hearts_events.events.codec import EVENT_TYPES, count_values, decode, encode, load_json
from hearts_events.events.decisions import Event
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.wording import excerpt

_AN_EVENT = re.compile(rf'"\s*type\s*"\s*:\s*"\s*(?:{"|".join(EVENT_TYPES)})\s*"', re.IGNORECASE)
_NEXT_ITEM = re.compile(r"[^\s,]")
_A_START = re.compile(r'game_start|"players"\s*:', re.IGNORECASE)
_OUR_START = re.compile(r'[\s\[]*\{\s*"type"\s*:\s*"game_started"', re.IGNORECASE)
_WHO = re.compile(r"player|who|actor|user|name|seat", re.IGNORECASE)
_RECORDS_SAMPLED = 100
_A_LONG_GAME = 5_000  # Events.


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    yield from read_lines(document, _event_lines(document), Draft)


def read_lines(
    document: Document,
    lines: Iterable[tuple[int, str]],
    begin: Callable[[ev.GameStarted, int], Draft],
) -> Iterator[Draft | Failure]:
    draft: Draft | None = None
    # The lines of a game whose first line is lost. Without its rules they cannot be judged.
    orphans: _Orphans | None = None
    seats = 0
    endless: list[range] | None = None
    for number, line in lines:
        try:
            event = decode(line)
        except ValueError as error:
            if line.lstrip().startswith(("#", "//")):
                continue
            if draft and not _A_START.search(line):
                draft.unreadable(line, error, number)
            elif orphans and not _A_START.search(line):
                orphans.add(line)
            else:
                yield from _done(document, draft, orphans)
                draft, orphans = None, _Orphans(number, line, str(error))
            continue
        if type(event) is ev.GameStarted:
            stray = orphans if orphans and orphans.is_a_stray_line else None
            yield from _done(document, draft, None if stray else orphans)
            draft, orphans = begin(event, number), None
            seats = len(event.players)
            if stray:
                draft.unreadable(stray.first, stray.why, stray.number)
        elif draft is None:
            orphans = orphans or _Orphans(number, "", "a game must begin with game_started")
            orphans.add(line)
        elif type(event) is ev.HandDealt and _follows_a_lost_start(draft):
            gap = draft.events.pop()
            assert isinstance(gap, ev.LineUnreadable)
            orphans = _Orphans(draft.lines.pop() or number, gap.text, gap.why)
            orphans.add(line)
            yield draft
            draft = None
        else:
            draft.add(event, number)
            if len(draft.events) % _A_LONG_GAME == 0:
                endless = _endless_games(document) if endless is None else endless
                if any(number in each for each in endless):
                    raise past_limit(
                        f"line {draft.line}: a game has", limits.EVENTS_IN_A_GAME, "events"
                    )
            if event.extra:
                draft.values += max(0, count_values(line) - limits.VALUES_ON_ANY_LINE)
            if draft.values > limits.JSON_VALUES:
                raise past_limit(f"line {number}: a game has", limits.JSON_VALUES, "JSON values")
            has_no_seat = type(event) is ev.CardPlayed and (event.seat or 0) >= seats
            if has_no_seat and (why := ev.misfit(event, seats)):
                draft.count_unreadable(why, number)
    yield from _done(document, draft, orphans)


def _endless_games(document: Document) -> list[range]:
    """The lines of each game that has too many plays. Counting them is far quicker than reading."""
    found, begun, plays = [], document.first_line, 0
    for line, block in document.numbered_blocks():
        for number, text in enumerate(block.split("game_started")):
            begun, plays = (line, 0) if number else (begun, plays)
            before, plays = plays, plays + text.count('"card_played"')
            line += text.count("\n")
            if before <= limits.EVENTS_IN_A_GAME < plays:
                found.append(range(begun, line))
    return found


def _detect(document: Document, head: str) -> bool:
    """Other programs have a card_played too, so the fields must be ours as well as the types."""
    if not _AN_EVENT.search(head):
        return False
    records = []
    for text, fields in islice(_typed_records(head), _RECORDS_SAMPLED):
        if _is_a_start(fields) and str(fields.get("format")).isdigit():
            return True
        records.append((text, fields))
    if not records:
        return bool(_OUR_START.match(head))
    events = [event_or_none(text) for text, fields in records if not _is_a_start(fields)]
    has_start, unreadable = len(events) < len(records), events.count(None)
    foreign = unreadable + sum(map(_names_its_player_otherwise, events))
    if has_start:
        return not unreadable or foreign <= max(3, len(events) // 2)
    return foreign < len(events) and foreign <= max(1, len(events) // 20)


def _typed_records(head: str) -> Iterator[tuple[str, dict[str, object]]]:
    """The objects that are whole and have a type. A damaged line is no evidence either way."""
    for text in _leading_items(head) if _is_one_list(head) else head.split("\n"):
        with suppress(ValueError):
            if text.lstrip().startswith("{"):
                fields = {key.strip().lower(): value for key, value in load_json(text).items()}
                if "type" in fields:
                    yield text, fields


def _leading_items(head: str) -> Iterator[str]:
    with suppress(ValueError, RecursionError):
        yield from (text for _, text in _list_items(head))


def _is_a_start(fields: dict[str, object]) -> bool:
    if str(fields["type"]).strip().lower() != "game_started":
        return False
    players = fields.get("players")
    names = isinstance(players, list) and all(isinstance(name, str) for name in players)
    return names or "format" in fields


def event_or_none(text: str) -> Event | None:
    try:
        return decode(text)
    except ValueError:
        return None


def _names_its_player_otherwise(event: Event | None) -> bool:
    is_unseated = type(event) is ev.CardPlayed and event.seat is None
    return event is not None and is_unseated and any(map(_WHO.search, event.extra))


def _is_one_list(head: str) -> bool:
    return bool(re.match(r"\s*\[\s*\{", head))


def _event_lines(document: Document) -> Iterator[tuple[int, str]]:
    if document.is_piece or not _is_one_list(document.head()):
        return document.lines(streamed=True)
    try:
        load_json(text := document.text())
    except ValueError as error:
        raise FormatError(str(error)) from None
    return _list_items(text)


def _list_items(text: str) -> Iterator[tuple[int, str]]:
    """Programs also write their events as one JSON list, on one line or on many."""
    line, start, end = 1, 0, text.index("[") + 1
    while (item := _NEXT_ITEM.search(text, end)) and item[0] != "]":
        line += text.count("\n", start, item.start())
        start = item.start()
        end = json.JSONDecoder().raw_decode(text, start)[1]
        yield line, text[start:end]


def _follows_a_lost_start(draft: Draft) -> bool:
    """An unreadable line between the end of one game and a deal began another game."""
    kinds = [type(event) for event in draft.events[-2:]]
    return draft.unreadable_lines > 0 and kinds == [ev.EndReported, ev.LineUnreadable]


class _Orphans:
    def __init__(self, number: int, line: str, why: str) -> None:
        self.number, self.first, self.why = number, line, why
        self.rest: list[str] = []
        self._size = 0

    @property
    def is_a_stray_line(self) -> bool:
        return not self.rest and not _A_START.search(self.first)

    def add(self, line: str) -> None:
        self.rest.append(line)
        self._size += len(line)
        if self._size > limits.LINE_LENGTH // 2:
            raise FormatError(f"line {self.number}: {self.why}")


def _done(
    document: Document, draft: Draft | None, orphans: _Orphans | None
) -> Iterator[Draft | Failure]:
    if draft:
        yield draft
    if orphans is None:
        return
    if problem := _unsupported(orphans):
        yield Failure(document.name, f"line {orphans.number}: {problem}")
        return
    lost = Draft(ev.GameStarted(players=("?",) * 4), orphans.number)
    why = orphans.why
    if orphans.rest:
        why += f"; the {len(orphans.rest)} lines of the game that it begins were not checked"
    lost.unreadable("\n".join([orphans.first, *orphans.rest]), why, orphans.number)
    yield lost


def _unsupported(orphans: _Orphans) -> str | None:
    """Why this is no slip in a line, but a log that this release cannot take."""
    if not orphans.first:
        return orphans.why
    try:
        data = load_json(orphans.first)
    except ValueError:
        return None
    if not isinstance(data, dict):
        return None
    if str(data.get("format", ev.FORMAT)).strip() != str(ev.FORMAT):
        return (
            f"the log is in format {excerpt(data['format'])}, and this release reads format "
            f"{ev.FORMAT}; upgrade hearts-events"
        )
    players = data.get("players")
    if isinstance(players, list) and len(players) > limits.PLAYERS:
        return f"{len(players):,} players is more than the limit of {limits.PLAYERS}"
    return None


def _last_start(text: str) -> int:
    end = len(text)
    while (found := text.rfind("game_started", 0, end)) >= 0:
        end = text.rfind("\n", 0, found) + 1
        if isinstance(event_or_none(text[end : text.find("\n", found)]), ev.GameStarted):
            return end
    return 0


def write(events: Iterable[Event]) -> str:
    return "".join(encode(event) + "\n" for event in events)


FORMAT = Format(
    "events", _detect, _read, cutter=lambda head: None if _is_one_list(head) else _last_start
)
