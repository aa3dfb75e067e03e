"""A client's log of Trend Micro's 2018 contest, or the server's messages as JSON."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from hearts_events.events import observations as ev
from hearts_events.events.rule_sources import FormatRules
from hearts_events.reading.base import Draft, Format, ReadOptions
from hearts_events.reading.building.logged import Gap, Placed
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.json_records import json_records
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
from hearts_events.wording import excerpt

_BEFORE_PLAY = ("new_deal", "receive_opponent_cards", "pass_cards_end", "expose_cards_end")
_OF_A_HAND = (*_BEFORE_PLAY, "turn_end", "round_end", "deal_end")
_OF_A_GAME = ("new_game", "game_end", "game_stop")
_GREETINGS = ("new_peer", "new_peer_2", "game_prepare")
_PROMPTS = (*_GREETINGS, "pass_cards", "expose_cards", "new_round", "your_turn")
_REPLIES = ("join", "pass_my_cards", "expose_my_cards", "pick_card")
_NAMES = (*_OF_A_HAND, *_OF_A_GAME, *_PROMPTS)

_PREFIX = re.compile(
    r"[^a-z{]{0,60}(?:T[^a-z{]{0,30})?(?:debug|info|warning|error)\b[\s:\]-]*", re.I
)
_ANY_NAME = "|".join(_NAMES)
_SIGN = re.compile(
    rf"""\b(?:{_ANY_NAME})\s{{1,99}}[^{{\n]{{0,80}}\{{u?'|"eventName"\s*:\s*"(?:{_ANY_NAME})\"""",
    re.I,
)
_TABLE_FIELD = re.compile(r"""['"](?:playerName|gameNumber|dealNumber|eventName)['"]""", re.I)
_OWN_FIELD = re.compile(r"""['"](?:playerName|gameNumber|dealNumber)['"]""", re.I)
_ONE_JSON_VALUE = re.compile(r"\s*(?:\[\s*\{|\{[ \t]*\n)")
# The sample client says in words what each message has told it of a player.
_OF_A_PLAYER = re.compile(r"(?:player|user) name:([^,]*)(,.*)", re.I)
_IN_WORDS = re.compile(r", *(\w+ \w+:) *(\[[^\[\]]*\]|[^,]*)")
_FIELD_FOR: dict[str, tuple[str, ev.Unread]] = {
    "pick card:": ("roundCard", "play"),
    "initial cards:": ("initialCards", "deal"),
    "picked cards:": ("pickedCards", "pass"),
    "receive cards:": ("receivedCards", "pass"),
    "deal score:": ("dealScore", "score"),
    "game score:": ("gameScore", "score"),
}

_Piles = dict[int, tuple[Card, ...]]


@dataclass
class _ContestHand(HeldHand):
    """Before `deal_end`, only the logging bot's own cards are known."""

    dealt: _Piles = field(default_factory=dict)
    passed: _Piles = field(default_factory=dict)
    givers: dict[int, tuple[int, int]] = field(default_factory=dict)
    exposed: dict[tuple[int, Card], int] = field(default_factory=dict)
    deal_line: int | None = None
    taken: _Piles = field(default_factory=dict)
    first_said: dict[object, object] = field(default_factory=dict)

    def opening(self) -> list[Placed]:
        hands = tuple(map(self.dealt.get, range(SEATS))) if self.dealt else None
        events = [Placed(ev.HandDealt(hands=hands), self.deal_line or self.line)]
        for to, (seat, line) in sorted(self.givers.items(), key=lambda entry: entry[1][0]):
            passed = ev.CardsPassed(seat=seat, to=to, cards=self.passed.get(seat))
            events.append(Placed(passed, line))
        for (seat, card), line in self.exposed.items():
            events.append(Placed(ev.CardExposed(seat=seat, card=card), line))
        return events


def _learn(known: _Piles, seat: int, cards: tuple[Card, ...]) -> bool:
    """Gives whether the cards agree with what the log said before."""
    agrees = sorted(known.get(seat, cards)) == sorted(cards)
    known[seat] = cards
    return agrees


def _penalties(players: list[Fields], name: str) -> Row:
    return tuple(-player.number(name) for player in players)


class _Contest(BroadcastReader[_ContestHand]):
    implied = FormatRules("trend-micro", fixed_hands=4)
    _game_number: object = None
    _last = Fields({})

    def hear(self, line: int, text: str) -> None:
        if not (said := _OF_A_PLAYER.match(text)):
            return
        with suppress(ValueError):
            player = self.by_seat(self._last)[self.seat(said[1].strip())]
            for label, value in _IN_WORDS.findall(said[2]):
                name, about = _FIELD_FOR.get(label.lower(), ("", "play"))
                if name in player:
                    self.check(Echo(line, label, value), player[name], about)

    def take(self, message: Message) -> None:
        name, self._last = message.name, message.data
        if name == "new_game":
            self._begin(message)
        elif name in _OF_A_HAND:
            self._take_for_hand(message)
        elif name == "game_end":
            self._end(message)
        elif name == "game_stop":
            self.close_hand()
            self.playing = False
        elif name not in (*_PROMPTS, *_REPLIES):
            raise ValueError(f"{excerpt(name)} is not an event of the contest")
        hand, data = self.hand, message.data
        if hand and hand.is_whole_so_far and data.get("dealNumber") == hand.number:
            with suppress(ValueError):
                own = [Fields(data["self"])] if "self" in data else []
                for player in (*own, *(data.objects("players") if "players" in data else ())):
                    self._check_player(hand, player, message.line)

    def _check_player(self, hand: _ContestHand, player: Fields, line: int) -> None:
        """Every message repeats each player's cards and scores."""
        seat = self.seat(player.text("playerName"))

        def cards(name: str) -> set[Card]:
            return set(player.cards(name)) if name in player else set()

        def check(name: str, known: object, about: ev.Unread) -> None:
            if player.get(name) not in (None, "", []):
                self.check(Echo(line, name, player[name]), known, about)

        def check_unchanged(name: str, about: ev.Unread, since: int | str = "the deal") -> None:
            if player.get(name) not in (None, "", []):
                check(name, hand.first_said.setdefault((seat, name, since), player[name]), about)

        check_unchanged("pickedCards", "pass")
        check_unchanged("receivedCards", "pass")
        tricks = sum(map(len, hand.taken.values())) // SEATS
        check_unchanged("scoreCards", "trick_winner", since=tricks)
        check_unchanged("dealScore", "score", since=tricks)
        check_unchanged("gameScore", "score", since="the end" if hand.score else "the deal")
        if played := hand.played_by(seat):
            check("roundCard", played[-1], "play")
        check("scoreCards", cards("scoreCards") & {*hand.taken.get(seat, ())}, "trick_winner")
        if seat in hand.dealt:
            held = {*hand.dealt[seat], *cards("receivedCards")} - cards("pickedCards")
            check("cards", held - {*played}, "play")
            # These are left as they were offered until the player's next turn.
            check("candidateCards", cards("candidateCards") & held, "play")

    def _begin(self, message: Message) -> None:
        self.begin_game(roster(message.data), message.line)
        self._game_number = message.data.get("gameNumber")

    def _is_another_game(self, data: Fields) -> bool:
        return not self.playing or data.get("gameNumber") not in (None, self._game_number)

    def _take_for_hand(self, message: Message) -> None:
        line, _, name, data = message
        number = data.number("dealNumber", HANDS)
        if joined_late := self._is_another_game(data):
            self._begin(message)
        hand = self.hand
        if hand is None or hand.number != number or name == "new_deal":
            hand = self.begin_hand(_ContestHand(line, number, joined_late and name != "new_deal"))
        players = self.by_seat(data) if "players" in data else []
        self._note_public(hand, players, line)
        match name:
            case "new_deal":
                own = Fields(data["self"])
                hand.dealt[self.seat(own.text("playerName"))] = own.cards("cards")
                if players and all("gameScore" in player for player in players):
                    hand.totals_before = _penalties(players, "gameScore")
            case "receive_opponent_cards":
                self._note_cards(hand, [Fields(data["self"])], message)
            case "turn_end":
                seat, card = self.seat(data.text("turnPlayer")), parse_card(data["turnCard"])
                hand.play(message, _position(hand, data, players), seat, card)
            case "round_end":
                winner = self.seat(data.text("roundPlayer"))
                hand.trick_won(message, data.number("roundNumber", TRICKS), winner)
                trick = (card for _, card in hand.played[-SEATS:])
                hand.taken[winner] = (*hand.taken.get(winner, ()), *trick)
            case "deal_end":
                self._end_hand(hand, self.by_seat(data), message)

    def _note_public(self, hand: _ContestHand, players: list[Fields], line: int) -> None:
        """Every message repeats these, so one lost message does not lose them."""
        for seat, player in enumerate(players):
            if player.get("receivedFrom"):
                hand.givers.setdefault(seat, (self.seat(player.text("receivedFrom")), line))
            for card in player.cards("exposedCards") if "exposedCards" in player else ():
                hand.exposed.setdefault((seat, card), line)

    def _note_cards(self, hand: _ContestHand, players: list[Fields], message: Message) -> None:
        dealt, passed, received, givers = [], [], [], []
        for player in players:
            seat = self.seat(player.text("playerName"))
            if "initialCards" in player:
                dealt.append((seat, player.cards("initialCards")))
            if player.get("pickedCards"):
                passed.append((seat, player.cards("pickedCards")))
            if player.get("receivedFrom"):
                giver = self.seat(player.text("receivedFrom"))
                givers.append((seat, giver))
                if "receivedCards" in player:
                    received.append((giver, player.cards("receivedCards")))
        agreed = [_learn(hand.dealt, *entry) for entry in dealt]
        agreed += [_learn(hand.passed, *entry) for entry in (*received, *passed)]
        agreed += [hand.givers.setdefault(to, (by, message.line))[0] == by for to, by in givers]
        if len(players) == SEATS:
            agreed.append(hand.passed.keys() <= {giver for giver, _ in hand.givers.values()})
        if not all(agreed):
            # Nothing says which account is right, so nobody is held to either.
            hand.dealt, hand.passed = {}, {}
            why = "the log gives two accounts of the deal or the pass"
            hand.add_gap(Gap(message.line, message.text, why))

    def _end_hand(self, hand: _ContestHand, players: list[Fields], message: Message) -> None:
        if hand.score:
            raise ValueError("the hand has ended already")
        points, totals = _penalties(players, "dealScore"), _penalties(players, "gameScore")
        hand.score, hand.score_line = ev.ScoreReported(points=points, totals=totals), message.line
        self._note_cards(hand, players, message)
        hand.deal_line = message.line

    def _end(self, message: Message) -> None:
        if self._is_another_game(message.data):
            self._begin(message)
        players = self.by_seat(message.data)
        winners = tuple(seat for seat, player in enumerate(players) if player.number("rank") == 1)
        hands = len(players[0].items("deals")) if "deals" in players[0] else None
        self.end_game(message.line, hands, _penalties(players, "gameScore"), winners)
        with suppress(ValueError):
            for player in players:
                total = sum(deal.number("score") for deal in player.objects("deals"))
                self.check(Echo(message.line, "deals", total), player["gameScore"], "score")


def _position(hand: _ContestHand, data: Fields, players: list[Fields]) -> int:
    """Which play of the hand this is: by the cards left, or else the next of its trick."""
    first = (data.number("roundNumber", TRICKS) - 1) * SEATS + 1
    position = max(first, hand.position + 1)
    if players and all("cardsCount" in player for player in players):
        position = SEATS * len(TRICKS) - sum(player.number("cardsCount") for player in players)
    if not first <= position < first + SEATS:
        raise ValueError("this play does not fit in its trick")
    return position


def _message(line: int, text: str, name: str | None, value: object) -> Message | Gap:
    try:
        data = Fields(load_literal(value) if isinstance(value, str) else value)
        if "eventName" in data:
            return Message(line, text, data.text("eventName").lower(), Fields(data["data"]))
    except ValueError as error:
        return Gap(line, text, str(error))
    if name is None:
        return Gap(line, text, "no event is named for this")
    return Message(line, text, name, data)


def _messages(document: Document) -> Iterator[Message | Gap | Chatter]:
    # An event's name, which is a gap unless its data follows.
    named: Gap | None = None
    for line, saved in document.lines():
        whole = as_printed(saved)
        prefix = _PREFIX.match(whole)
        text = whole[prefix.end() if prefix else 0 :].strip()
        if text.lower() in _NAMES:
            if named:
                yield named
            named = Gap(line, text.lower(), "the event's data does not follow its name")
        elif (named and (text.startswith("{") or _TABLE_FIELD.search(text))) or (
            text.startswith("{") and (not prefix or _TABLE_FIELD.search(text))
        ):
            data = text[max(text.find("{"), 0) :]
            yield _message(line, text, named.text if named else None, data)
            named = None
        else:
            yield Chatter(line, text)
    if named and named.line < line:  # Else the log only stops there.
        yield named


def _detect(document: Document, head: str) -> bool:
    head = as_printed(head)
    return bool(_OWN_FIELD.search(head) and _SIGN.search(head))


def _read(document: Document, options: ReadOptions) -> Iterator[Draft]:
    contest = _Contest(options.ignore)
    if not _ONE_JSON_VALUE.match(document.head()):
        return contest.read(_messages(document))
    records = json_records(document)
    return contest.read(_message(line, str(value), None, value) for line, value in records)


FORMAT = Format("trend-micro", _detect, _read)
