"""The screen: the kernel passes the clean games of a piece, and the fold explains the others."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.passes import adjudicate_taped
from hearts_events.errors import RulesError
from hearts_events.events.game import Game
from hearts_events.kernel.action_lists import DEAL_WIDTH, MARGIN, check_lines
from hearts_events.kernel.checking import CHECK, cycle_of
from hearts_events.kernel.records import rules_record
from hearts_events.kernel.tape import tape_of
from hearts_events.kernel.tokens import LINE_END
from hearts_events.reading.base import Failure, ReadOptions, Stopped
from hearts_events.reading.games import finish_in, games_in
from hearts_events.reading.inputs import Input
from hearts_events.reading.known.openspiel.actions import CARDS, new_draft
from hearts_events.rules.cards import DECK
from hearts_events.running.bulk.batch import Batch
from hearts_events.running.bulk.passed import PassedGame, passed
from hearts_events.running.bulk.scanning import ScannedEvents, Scanner, with_id

_PLACES = np.array([DECK.index(card) for card in CARDS], np.int64)
_SHORTEST_ACTION_LIST = 200  # Bytes. A whole hand has over 100 numbers.


def screened(
    piece: Input, options: ReadOptions, batch: Batch, may_be_empty: bool
) -> Iterator[Game | AuditedGame | Failure]:
    """Adds the clean games to the batch, and gives the others, all in their order."""
    is_plain = piece.document.is_piece and not options.ignore  # Only a reader leaves lines out.
    if is_plain and piece.format == "openspiel" and not batch.has_room():
        yield from _action_lists(piece, options, batch, may_be_empty)
        return
    for game in scanned(piece, options, may_be_empty, writes=batch.has_room()):
        result = game if isinstance(game, Failure) else checked(game, batch)
        if isinstance(result, PassedGame):
            batch.add_passed(result)
        else:
            yield result


def scanned(
    piece: Input, options: ReadOptions, may_be_empty: bool, *, writes: bool
) -> Iterator[Game | Failure]:
    is_an_event_log = piece.document.is_piece and piece.format == "events"
    read = Scanner(writes=writes).read if is_an_event_log else None
    return games_in(piece, options, may_be_empty, read)


def checked(game: Game, batch: Batch) -> PassedGame | AuditedGame | Game:
    """A game with a decision is given back as it is, since the kernel can do nothing for it."""
    if isinstance(game.events, ScannedEvents):
        tape = game.events.tape()
    else:
        tape = tape_of(game.events[1:], len(game.players))
    if clean := passed(game, tape, *batch.looking_for(game)):
        return clean
    return with_id(game) if tape is None else adjudicate_taped(with_id(game), tape)


def _action_lists(
    piece: Input, options: ReadOptions, batch: Batch, may_be_empty: bool
) -> Iterator[Game | Failure]:
    text, first = piece.document.data(), piece.document.first_line
    try:
        like = finish_in(piece, new_draft(first), options)
    except RulesError:
        like = None
    if like is None or like.rules.minutes:
        yield from games_in(piece, options, may_be_empty)
        return
    data = np.frombuffer(b"".join([MARGIN, text, b"\n", MARGIN]), np.uint8)
    rules, cycle = rules_record(like.rules), cycle_of(like.rules)
    checks = np.zeros(1, CHECK)
    checks["sought"] = sought = batch.coverage.sought(like.rules)
    most_deals = min(batch.deals.room, len(data) // _SHORTEST_ACTION_LIST)
    deals = np.zeros((most_deals, DEAL_WIDTH), np.int64)
    runs = np.zeros((len(data) // _SHORTEST_ACTION_LIST + 1, 3), np.int64)
    runs = runs[: check_lines(rules, cycle, data, _PLACES, checks, deals, runs)]
    found = sought & ~int(checks[0]["sought"])
    deals[:, 0] += first
    starts = np.append(0, np.flatnonzero(data == LINE_END) + 1 - len(MARGIN))
    for clean, line, stop in runs.tolist():
        if clean:
            batch.add_clean_hands(like, clean, found, deals[:clean].tobytes())
            deals, may_be_empty = deals[clean:], True
        if line < stop or not may_be_empty:
            lines = text[starts[line] : starts[stop]]
            rest = replace(piece.document, content=lines, first_line=first + line)
            for each in games_in(piece._replace(document=rest), options, may_be_empty):
                yield each
                if isinstance(each, Stopped):
                    return
