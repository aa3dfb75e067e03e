"""Console output of OpenAI-Gym-Hearts: a Python dict for each event, among chatter."""

import operator
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from hearts_events.events import observations as ev
from hearts_events.events.rule_sources import FormatRules
from hearts_events.reading.base import Draft, Format, ReadOptions
from hearts_events.reading.building.logged import Gap, Placed
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.echoes import Echo
from hearts_events.reading.known.programs.broadcasts import (
    HANDS,
    SEATS,
    TRICKS,
    BroadcastReader,
    Chatter,
    HeldHand,
    Message,
    Row,
    roster,
)
from hearts_events.reading.known.programs.loose_fields import Fields
from hearts_events.reading.known.programs.python_literals import as_printed, load_literal
from hearts_events.rules.cards import Card, parse_card
from hearts_events.wording import excerpt, folded

_SIGN = re.compile(
    r"""\{ *['"]event_name['"] *: *['"] *(GameStart|NewRound|PassCards|PlayTrick|Show[TP])""", re.I
)
# Loose, so that an event line that has lost its start or its end is not taken for chatter.
_EVENT_LINE = re.compile(r"""\{\s*['"]ev|event_name['"]|['"]broadcast['"]""", re.I)
_PROMPTS = ("playtrick_action", "passcards_action")

_Shown = dict[int, tuple[tuple[Card, ...], int]]


@dataclass
class _GymHand(HeldHand):
    dealt: _Shown = field(default_factory=dict)
    after_pass: _Shown = field(default_factory=dict)
    trick: int = 0
    table: dict[int, Card] = field(default_factory=dict)

    def opening(self) -> list[Placed]:
        dealt, held = _by_seat(self.dealt), _by_seat(self.after_pass)
        if not (self.after_pass or self.position or self.score) and self.dealt:
            return [Placed(ev.HandDealt(hands=dealt), self.line)]
        if len(self.dealt) == len(self.after_pass) == SEATS:
            if _all_cards(self.dealt) != _all_cards(self.after_pass):
                self._doubt("the hands after the pass do not hold the cards that were dealt")
                return super().opening()
            # Which pass was due depends on the hand's number.
            if self.number:
                return [Placed(ev.HandDealt(hands=dealt), self.line), *self._passes()]
        elif self._has_lost_a_hand():
            self._doubt("a player's hand before or after the pass is missing")
        if not self.after_pass:
            return super().opening()
        return [Placed(ev.HandDealt(hands=held, after_pass=True), self.line)]

    def _has_lost_a_hand(self) -> bool:
        """In human mode only the human's cards are printed, both before and after the pass."""
        if not self.dealt or self.dealt.keys() == self.after_pass.keys():
            return False
        return bool(self.position) and not (self.has_gap or self.joined_late)

    def _doubt(self, why: str) -> None:
        self.body.insert(0, Gap(self.line, "PassCards", why))

    def _passes(self) -> Iterator[Placed]:
        for seat, (dealt, _) in sorted(self.dealt.items()):
            kept, line = self.after_pass[seat]
            gone = [card for card in dealt if card not in kept]
            if not gone:
                yield Placed(ev.CardsPassed(seat=seat, to=seat), line)
            for to, (held, _) in sorted(self.after_pass.items()):
                if cards := tuple(card for card in gone if card in held):
                    yield Placed(ev.CardsPassed(seat=seat, to=to, cards=cards), line)


def _by_seat(shown: _Shown) -> tuple[tuple[Card, ...] | None, ...]:
    return tuple(shown[seat][0] if seat in shown else None for seat in range(SEATS))


def _all_cards(shown: _Shown) -> list[Card]:
    return sorted(chain.from_iterable(cards for cards, _ in shown.values()))


