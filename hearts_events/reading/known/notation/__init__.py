"""Our notation, read: what someone can type from a table or a photo."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from hearts_events import limits
from hearts_events.errors import RulesError, past_limit
from hearts_events.events import observations as ev
from hearts_events.events.codec import explain
from hearts_events.events.decisions import Event, PlayerSubstituted
from hearts_events.events.questions import Question
from hearts_events.events.rule_sources import FormatRules, settle, usual_preset
from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.dates import dates_in
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.notation.words import (
    KEYWORDS,
    Seats,
    Word,
    split_names,
    split_words,
)
from hearts_events.reading.numbers import integer
from hearts_events.rules.cards import UNSEEN, find_card, parse_card, parse_cards
from hearts_events.wording import excerpt

_HEADER = re.compile(r"[^\S\n]*(game|players?|rules|date)[^\S\n]*[:：](.*)", re.IGNORECASE)
_PLAYERS = re.compile(r"^[^\S\n]*players?[^\S\n]*[:：]", re.IGNORECASE | re.MULTILINE)
_TRICK_NUMBER = re.compile(r"^\s*(?:([0-9]{1,2})[.)]|trick ?([0-9]{1,2})[.:)])\s(?=.*:)", re.I)
_HAND = re.compile(r"\s*hand\s*[:#]?\s*([0-9]{1,6})?\s*:?\s*(#.*)?", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;:，]+")
_LISTS_CARDS = re.compile(r"\s*(?:deal|holds|pass|dead|unreadable)", re.IGNORECASE)
_A_CARD = re.compile(r"[ ,](?:10|[2-9TJQKA])[CDHS♣♦♥♠](?!\w)", re.IGNORECASE)
_MOST_WORDS = 50
_LINES_SAMPLED = 200

Lines = list[tuple[int, str]]


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    header: dict[str, tuple[int, str]] = {}
    body: Lines = []
    for number, line in document.lines():
        if line.lstrip().startswith("#"):
            continue
        match = _HEADER.fullmatch(line)
        key = _header_key(match) if match else None
        if key in header or (key in ("game", "players") and body and "players" in header):
            yield _game(document, header, body, options)
            header, body = {}, []
        if match and key:
            header[key] = (number, match[2].strip())
        elif not header and not body and ":" not in line and not _HAND.fullmatch(line):
            header["title"] = (number, line.strip())
        else:
            body.append((number, line))
    if header or body:
        yield _game(document, header, body, options)


def _header_key(match: re.Match[str]) -> str | None:
    key = match[1].lower()
    if key == "date":
        return key if dates_in(match[2]) else None
    if key != "player":
        return key
    # A slip for `Players:`, unless somebody called Player leads a trick.
    words = _WORD.findall(match[2].partition("#")[0])
    return "players" if words[1:] and not any(map(find_card, words[:_MOST_WORDS])) else None


def _detect(document: Document, head: str) -> bool:
    """Many programs print a line of players, so most of the other lines must be ours too."""
    headers = (_HEADER.match(head, found.start()) for found in _PLAYERS.finditer(head))
    if not any(match and _header_key(match) == "players" for match in headers):
        return False
    lines = (text for line in head.split("\n") if (text := line[:500].partition("#")[0].strip()))
    sample = list(islice(lines, _LINES_SAMPLED))
    ours = sum(map(_has_our_shape, sample))
    chatter = sum(not _has_our_shape(line) and len(_WORD.findall(line)) > 1 for line in sample)
    return chatter <= max(3, ours // 2) and not _is_a_score_sheet(sample)


def _is_a_score_sheet(lines: list[str]) -> bool:
    """Our notation gives scores after a keyword, and a sheet gives them alone or after a hand."""
    body = [line for line in lines if not _HEADER.match(line) and not _HAND.fullmatch(line)]
    rows = 0
    for line in body:
        words = _WORD.findall(line.lower())
        has_a_keyword = any(word in KEYWORDS and word != "hand" for word in words[:1])
        has_figures = len(re.findall("[0-9]+", line)) > 1
        rows += has_figures and not has_a_keyword and not any(map(find_card, words))
    return rows > sum(_has_our_shape(line) and line[:4].lower() != "hand" for line in body)


def _has_our_shape(line: str) -> bool:
    """By shape alone, as a misspelt name or card does not make it another program's line."""
    line = _TRICK_NUMBER.sub("", line).replace("：", ":")
    label, colon, rest = line.partition(":")
    if _HAND.fullmatch(line) or line.lower() == "end" or label.lower() == "date":
        return True
    if colon and any(word.lower() in KEYWORDS for word in label.split()[:1]):
        return True
    words = [word for word in _WORD.findall(rest if colon else line) if word.lower() != "of"]
    cards = sum(find_card(word) is not None for word in words) + line.lower().count(" of ")
    return cards > 0 and len(words) <= (3 * cards if cards > 1 else 2)


