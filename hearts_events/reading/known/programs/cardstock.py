"""CardStock's transcript in its 2018 layout: a record a line, and one hand a game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from hearts_events import limits
from hearts_events.events import observations as ev
from hearts_events.events.rule_sources import FormatRules
from hearts_events.reading.base import Draft, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.echoes import Echo, check_echo
from hearts_events.reading.numbers import required_number
from hearts_events.reading.rebuilding import padded
from hearts_events.rules.cards import Card, parse_card
from hearts_events.wording import excerpt

_RULES = FormatRules("cardstock", fixed_hands=1)
_SEATS = 4
_HAND_SIZE = 13
_SIGN = re.compile(r"^[ \t]*[MC][ \t]*:[ \t]*\w+-(?i:RANK\|\w+-SUIT\|)", re.MULTILINE)
_PLACE = r"(?:t|p([0-9]{1,2}))\{\w+\}(\w+)"
_MOVE = re.compile(rf"(\w+)-RANK\|(\w+)-SUIT\|\w+-COLOR\|\s*{_PLACE}\s+{_PLACE}", re.IGNORECASE)
_TAGS_OF_NO_USE = frozenset("NtTCOmAS")
_STORED_SCORE = "RawStorage SCORE"


@dataclass
class _Game:
    """The deal and the scores come a card and a seat at a time, and are written whole."""

    line: int
    seats: int = _SEATS
    has_its_start: bool = False
    dealt: list[list[Card]] = field(init=False)
    body: Draft = field(init=False)
    scores: list[tuple[list[int | None], int]] = field(default_factory=list)
    played: int = 0
    winner: int | None = None
    piles: dict[tuple[str, str | None], list[Card]] = field(default_factory=dict)
    stored_scores: list[Echo] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.dealt = [[] for _ in range(self.seats)]
        players = tuple(f"p{seat}" for seat in range(self.seats))
        self.body = Draft(ev.GameStarted(players=players), self.line, _RULES)

    def seat(self, text: str | None) -> int:
        return required_number(text or "t", "the seat", range(self.seats))

    def deal(self, seat: int, card: Card) -> None:
        if len(self.dealt[seat]) >= _SEATS * _HAND_SIZE:
            raise ValueError("one seat is dealt more than the whole deck")
        self.dealt[seat].append(card)

    def play(self, seat: int, card: Card, line: int) -> None:
        if not self.played and not any(self.dealt) and not self.body.unreadable_lines:
            why = "no deal comes before this play, so earlier plays may be missing too"
            self.body.unreadable(card, why, line)
        self.body.add(ev.CardPlayed(seat=seat, card=card), line)
        self.played, self.winner = self.played + 1, None

    def gather(self, winner: int, line: int) -> None:
        """Each card of a trick is moved to its winner on a line of its own."""
        if self.winner is None:
            self.body.add(ev.TrickReported(winner=winner), line)
            self.winner = winner
        elif winner != self.winner:
            raise ValueError(f"the rest of this trick went to p{self.winner}")

    def take_from(self, pile: tuple[str, str | None], card: Card, line: int) -> None:
        """A card can leave a trick, or the tricks that a seat has won, only if it is there."""
        cards = self.piles.get(pile, [])
        if card in cards:
            cards.remove(card)
        elif self.has_its_start and not self.body.unreadable_lines:
            check_echo(self.body, Echo(line, pile[0], card), cards, "play", ignorable=False)

    def score(self, text: str, line: int) -> None:
        if len(words := text.split()) != 2:
            raise ValueError("a score is the points and then the seat")
        points, seat = required_number(words[0], "the score"), self.seat(words[1])
        if not self.scores or self.scores[-1][0][seat] not in (None, points):
            self.scores.append(([None] * self.seats, line))
        self.scores[-1][0][seat] = points

    def draft(self) -> Draft:
        body = self.body
        draft = Draft(body.start, self.line, _RULES, questions=body.questions)
        if len(self.stored_scores) == self.seats and self.scores:
            for echo, score in zip(self.stored_scores, self.scores[0][0], strict=True):
                if score is not None:
                    check_echo(draft, echo, score, "score")
        # A deal that is cut off, or beside an unreadable line, is not known to be short.
        is_whole = self.played and self.has_its_start and not body.unreadable_lines
        hands = tuple(padded(cards, 0 if is_whole else _HAND_SIZE) for cards in self.dealt)
        draft.add(ev.HandDealt(hands=hands if any(self.dealt) else None), self.line)
        # The audit can place one lost play, but a lost trick may have broken hearts unseen.
        lost = _SEATS * _HAND_SIZE - self.played
        if lost > 1 and self.scores and not body.unreadable_lines:
            draft.unreadable("s", f"{lost} plays are missing before this score", self.scores[0][1])
        for event, line in zip(body.events, body.lines, strict=True):
            draft.add(event, line)
        for points, line in self.scores:
            draft.add(ev.ScoreReported(points=tuple(points)), line)
        return draft


def _after_move(game: _Game, text: str, line: int) -> _Game:
    if not (move := _MOVE.fullmatch(text)):
        raise ValueError("a move is a card, the place it leaves and the place it goes to")
    rank, suit, owner, source, receiver, target = move.groups()
    card, piles = parse_card(f"{rank} of {suit}"), (source.upper(), target.upper())
    if piles == ("STOCK", "HAND"):
        seat = game.seat(receiver)
        if game.played:  # The next game, whose first line is lost.
            game = _Game(line, game.seats)
        game.deal(seat, card)
    elif piles == ("HAND", "TRICK"):
        game.play(game.seat(owner), card, line)
    elif piles == ("TRICK", "TRICKSWON"):
        game.gather(game.seat(receiver), line)
    elif piles not in (("DISCARD", "STOCK"), ("TRICKSWON", "DISCARD")):
        raise ValueError(f"Hearts has no move from {excerpt(source)} to {excerpt(target)}")
    if piles[0] in ("TRICK", "TRICKSWON"):
        game.take_from((piles[0], owner), card, line)
    game.piles.setdefault((piles[1], receiver), []).append(card)
    return game


def _after_record(game: _Game, tag: str, text: str, line: int) -> _Game:
    """The game that the record belongs to."""
    if tag == "nump":
        seats = required_number(text, "nump", range(2, limits.PLAYERS + 1))
        return _Game(line, seats, has_its_start=True)
    if tag == "M":
        return _after_move(game, text, line)
    if tag != "s":
        raise ValueError("not a record of a CardStock transcript")
    game.score(text, line)
    return game


def _detect(document: Document, head: str) -> bool:
    return bool(_SIGN.search(head))


def _read(document: Document, options: ReadOptions) -> Iterator[Draft]:
    game: _Game | None = None
    for line, record in document.lines():
        tag, colon, text = (part.strip() for part in record.partition(":"))
        is_title = game is None and tag not in ("nump", "M", "s")
        if game and tag == "S" and _STORED_SCORE in text:
            game.stored_scores.append(Echo(line, _STORED_SCORE, text.split()[-1]))
        if is_title or (colon and tag in _TAGS_OF_NO_USE) or tag.startswith("#"):
            continue
        current = game or _Game(line)
        try:
            current = _after_record(current, tag, text, line)
        except ValueError as error:
            current.body.unreadable(record, error, line)
        if game and current is not game:
            yield game.draft()
        game = current
    if game:
        yield game.draft()


FORMAT = Format("cardstock", _detect, _read)