class _Console(BroadcastReader[_GymHand]):
    implied = FormatRules("gym-hearts", unlogged=("target",))

    def __init__(self, first_players: tuple[str, ...], ignored: tuple[str, ...]) -> None:
        super().__init__(ignored)
        self.players = first_players
        self._heard: dict[str, Echo] = {}  # The console announces each event before it comes.

    def hear(self, line: int, text: str) -> None:
        label, colon, value = text.strip().partition(":")
        self._heard[folded(label)] = Echo(line, label + colon, value)

    def _check_heard(self, known: Mapping[str, object], about: ev.Unread) -> None:
        for label, value in known.items():
            echo = self._heard.pop(label.casefold(), None)
            if echo and (self.hand is None or self.hand.is_whole_so_far):
                self.check(echo, value, about)

    def take(self, message: Message) -> None:
        line, _, name, data = message
        match name:
            case "gamestart":
                self.begin_game(roster(data), line)
            case "newround":
                self._new_round(message)
            case "passcards" | "showplayerhand":
                self._show_hand(message)
            case "playtrick":
                self._check_prompt(message)
            case "showtrickaction":
                self._show_play(message)
            case "showtrickend":
                self._end_trick(message)
            case "roundend":
                self._end_round(message)
            case "gameover":
                totals, winner = self._totals(data), self.seat(data.text("Winner"))
                self.end_game(line, data.number("Round", HANDS), totals, (winner,))
                self._check_heard(self._by_name(totals), "score")
                self._check_heard({"Winner": self.players[winner]}, "winner")
            case _ if name not in _PROMPTS:
                raise ValueError(f"{excerpt(name)} is not an event of OpenAI-Gym-Hearts")

    def _totals(self, data: Fields) -> Row:
        return tuple(player.number("score") for player in self.by_seat(data))

    def _by_name(self, row: Row) -> dict[str, int]:
        return dict(zip(self.players, row, strict=True))

    def _check_prompt(self, message: Message) -> None:
        """A player who is to play is shown their cards, and those on the table."""
        hand, (line, _, _, data) = self.hand, message
        if hand is None or not hand.is_whole_so_far:
            return
        with suppress(ValueError, KeyError):
            seat = self.seat(data.text("playerName"))
            held = set(hand.after_pass[seat][0]) - set(hand.played_by(seat))
            self.check(Echo(line, "hand", data["hand"]), held, "play")
            table = [one["card"] for one in data.objects("currentTrick")]
            on_the_table = list(hand.table.values()) if hand.position % SEATS else []
            self.check(Echo(line, "currentTrick", table), on_the_table, "play")

    def _current(self, line: int) -> _GymHand:
        if self.hand:
            return self.hand
        joined_late = not self.playing
        if joined_late:
            self.begin_game(self.players, line)
        return self.begin_hand(_GymHand(line, joined_late=joined_late))

    def _new_round(self, message: Message) -> None:
        if not self.playing:
            self.begin_game(roster(message.data), message.line)
        totals = self._totals(message.data)
        self.close_hand()
        # Until RoundEnd gives the number, only unbroken totals show that no hand is lost.
        number = self.hands_written + 1 if totals == self.totals else None
        self.begin_hand(_GymHand(message.line, number, totals_before=totals))
        self._check_heard(self._by_name(totals), "score")

    def _end_round(self, message: Message) -> None:
        totals, number = self._totals(message.data), message.data.number("Round", HANDS)
        hand = self._current(message.line)
        if hand.number not in (None, number):
            # Parts of two hands have run together, and nothing shows where they meet.
            why = f"hand {hand.number} ends as hand {number}, so lines are lost or repeated"
            self.hand = _GymHand(hand.line, hand.number, totals_before=hand.totals_before)
            self.hand.add_gap(Gap(message.line, message.text, why))
            hand = self.begin_hand(_GymHand(message.line))
        hand.number = number
        hand.score, hand.score_line = ev.ScoreReported(totals=totals), message.line
        self._check_heard(self._by_name(totals), "score")
        if hand.totals_before:
            points = tuple(map(operator.sub, totals, hand.totals_before))
            self._check_heard({"reward": self._by_name(points)}, "score")
        self.close_hand()

    def _show_hand(self, message: Message) -> None:
        seat, cards = self.seat(message.data.text("playerName")), message.data.cards("hand")
        hand = self._current(message.line)
        shown = hand.dealt if message.name == "passcards" else hand.after_pass
        if hand.position or shown.setdefault(seat, (cards, message.line))[0] != cards:
            raise ValueError("this hand of cards is out of place")
        if seat in hand.dealt and (gone := set(hand.dealt[seat][0]) - set(cards)):
            self._check_heard({f"{self.players[seat]} pass cards": gone}, "pass")

    def _show_play(self, message: Message) -> None:
        trick = message.data.number("trickNum", TRICKS)
        entries = message.data.objects("currentTrick")
        table = {self.seat(one.text("playerName")): parse_card(one["card"]) for one in entries}
        if not 0 < len(table) == len(entries):
            raise ValueError("currentTrick must list a card for each player who has played")
        hand, position = self._current(message.line), (trick - 1) * SEATS + len(table)
        before = hand.table if trick == hand.trick else {}
        if before.keys() <= table.keys() and len(before.items() - table.items()) == 1:
            # One card is written in two ways. More would show that lines are lost.
            echo = Echo(message.line, "currentTrick", [*table.values()])
            table |= before
            self.check(echo, [*table.values()], "play")
        if table == before:
            return
        if position <= hand.position:
            raise ValueError("this play is repeated or out of order")
        if not before.items() <= table.items():
            raise ValueError("the cards on the table are not those that were played")
        # The table is in seat order, so of several new cards none is known to be the last.
        new = [seat for seat in table if seat not in before]
        if len(new) == 1:
            hand.play(message, position, new[0], table[new[0]])
            self._check_heard({self.players[seat]: card for seat, card in table.items()}, "play")
            self._check_heard({f"{self.players[new[0]]} choose card": table[new[0]]}, "play")
        else:
            hand.note_loss(message)
        hand.trick, hand.table, hand.position = trick, table, position

    def _end_trick(self, message: Message) -> None:
        data = message.data
        trick, winner = data.number("trickNum", TRICKS), self.seat(data.text("trickWinner"))
        cards, hand = data.cards("cards"), self._current(message.line)
        if trick * SEATS == hand.position:
            if len(set(hand.table.values()) - set(cards)) > 1:
                raise ValueError("the trick's cards are not those that were played")
            self.check(Echo(message.line, "cards", cards), [*hand.table.values()], "play")
        hand.trick_won(message, trick, winner)
        self._check_heard({"Winner": self.players[winner], "cards": cards}, "trick_winner")


def _messages(document: Document) -> Iterator[Message | Gap | Chatter]:
    last_text, last_event = "", None
    for line, saved in document.lines():
        text = as_printed(saved)
        if not _EVENT_LINE.search(text):
            yield Chatter(line, text)
            continue
        if (text := text.strip()) == last_text:
            continue
        last_text = text
        try:
            event = Fields(load_literal(text[max(text.find("{"), 0) :]))
            message = Message(line, text, event.text("event_name").lower(), Fields(event["data"]))
        except ValueError as error:
            yield Gap(line, text, str(error))
            continue
        # Every agent prints each broadcast.
        if event.data != last_event:
            last_event = event.data
            yield message


def _first_players(document: Document) -> tuple[str, ...]:
    """A log that begins during a hand names its seats only at that hand's end."""
    for entry in _messages(document):
        if isinstance(entry, Message):
            with suppress(ValueError):
                return roster(entry.data)
    return ()


def _detect(document: Document, head: str) -> bool:
    return bool(_SIGN.search(as_printed(head)))


def _read(document: Document, options: ReadOptions) -> Iterator[Draft]:
    return _Console(_first_players(document), options.ignore).read(_messages(document))


FORMAT = Format("gym-hearts", _detect, _read)
