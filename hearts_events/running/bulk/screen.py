"""The screen: the kernel passes the clean games of a piece, and the fold explains the others."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from hearts_events import limits
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate_taped
from hearts_events.errors import RulesError
from hearts_events.events.codec import decode
from hearts_events.events.game import Game
from hearts_events.kernel.action_lists import DEAL_WIDTH, check_lines
from hearts_events.kernel.checking import CHECK, cycle_of
from hearts_events.kernel.records import rules_record
from hearts_events.kernel.tape import tape_of
from hearts_events.reading.base import Draft, Failure, ReadOptions, Stopped
from hearts_events.reading.games import finish_in, games_in
from hearts_events.reading.inputs import Input
from hearts_events.reading.known.event_fields import FieldReader, game_texts
from hearts_events.reading.known.openspiel.actions import CARDS, new_draft
from hearts_events.rules.cards import DECK
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.bulk.passed import PassedGame, passed

_PLACES = np.array([DECK.index(card) for card in CARDS], np.int64)
_LONGEST_AS_FIELDS = 20 * limits.EVENTS_IN_A_GAME  # Bytes. No event is as short as 20.
_SHORTEST_ACTION_LIST = 200  # Bytes. A whole hand has over 100 numbers.
_NO_ID = "0" * 32  # Spares making an id that no report will show.


class _CleanHands(NamedTuple):
    """Games of one hand each that need no report. `game` is any of them, with no cards.

    `found` has the situations that they reached, and `deals` their rows for `Deals`.
    """

    game: Game
    number: int
    found: int
    deals: bytes


class _Lines(NamedTuple):
    """Whole games that are left to the ordinary reader."""

    line: int
    text: bytes


def screened(
    piece: Input, options: ReadOptions, batch: Batch, may_be_empty: bool
) -> Iterator[Game | AuditedGame | Failure]:
    """Adds the clean games to the batch, and gives the others, all in their order."""
    parts: Iterator[_Lines | PassedGame | _CleanHands]
    read: Callable[[Input, ReadOptions, bool], Iterator[Game | AuditedGame | Failure]]
    is_plain = piece.document.is_piece and not options.ignore  # Only a reader leaves lines out.
    if is_plain and piece.format == "events":
        parts, read = _event_log(piece, options, batch), partial(_read, batch)
    elif is_plain and piece.format == "openspiel" and not batch.has_room():
        parts, read = _action_lists(piece, options, batch), games_in
    else:
        yield from _read(batch, piece, options, may_be_empty)
        return
    left: list[_Lines] = []
    for part in chain(parts, [None]):
        if isinstance(part, _Lines):
            left.append(part)
            continue
        may_be_empty = may_be_empty or part is not None
        if left:
            rest = replace(piece.document, content=_joined(left), first_line=left[0].line)
            for each in read(piece._replace(document=rest), options, may_be_empty):
                yield each
                if isinstance(each, Stopped):
                    return
            left = []
        if isinstance(part, PassedGame):
            batch.add_passed(part)
        elif part:
            batch.add_clean_hands(*part)


def _joined(parts: list[_Lines]) -> bytes:
    """With the blank lines between them, so that every line keeps its number."""
    texts, line = [], parts[0].line
    for part in parts:
        texts += [b"\n" * (part.line - line), part.text]
        line = part.line + part.text.count(b"\n")
    return b"".join(texts)


def _read(
    batch: Batch, piece: Input, options: ReadOptions, may_be_empty: bool
) -> Iterator[Game | AuditedGame | Failure]:
    for game in games_in(piece, options, may_be_empty):
        if isinstance(game, Failure):
            yield game
            continue
        tape = tape_of(game.events[1:], len(game.players))
        if clean := passed(game, tape, *batch.looking_for(game)):
            batch.add_passed(clean)
        else:
            yield game if tape is None else adjudicate_taped(game, tape)


def _event_log(piece: Input, options: ReadOptions, batch: Batch) -> Iterator[_Lines | PassedGame]:
    text, reader = piece.document.data(), FieldReader()
    line, counted = piece.document.first_line, 0
    for start, begins, ends in game_texts(text):
        body = text[text.find(b"\n", begins) + 1 or ends : ends]
        line, counted = line + text.count(b"\n", counted, begins), begins
        draft = Draft(start, line) if start else None
        if draft and (clean := _from_fields(draft, body, reader, piece, options, batch)):
            yield clean
        else:
            yield _Lines(line, text[begins:ends])


def _from_fields(
    draft: Draft, body: bytes, reader: FieldReader, piece: Input, options: ReadOptions, batch: Batch
) -> PassedGame | None:
    if len(body) > _LONGEST_AS_FIELDS:
        return None
    needs_a_report = batch.has_room()
    if needs_a_report:
        events, draft.stored_form = reader.fields_and_stored_form(body) or (None, None)
    else:
        events = reader.fields(body)
        if draft.start.rules_origin is None:  # Else an id would mark it as read before.
            draft.start = draft.start.model_copy(update={"id": _NO_ID})
    if not events:
        return None
    try:
        # The first events can give a game its date, and the usual rules for two players.
        if needs_a_report or len(draft.start.players) == 2:
            draft.events = [decode(line.decode()) for line in body.split(b"\n", 2)[:2]]
        game = finish_in(piece, draft, options)
    except (RulesError, ValueError):
        return None
    tape = None if game.rules.minutes else tape_of(events, len(game.players))
    return passed(game, tape, *batch.looking_for(game))


def _action_lists(
    piece: Input, options: ReadOptions, batch: Batch
) -> Iterator[_Lines | _CleanHands]:
    text, first = piece.document.data(), piece.document.first_line
    try:
        game = finish_in(piece, new_draft(first), options)
    except RulesError:
        game = None
    if game is None or game.rules.minutes:
        yield _Lines(first, text)
        return
    data = np.frombuffer(text if text.endswith(b"\n") else text + b"\n", np.uint8)
    rules, cycle = rules_record(game.rules), cycle_of(game.rules)
    checks = np.zeros(1, CHECK)
    checks["sought"] = sought = batch.coverage.sought(game.rules)
    most_deals = min(batch.deals.room, len(data) // _SHORTEST_ACTION_LIST)
    deals = np.zeros((most_deals, DEAL_WIDTH), np.int64)
    left = np.empty((len(data) // 2 + 1, 4), np.int64)  # Only the rows that are used take memory.
    rows = check_lines(rules, cycle, data, _PLACES, checks, deals, left)
    found = sought & ~int(checks[0]["sought"])
    deals[:, 0] += first
    for line, start, stop, clean in left[:rows].tolist():
        if clean:
            yield _CleanHands(game, clean, found, deals[:clean].tobytes())
            deals = deals[clean:]
        yield _Lines(first + line, text[start:stop])
