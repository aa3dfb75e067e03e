"""A row for each play, with what its player held and could have played, for a notebook."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, get_args, get_type_hints

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.play import steps_of
from hearts_events.auditing.steps import last_play
from hearts_events.events.decisions import Address
from hearts_events.events.observations import CardPlayed
from hearts_events.game.core.points import points_for
from hearts_events.game.ending import by_seat
from hearts_events.game.legality import legal_cards
from hearts_events.game.scoring import haul_of
from hearts_events.rules.cards import cards_in
from hearts_events.wording import spreadsheet_text

_ROWS_IN_A_GROUP = 50_000


class Graded(NamedTuple):
    grade: str | None = None
    loss: float | None = None
    best: str | None = None


class ExportedPlay(NamedTuple):
    """Lists of cards are parted by spaces. What the log does not show is None."""

    game: str
    hand: int
    trick: int
    order: int
    seat: int | None
    player: str | None
    card: str
    held: str | None
    legal: str | None
    trick_so_far: str
    hearts_broken: bool
    points_so_far: int | None
    hand_points: int | None
    finding: str | None
    grade: str | None
    loss: float | None
    best: str | None


HEADER = ",".join(ExportedPlay._fields) + "\n"


def plays_of(game: AuditedGame, grades: Mapping[Address, Graded]) -> Iterator[ExportedPlay]:
    record, rules = game.record, game.record.rules
    faults = {found.address: found.code for found in reversed(game.findings) if found.card}
    for entry in game.entries:
        official = by_seat(rules, entry.ruled.points)
        for index, _, event, before, after in steps_of(entry.log, entry.hand.known):
            if not isinstance(event, CardPlayed):
                continue
            seat = event.seat if after is before else last_play(after)[0]
            name = held = legal = points = hand_points = None
            if seat is not None:
                name = entry.log.record.players[seat]
                hand_points = official[seat] if official else None
                haul = haul_of(rules, before.tricks)
                points = points_for(rules.table, haul.cards[seat], haul.ace_exposed)
                if before.held[seat].bit_count() == before.sizes[seat] and after is not before:
                    held = " ".join(cards_in(before.held[seat]))
                    legal = " ".join(cards_in(legal_cards(rules, before, seat)))
            address = record.addresses[index]
            yield ExportedPlay(
                game=record.game.id,
                hand=entry.log.number,
                trick=len(before.tricks) + 1,
                order=len(before.trick) + 1,
                seat=seat,
                player=name,
                card=event.card,
                held=held,
                legal=legal,
                trick_so_far=" ".join(card for _, card in before.trick),
                hearts_broken=before.broken,
                points_so_far=points,
                hand_points=hand_points,
                finding=faults.get(address),
                **grades.get(address, Graded())._asdict(),
            )


def as_csv(plays: Iterable[ExportedPlay]) -> str:
    out = io.StringIO()
    guarded = (play._replace(player=spreadsheet_text(play.player or "")) for play in plays)
    csv.writer(out, lineterminator="\n").writerows(guarded)
    return HEADER + out.getvalue()


def as_parquet(plays: Iterator[ExportedPlay]) -> bytes:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    types = {str: pa.string(), int: pa.int64(), bool: pa.bool_(), float: pa.float64()}
    hints = get_type_hints(ExportedPlay).items()
    schema = pa.schema((name, types[(*get_args(hint), hint)[0]]) for name, hint in hints)
    out = io.BytesIO()
    with ParquetWriter(out, schema) as writer:
        while group := [play._asdict() for play in islice(plays, _ROWS_IN_A_GROUP)]:
            writer.write_table(pa.Table.from_pylist(group, schema))
    return out.getvalue()