def _game(
    document: Document, header: dict[str, tuple[int, str]], body: Lines, options: ReadOptions
) -> Draft | Failure:
    first = min(number for number, _ in [*header.values(), *body[:1]])
    if "players" not in header:
        return Failure(document.name, f"line {first}: the game needs a line `Players: A, B, C, D`")
    number, names = header["players"]
    days = set(dates_in(header.get("date", (0, ""))[1]))
    try:
        start = ev.GameStarted(
            played_on=min(days) if len(days) == 1 else None,
            players=tuple(split_names(split_words(names))),
            title=_title(header.get("game", header.get("title", (0, "")))[1]),
            rules=header.get("rules", (0, ""))[1].partition("#")[0].strip() or None,
        )
    except ValueError as error:
        return Failure(document.name, f"line {number}: {explain(error)}")
    reader = _GameReader(
        Draft(start, header.get("rules", (number,))[0]), _has_teams(start, options)
    )
    if len(days) > 1:
        reader.draft.notes.append("the date can be read in two ways, so write it as 2026-03-12")
    if reader.seats.ambiguous:
        return Failure(document.name, f"line {number}: two players have the same name")
    if len(body) * _MOST_WORDS > limits.EVENTS_IN_A_GAME < _fewest_plays(body):
        raise past_limit(f"line {first}: a game has", limits.EVENTS_IN_A_GAME, "events")
    for number, line in body:
        try:
            reader.read(number, line)
        except ValueError as error:
            reader.unreadable(line, error)
    reader.settle_repeat(begins_a_hand=False)
    return reader.draft


def _fewest_plays(body: Lines) -> int:
    """Counting the cards of the tricks is far quicker than reading them."""
    tricks = (line.partition("#")[0] for _, line in body if not _LISTS_CARDS.match(line))
    return len(_A_CARD.findall("\n".join(trick.partition(":")[2] for trick in tricks)))


def _has_teams(start: ev.GameStarted, options: ReadOptions) -> bool:
    seats = len(start.players)
    try:
        settled = settle(seats, usual_preset(seats), start.rules, FormatRules(), options.rules)
    except RulesError:  # Reported when the game is finished.
        return False
    return settled.rules.teams != "none"


def _title(text: str) -> str | None:
    if text.startswith('"') and len(words := split_words(text)) == 1:
        return words[0].text
    return re.split(r"\s#\s", text)[0].strip() or None


