"""One game's plays as events."""

from itertools import pairwise
from typing import NamedTuple

from hearts_events.errors import FormatError
from hearts_events.formats.base import Draft
from hearts_events.formats.plays_table import ordering
from hearts_events.formats.plays_table.entries import Entry, Trick, labels_by_trick, split_hands
from hearts_events.formats.plays_table.ordering import Hands, Table
from hearts_events.formats.seating import (
    MOST_HANDS_SKIPPED,
    Seating,
    likely_rules,
    regulars,
    seat_players,
    seated,
    stated_size,
    whole_number,
)
from hearts_events.game.cards import UNSEEN, parse_card
from hearts_events.game.events import CardPlayed, GameStarted, HandDealt, TrickReported
from hearts_events.game.plain_lines import play_of
from hearts_events.game.settling import FormatRules
from hearts_events.wording import count


class Shape(NamedTuple):
    """What the whole table shows. `first_hand` is None if hand numbers run on across games."""

    row_a_trick: bool
    first_hand: int | None
    first_trick: int


def draft_game(entries: list[Entry], shape: Shape, user_rules: str | None) -> Draft:
    headings = [entry.player for entry in entries if entry.row is entries[0].row]
    by_order = shape.row_a_trick and all(map(ordering.names_an_order, headings))
    if shape.row_a_trick:
        seating = _seat_columns(headings, entries, by_order)
    else:
        seating = seat_players(labels_by_trick(entries), stated_size(user_rules))
    rules = likely_rules(len(seating.names), FormatRules(), user_rules)
    title = f"Game {entries[0].game}" if entries[0].game else None
    draft = Draft(GameStarted(players=seating.names, title=title), entries[0].row.line)
    table = Table(seating, rules, ordering.flag_roles(entries))
    hands = split_hands(_with_usable_names(entries, table, draft), rules, shape.first_trick)
    if by_order:
        hands = ordering.order_numbered_cards(table, hands)
    elif shape.row_a_trick:
        hands = ordering.derived(table, hands)
    else:
        hands, was_derived = ordering.order_rows(table, hands)
        if was_derived:
            draft.notes.append(
                "the rows are not in order of play, so turns were derived and not checked, and "
                "a trick given to the wrong seat would show as revokes; "
                "--column order=HEADING gives the order"
            )
    if shape.row_a_trick:
        _drop_cards_to_come(next(reversed(hands.values()))[-1])
    _note_unordered(draft, hands)
    for skipped, tricks in zip(_hands_skipped(hands, shape), hands.values(), strict=True):
        for _ in range(skipped + 1):
            draft.add(HandDealt(), min(play.row.line for play in tricks[0].plays))
        _add_hand(draft, table, tricks)
    return draft


def _drop_cards_to_come(last: Trick) -> None:
    """The last row of a table with a row a trick may be a trick under way."""
    while last.ordered and len(last.plays) > 1 and not last.plays[-1].text:
        last.plays.pop()


def _seat_columns(headings: list[str], entries: list[Entry], by_order: bool) -> Seating:
    named = [text for entry in entries for text in (entry.leader, entry.winner) if text]
    numbers = {whole_number(text) for text in named}
    first = 0 if 0 in numbers else 1 if len(headings) in numbers else None
    if by_order:
        if first is not None:
            return seated([str(first + seat) for seat in range(len(headings))])
        seating = seat_players([[name] for name in regulars(named)] * 2, len(headings))
        if not seating.known or len(seating.names) != len(headings):
            raise FormatError(
                "the headings number the cards, so the order of the seats is unknown; "
                "head each column with its player, or give --column leader=HEADING of seat numbers"
            )
        return seating
    seating = seat_players([headings] * 2)
    return seating if first is None else seated(seating.names, first)


def _with_usable_names(entries: list[Entry], table: Table, draft: Draft) -> list[Entry]:
    """Leaves out a "lead" column of suits, or a "winner" column that is about the game."""
    for role in {"leader", "winner"} - table.flags:
        texts = [text for entry in entries if (text := getattr(entry, role))]
        players = sum(table.seating.find(text) is not None for text in texts)
        of_game = role == "winner" and _one_winner_a_hand(entries, table.rules.players)
        if texts and (2 * players < len(texts) or of_game):
            draft.notes.append(
                f"the {role} column was not read: it does not name each trick's {role}"
            )
            blank = {role: ""}
            entries = [entry._replace(**blank) for entry in entries]  # type: ignore[arg-type]
    return entries


def _one_winner_a_hand(entries: list[Entry], seats: int) -> bool:
    pairs = {(entry.hand, entry.winner) for entry in entries if entry.winner}
    return len(pairs) == len({hand for hand, _ in pairs}) and len(entries) > 6 * seats * len(pairs)


def _note_unordered(draft: Draft, hands: Hands) -> None:
    tricks = [trick for hand in hands.values() for trick in hand]
    lines = [trick.plays[0].row.line for trick in tricks if not trick.ordered]
    remedy = "give --column leader=HEADING or --column order=HEADING"
    if len(lines) == len(tricks):
        raise FormatError(f"line {lines[0]}: nothing shows who led each trick; {remedy}")
    if lines:
        draft.notes.append(
            f"nothing shows who led {count(len(lines), 'trick')} (from line {lines[0]}), "
            f"so those cards count as unseen; {remedy}"
        )


def _hands_skipped(hands: Hands, shape: Shape) -> list[int]:
    """How many hands are missing before each one. Numbers far apart are ids, not counts."""
    numbers = [number for label in hands if (number := whole_number(label)) is not None]
    if len(numbers) < len(hands):
        return [0] * len(hands)
    first = shape.first_hand
    if first is None or numbers[0] > MOST_HANDS_SKIPPED:
        first = numbers[0]
    gaps = [max(0, b - a - 1) for a, b in pairwise([first - 1, *numbers])]
    return gaps if sum(gaps) <= MOST_HANDS_SKIPPED else [0] * len(hands)


def _add_hand(draft: Draft, table: Table, tricks: list[Trick]) -> None:
    due = 0
    for trick in tricks:
        line = trick.plays[0].row.line
        if trick.number is not None:
            if trick.number > due:
                draft.unreadable(_text(trick.plays[0]), f"trick {due + 1} has no row", line)
            due = trick.number + 1
        for play in trick.plays:
            _add_play(draft, table, play, trick.ordered)
        for name in table.named(trick, "winner") if trick.ordered else ():
            last = trick.plays[-1]
            if (seat := table.seating.find(name)) is None:
                draft.unreadable(_text(last), "the winner is not one of the players", last.row.line)
            elif len(trick.plays) == table.rules.players and all(p.card for p in trick.plays):
                draft.add(TrickReported(winner=seat), last.row.line)


def _add_play(draft: Draft, table: Table, play: Entry, ordered: bool) -> None:
    try:
        if play.fault:
            raise ValueError(play.fault)
        card, seat = parse_card(play.text), table.seating.seat(play.player)
    except ValueError as error:
        draft.unreadable(_text(play), error, play.row.line)
        return
    if ordered:
        draft.add(play_of(seat, card), play.row.line)
    else:
        # Any order that we chose could make a legal card look like a revoke.
        draft.add(CardPlayed(card=UNSEEN, extra={"seat": seat, "card": card}), play.row.line)


def _text(play: Entry) -> str:
    return ", ".join(play.row.cells)[:500]
