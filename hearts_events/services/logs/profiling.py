"""The profile that reads a log, and the log's first hand as that profile sees it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.reading.building.facts import Fact
from hearts_events.reading.building.games import ReadGame, read_games
from hearts_events.reading.building.meanings import ReadHand
from hearts_events.reading.building.turns import LoggedTrick
from hearts_events.reading.files.document import Document
from hearts_events.reading.guessing.discovery.reading import discover
from hearts_events.reading.guessing.discovery.samples import start_of
from hearts_events.reading.guessing.discovery.search import NotDiscovered
from hearts_events.reading.guessing.fields.timeline import Timeline
from hearts_events.reading.inputs import Input as Input
from hearts_events.reading.inputs import Source, documents_in, identify, with_options
from hearts_events.reading.profiles.matching import Matching, selected
from hearts_events.reading.profiles.profile import Profile, parse_profile
from hearts_events.reading.records import records_in
from hearts_events.reading.records.record import CARD_FIELD, RawRecord, rank_and_suit
from hearts_events.rules.cards import Card

_RECORDS_READ = 20_000
_MOST_LINES = 3_000
_LINES_BEFORE_A_PLAY = 500
_OPENING_LINES = 200
_LONGEST_TEXT = 500
_SECONDS_A_LINE = 0.1
_OPENS_A_HAND = ("game_start", "hand_start", "deal", "pass")
_MARKS = {
    **dict.fromkeys(("card", "cards", "rank", "suit"), "card"),
    **dict.fromkeys(("seat", "seats", "to", "name", "names"), "seat"),
    **dict.fromkeys(("points", "totals"), "score"),
}
_Parts = list[tuple[str, str]]


class MarkedLine(NamedTuple):
    """`parts` are pieces of the text, each marked "card", "seat", "score" or ""."""

    line: int
    is_used: bool
    parts: _Parts


class ShownTrick(NamedTuple):
    """`winner` is by the cards. Neither it nor `leader` is known if the order of play is not."""

    plays: list[tuple[str, Card]]
    leader: str | None
    winner: str | None
    reported_winner: str | None
    line: int


class FirstHand(NamedTuple):
    """With `shows_fields`, a line is a JSON value or a row, written as its fields."""

    lines: list[MarkedLine]
    tricks: list[ShownTrick]
    shows_fields: bool = False
    is_cut_short: bool = False


def profile_of(source: Source, options: ReadOptions) -> str:
    """The TOML that discovery writes for the first log in the source."""
    found = next(documents_in(source))
    if isinstance(found, Failure):
        raise FormatError(f"{found.source}: {found.message}")
    try:
        return discover(with_options(found, options), options)
    except NotDiscovered as error:
        raise FormatError(f"{found.name}: no profile fits: {error}") from None
    except FormatError as error:
        raise FormatError(f"{found.name}: {error}") from None


def profiled_logs(sources: Sequence[Source], options: ReadOptions) -> list[Input]:
    """The logs that a profile is to read, each with it; with none if it is left to discovery."""
    if options.profile is not None:  # Even one with a mistake, for which `identify` gives no logs.
        found = (each for source in sources for each in documents_in(source))
        logs = (with_options(each, options) for each in found if isinstance(each, Document))
        return [Input(log, "profile", options.profile) for log in logs]
    inputs = (each for each in identify(sources, options) if isinstance(each, Input))
    return [each for each in inputs if each.format in ("discovered", "profile")]


def opening_lines(document: Document) -> FirstHand:
    """What there is to show of a log that no profile reads."""
    records = records_in(document, "table" if document.is_zip else "text")
    lines = [
        MarkedLine(record.line, False, [(_shortened(record.text), "")])
        for record in islice(records, _OPENING_LINES + 1)
    ]
    return FirstHand(lines[:_OPENING_LINES], [], is_cut_short=len(lines) > _OPENING_LINES)


def first_hand(document: Document, profile_text: str, rules: str | None) -> FirstHand:
    """From the top of the log to where its second hand begins."""
    profile = parse_profile(profile_text)
    records = list(islice(records_in(start_of(document), profile.source), _RECORDS_READ))
    facts = Matching(profile).facts(records)
    games = [g for g in read_games(facts, profile.dialect, rules) if isinstance(g, ReadGame)]
    played = [(hand.game, hand.read) for hand in Timeline.of(games).hands[:2]]
    out_of_place = {(f.at, f.kind) for game in games for hand in game.hands for f in hand.unused}
    used = [f for f in facts if f.kind != "unreadable" and (f.at, f.kind) not in out_of_place]
    shown = _extent([hand for _, hand in played], facts, len(records))
    mark = _marked_lines if profile.reads_lines else _marked_fields
    room = _MOST_LINES if played else _OPENING_LINES
    lines = list(islice(mark(profile, records, used, shown), room + 1))
    tricks = [_shown_trick(trick, game) for game, hand in played[:1] for trick in hand.tricks]
    return FirstHand(lines[:room], tricks, not profile.reads_lines, len(lines) > room)


def _extent(hands: list[ReadHand], facts: list[Fact], records: int) -> range:
    if not hands:
        return range(records)
    first, *later = ([p.fact.at for trick in hand.tricks for p in trick.plays] for hand in hands)
    last_play = max(first)
    ends = [fact.at for fact in facts if fact.kind in _OPENS_A_HAND]
    stop = min((at for at in chain(ends, *later) if at > last_play), default=records)
    return range(max(0, min(first) - _LINES_BEFORE_A_PLAY), stop)


def _shown_trick(trick: LoggedTrick, game: ReadGame) -> ShownTrick:
    names: dict[int | None, str] = dict(enumerate(game.table.seating.names))
    rules, is_ordered = game.table.rules, trick.plays[0].ordered
    winner = trick.as_played(rules).winner if is_ordered and trick.is_whole(rules) else None
    return ShownTrick(
        plays=[(names.get(play.seat, "?"), play.card) for play in trick.plays],
        leader=names.get(trick.plays[0].seat) if is_ordered else None,
        winner=names.get(winner),
        reported_winner=names.get(trick.winner),
        line=min(play.fact.line for play in trick.plays),
    )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def _marked_lines(
    profile: Profile, records: list[RawRecord], facts: list[Fact], shown: range
) -> Iterator[MarkedLine]:
    said: dict[int, list[Fact]] = {}
    for fact in facts:
        said.setdefault(fact.at, []).append(fact)
    for at in shown:
        record = records[at]
        marks = [""] * len(record.text)
        for fact in said.get(at, ()):
            for start, end, mark in _places(profile, fact, record.text):
                marks[start:end] = [mark] * (end - start)
        runs = groupby(zip(_shortened(record.text), marks, strict=False), key=lambda pair: pair[1])
        parts = [("".join(letter for letter, _ in run), mark) for mark, run in runs]
        yield MarkedLine(record.line, at in said, parts)


def _places(profile: Profile, fact: Fact, text: str) -> Iterator[tuple[int, int, str]]:
    """By matching again, as a search for seat 2 would also find the 2 of "trick 2"."""
    with suppress(TimeoutError):
        for pattern in (each for each in profile.compiled if each.kind == fact.kind):
            for match in pattern.compiled.finditer(text, timeout=_SECONDS_A_LINE):
                roles = [role for role in match.groupdict() if role in _MARKS]
                if all(_are_alike(match.captures(r), fact.fields.get(r, ())) for r in roles):
                    for role in roles:
                        yield from ((*span, _MARKS[role]) for span in match.spans(role))


def _are_alike(captured: Iterable[str], read: Iterable[str]) -> bool:
    return [each.strip() for each in captured] == [each.strip() for each in read]


def _marked_fields(
    profile: Profile, records: list[RawRecord], facts: list[Fact], shown: range
) -> Iterator[MarkedLine]:
    # By the identity of the fields, which a JSON value has in common as it opens and closes.
    marks: dict[int, dict[str, str]] = {}
    for fact in facts:
        marks.setdefault(id(records[fact.at].fields), {})
        for holder, name, mark in _fields_read(profile, fact, records[fact.at]):
            marks.setdefault(id(holder.fields), {})[name] = mark
    for record in (records[at] for at in shown):
        own = marks.get(id(record.fields)) if record.fields else None
        # The values of an object that is keyed by player are in the record that holds it too.
        is_repeated = own is None and record.path.endswith("*") and record.phase == "whole"
        if record.phase != "closes" and (record.text or own) and not is_repeated:
            yield MarkedLine(record.line, own is not None, _field_parts(record, own or {}))


def _fields_read(
    profile: Profile, fact: Fact, record: RawRecord
) -> Iterator[tuple[RawRecord, str, str]]:
    for kind, rule in profile.in_order:
        applies = (kind, rule.at) == (fact.kind, record.path) and selected(rule, record)
        if not applies or any(record.get(name) != value for name, value in rule.when.items()):
            continue
        for role in rule.fields.keys() & _MARKS.keys():
            for name in rule.fields[role]:
                holder = record
                while name.startswith("../") and holder.parent:
                    holder, name = holder.parent, name[3:]
                yield from ((holder, each, _MARKS[role]) for each in _as_logged(holder, name))


def _as_logged(record: RawRecord, name: str) -> list[str]:
    """The rank and the suit, for the field that joins them."""
    if not name.endswith(CARD_FIELD):
        return [name]
    prefix = name.removesuffix(CARD_FIELD)
    beside = [each.removeprefix(prefix) for each in record.fields if each.startswith(prefix)]
    beside = [each for each in beside if each not in (CARD_FIELD, "key")]
    return [prefix + each for each in rank_and_suit(beside) or beside]


def _field_parts(record: RawRecord, marks: dict[str, str]) -> _Parts:
    if not record.fields:
        return [(_shortened(record.text), "")]
    parts = [(f"{record.path}  ", "")] if record.path else []
    between = ""
    for name, value in record.fields.items():
        if name in marks or not (name == "key" or name.endswith(CARD_FIELD)):
            text = f"[{', '.join(value)}]" if isinstance(value, list) else value
            parts += [(f"{between}{name}: ", ""), (_shortened(text), marks.get(name, ""))]
            between = ", "
    return parts


def mistake_in(profile: str) -> str | None:
    """Why the text is not a profile, if it is not."""
    try:
        parse_profile(profile)
    except FormatError as error:
        return str(error)
    return None