class _GameReader:
    def __init__(self, draft: Draft, has_teams: bool) -> None:
        self._has_teams = has_teams
        self.draft = draft
        self.seats = Seats(draft.start.players)
        self._players = len(draft.start.players)
        self._line = 0
        self._deal_at = -1
        self._seen: set[str] = set()  # The kinds of line in this hand so far.
        self._number = 0  # As written on this hand's `Hand` line.
        # A `Hand` line that repeats that number. Only what follows shows what it meant.
        self._repeat: tuple[int, str] | None = None
        self._plays = 0  # In this hand.
        self._trick_number: int | None = None  # As written on this line.
        self._next_trick_number = 1  # Numbers may also run on through the hands.
        self._may_ask = True  # About a trick's number: once in a hand, if no line of it is lost.

    def read(self, number: int, line: str) -> None:
        self._line = number
        if match := _HAND.fullmatch(line):
            return self._hand_line(int(match[1] or 0), line)
        numbered = _TRICK_NUMBER.match(line)
        self._trick_number = int(numbered[1] or numbered[2]) if numbered else None
        words = split_words(_TRICK_NUMBER.sub("", line))
        colon = next((n for n, word in enumerate(words) if word.means(":")), None)
        if colon is None:
            if len(words) == 1 and words[0].means("end"):
                return self._add(ev.EndReported())
            return self._trick(words)
        head, rest = words[:colon], words[colon + 1 :]
        keyword = head[0].text.lower() if head and not head[0].quoted else ""
        if keyword in ("deal", "holds") and head[1:]:
            return self._deal(self.seats.named(head[1:]), rest, after_pass=keyword == "holds")
        if keyword == "pass" and head[1:]:
            return self._pass(head[1:], rest)
        if keyword == "expose" and head[1:]:
            self._enter("expose")
            card = parse_card(_joined(rest))
            return self._add(ev.CardExposed(seat=self.seats.named(head[1:]), card=card))
        if keyword == "substitute" and head[1:] and not self.seats.at_start(head):
            return self._substitute(self.seats.named(head[1:]), _joined(rest))
        if len(head) == 1 and self._statement(keyword, rest):
            return None
        return self._trick(rest, leader=self.seats.named(head))

    def _statement(self, keyword: str, rest: list[Word]) -> bool:
        match keyword:
            case "dead" | "kitty" if keyword == "dead" or not self.seats.at_start([Word(keyword)]):
                self._enter("deal")
                self._amend_deal(dead=_cards(rest))
            case "score":
                self._enter("score")
                self._add(ev.ScoreReported(points=self._numbers(rest)))
            case "total" | "totals":
                self._enter("totals")
                self._add(ev.ScoreReported(totals=self._numbers(rest)))
            case "won":
                self._add(ev.TrickReported(winner=self.seats.named(rest)))
            case "claim":
                self._add(ev.RestClaimed(seat=self.seats.named(rest)))
            case "moon":
                self._add(ev.MoonChosen.model_validate({"choice": _joined(rest)}))
            case "time" if _joined(rest).lower() in ("", "up", "out", "expired"):
                self._add(ev.TimeExpired())
            case "winner" | "winners":
                self._add(ev.EndReported(winners=self._winners(rest) or None))
            case "unreadable":
                self.unreadable(_joined(rest), "marked as unreadable")
            case _:
                return False
        return True

    def _substitute(self, seat: int, name: str) -> None:
        """From this hand if nothing of it is written yet, and else from the next."""
        hand = max(1, self.draft.hands + bool(self._seen))
        signed = {"by": "the log", "reason": "Written in the notation"}
        event = PlayerSubstituted(seat=seat, from_hand=hand, player=name, **signed)
        self.seats.give(seat, event.player)
        self.draft.add(event, self._line)

    def _add(self, event: Event) -> None:
        self.settle_repeat(begins_a_hand=False)
        self.draft.add(event, self._line)

    def unreadable(self, text: str, why: str | Exception) -> None:
        self.draft.unreadable(text, why, self._line)
        self._may_ask = False

    def _hand_line(self, number: int, text: str) -> None:
        self.settle_repeat(begins_a_hand=False)
        if number and number == self._number:
            self._repeat = (self._line, text)
        else:
            self._new_hand(self._line, skipped=number - self.draft.hands - 1)
            self._number = number

    def settle_repeat(self, begins_a_hand: bool) -> None:
        """A repeated number is either the next hand's, mistyped, or a line too many."""
        if self._repeat is None:
            return
        (line, text), self._repeat = self._repeat, None
        if begins_a_hand:
            self._new_hand(line, skipped=self._number - self.draft.hands - 1)
            self.draft.notes.append(
                f"line {line}: Hand {self._number} is written twice; "
                f"the second was read as hand {self.draft.hands}"
            )
        else:
            self.draft.unreadable(text, f"the number {self._number} is repeated", line)

    def _new_hand(self, line: int, skipped: int = 0) -> None:
        self.draft.begin_hand(skipped, line)
        self._deal_at, self._seen = len(self.draft.events) - 1, set()
        self._plays, self._may_ask = 0, True

    def _is_played_out(self, next_trick: list[str]) -> bool:
        events = self.draft.events[self._deal_at :]
        played = [event.card for event in events if isinstance(event, ev.CardPlayed)]
        whole = (26, 52) if self._players == 2 else (52 - 52 % self._players,)
        claimed = any(isinstance(event, ev.RestClaimed) for event in events)
        return claimed or len(played) in whole or bool({*played} & {*next_trick} - {UNSEEN})

    def _enter(self, kind: str) -> None:
        """Begins a new hand where a line cannot belong to this one, so `Hand` is optional."""
        ends = {"score", "totals"}
        if kind in ends:
            over = kind in self._seen
        else:
            over = bool(self._seen & (ends if kind == "trick" else {*ends, "trick"}))
        if self._repeat:
            self.settle_repeat(begins_a_hand=over)
        elif over or not self.draft.hands:
            self._new_hand(self._line)
            self._number = 0
        self._seen.add(kind)

    def _amend_deal(self, **fields: object) -> None:
        deal = self.draft.events[self._deal_at]
        self.draft.events[self._deal_at] = ev.HandDealt.model_validate(deal.model_dump() | fields)

    def _deal(self, seat: int, rest: list[Word], after_pass: bool) -> None:
        if self._repeat and self._is_dealt(seat):
            self.settle_repeat(begins_a_hand=True)
        self._enter("deal")
        deal = self.draft.events[self._deal_at]
        assert isinstance(deal, ev.HandDealt)
        hands = list(deal.hands or [None] * self._players)
        if hands[seat] is not None:
            raise ValueError("this hand already has cards for that player")
        if deal.hands and deal.after_pass != after_pass:
            raise ValueError("a hand has Deal lines or Holds lines, not both")
        hands[seat] = _cards(rest)
        self._amend_deal(hands=hands, after_pass=after_pass)

    def _is_dealt(self, seat: int) -> bool:
        deal = self.draft.events[self._deal_at]
        return isinstance(deal, ev.HandDealt) and bool(deal.hands and deal.hands[seat])

    def _pass(self, names: list[Word], rest: list[Word]) -> None:
        self._enter("pass")
        giver = self.seats.at_start(names)
        if giver is None or not names[giver[1] :] or not names[giver[1]].means("to"):
            raise ValueError("a pass is written `Pass NAME to NAME: cards`, with players' names")
        to = self.seats.named(names[giver[1] + 1 :])
        self._add(ev.CardsPassed(seat=giver[0], to=to, cards=_cards(rest)))

    def _trick(self, words: list[Word], leader: int | None = None) -> None:
        words = [word for word in words if not word.means(",", ";", ":")]
        plays: list[tuple[int | None, str]] = []
        seat, at = leader, 0
        while at < len(words):
            if len(plays) > 2 * self._players:
                raise ValueError("there are too many cards for one trick")
            long_name = _joined(words[at : at + 3]) if words[at + 2 :] else ""
            length = 3 if " of " in long_name.lower() and find_card(long_name) else 1
            card = None if words[at].quoted else find_card(_joined(words[at : at + length]))
            if card:
                plays.append((seat, card))
                seat = self._next_seat(seat, [who for who, _ in plays])
            elif named := self.seats.at_start(words[at : at + 20]):
                seat, length = named
            else:
                raise ValueError(f"{excerpt(words[at].text)} is neither a card nor a player")
            at += length
        if not plays:
            raise ValueError("the line has no cards")
        if self._repeat and self._is_played_out([card for _, card in plays]):
            self.settle_repeat(begins_a_hand=True)
        self._enter("trick")
        self._check_trick_number()
        self._plays += len(plays)
        for seat, card in plays:
            self._add(ev.CardPlayed(seat=seat, card=card))

    def _check_trick_number(self) -> None:
        if (written := self._trick_number) is None:
            return
        place = self._plays // self._players + 1
        fits = written in (place, self._next_trick_number) or written == self._plays == 0
        if self._may_ask and not fits:
            text = (
                f"line {self._line} is numbered as trick {written}, but is trick {place} of its "
                "hand as written; put the tricks in order, or correct the number"
            )
            self.draft.questions.append(Question("play", text, self._line))
            self._may_ask = False
        self._next_trick_number = written + 1

    def _next_seat(self, seat: int | None, played: list[int | None]) -> int | None:
        if seat is None:
            return None
        clockwise = [(seat + step) % self._players for step in range(1, self._players + 1)]
        return next((other for other in clockwise if other not in played), clockwise[0])

    def _numbers(self, words: list[Word]) -> tuple[int | None, ...]:
        texts = [word.text.replace("−", "-") for word in words if not word.means(",", ";")]
        scores = tuple(map(_score_in, texts))
        is_by_team = self._has_teams and 2 * len(scores) == self._players
        if len(scores) != self._players and not is_by_team:
            raise ValueError(f"{len(scores)} scores are given for {self._players} players")
        return scores

    def _winners(self, words: list[Word]) -> tuple[int, ...]:
        winners = []
        while words := list(dropwhile(lambda word: word.means(",", ";", "and", "&"), words)):
            seat, length = self.seats.at_start(words) or (self.seats.named(words), 0)
            winners.append(seat)
            words = words[length:]
        return tuple(winners)


def _score_in(text: str) -> int | None:
    """A dash is 0, and a question mark is a score that is not known."""
    if set(text) == {"?"}:
        return None
    number = 0 if text == "-" else integer(text)
    if number is None or abs(number) >= limits.NUMBER:
        raise ValueError(f"{excerpt(text)} is not a whole number")
    return number


def _joined(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def _cards(words: list[Word]) -> tuple[str, ...] | None:
    """None where the cards are hidden."""
    text = _joined(words)
    return None if text.lower() in ("", "?", UNSEEN, "hidden") else parse_cards(text)


FORMAT = Format("notation", _detect, _read)
