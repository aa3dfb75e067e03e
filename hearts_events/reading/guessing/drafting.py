"""The games of a log's passages as drafts, each with the questions that its doubts raise."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from hearts_events.advice import Message
from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice, Question
from hearts_events.reading.base import Draft, Failure, ReadOptions, Unused
from hearts_events.reading.guessing.fields.account import ReadLog
from hearts_events.reading.guessing.fields.cards import MAY_BE_PLAYS
from hearts_events.reading.guessing.fields.doubt import Doubt
from hearts_events.reading.guessing.fields.leaders import Tricks, led_out_of_turn
from hearts_events.reading.guessing.fields.timeline import PlayedHand
from hearts_events.reading.guessing.passages import Passage
from hearts_events.rules.cards import pretty
from hearts_events.wording import excerpt, listing, printable

_MOST_QUESTIONS = 5
ROLES = {
    "winner": "It names the winner of the trick",
    "game-winner": "It names the winner of the game",
    "points": "They are the hand's points",
    "totals": "They are running totals",
}


@dataclass(eq=False)
class _Asking:
    """A game so far. Each question has the number of records that it is about."""

    draft: Draft
    asked: dict[object, tuple[Question, int]] = field(default_factory=dict)

    def ask(self, key: object, question: Question, records: int = 0) -> None:
        first, before = self.asked.get(key, (question, 0))
        if key in self.asked or len(self.asked) < _MOST_QUESTIONS:
            self.asked[key] = first, before + records

    def let_no_finding_stand(self) -> None:
        self.draft.rivals[:] = [[]]

    def finished(self) -> Draft:
        for question, records in self.asked.values():
            more = records - 1
            also = f", and so {'does' if more == 1 else 'do'} {more:,} more" if more > 0 else ""
            self.draft.questions.append(replace(question, text=question.text + also))
        return self.draft


def drafts_of(
    passages: Iterable[Passage], source: str, options: ReadOptions, roles: Collection[str] = ()
) -> Iterator[Draft | Failure]:
    """`roles` are those that `--column` could give a field."""
    waiting: list[_Asking | Failure] = []
    for passage in passages:
        games: dict[int, _Asking] = {}
        for game in passage.games:
            if isinstance(game, FormatError):
                waiting.append(Failure(source, game.message))
                continue
            if not (game.continues and isinstance(asking := waiting[-1], _Asking)):
                waiting.append(asking := _Asking(game.new_draft()))
            for hand in game.hands:
                hand.logged.write_to(asking.draft)
            games[id(game)] = asking
        if passage.hands and options.reading is None and passage.weight.is_nonsense:
            for asking in games.values():
                asking.ask("nonsense", _about_nonsense(passage.hands[0]))
                asking.let_no_finding_stand()
        else:
            _ask_about(passage, games, options, roles)
        yield from map(_finished, waiting[:-1])
        del waiting[:-1]  # The last game may go on in the next passage.
    yield from map(_finished, waiting)


def with_notes(
    drafts: Iterable[Draft | Failure],
    notes: Callable[[], list[Message]],
    unused: Callable[[], list[Unused]],
) -> Iterator[Draft | Failure]:
    """What is said of a whole file is known only at its end, and so goes with its last game."""
    waiting: list[Draft | Failure] = []
    for draft in drafts:
        if isinstance(draft, Draft):
            yield from waiting
            waiting = []
        waiting.append(draft)
    if waiting and isinstance(last := waiting[0], Draft):
        last.notes, last.unused = [*last.notes, *notes()], unused()
    yield from waiting


def _finished(game: _Asking | Failure) -> Draft | Failure:
    return game if isinstance(game, Failure) else game.finished()


def _ask_about(
    passage: Passage, games: dict[int, _Asking], options: ReadOptions, roles: Collection[str]
) -> None:
    for doubt in passage.doubts:
        shape, choices = doubt.shape, _choices(doubt, passage.log, roles)
        by_game: defaultdict[_Asking, list[int]] = defaultdict(list)
        for row in doubt.rows:
            hand = passage.log.timeline.at(shape.closes[row]).behind.hand
            by_game[games.get(id(hand.game)) or next(iter(games.values()))].append(row)
        for game, rows in by_game.items():
            question = _question(doubt, rows[0], choices)
            if all(each.line != question.line for each, _ in game.asked.values()):
                game.ask((shape.words, doubt.field, doubt.what), question, len(set(rows)))
            if doubt.what == MAY_BE_PLAYS:
                game.let_no_finding_stand()
    for hand in passage.hands if options.reading is None else ():
        if tricks := led_out_of_turn(hand):
            question = _about_leaders(hand, tricks)
            games[id(hand.game)].ask(question.line, question)
            games[id(hand.game)].let_no_finding_stand()


def _about_nonsense(hand: PlayedHand) -> Question:
    names, plays = hand.game.table.seating.names, hand.read.tricks[0].plays
    trick = listing(
        pretty(play.card) + ("" if play.seat is None else f" by {names[play.seat]}")
        for play in plays
    )
    said = f"most hands make no sense as they were read, beginning with {trick}"
    said += "; check the profile or the columns"
    choice = Choice("They were read rightly, so report every finding", "reading", "1")
    return Question("play", said, plays[0].fact.line, choices=(choice,))


def _about_leaders(hand: PlayedHand, tricks: Tricks) -> Question:
    """It names nobody, as several seats may fit."""
    which = listing(f"trick {number + 1}" for number in tricks)
    said = f"the log does not say who led each trick. Either somebody led {which}"
    said += " out of turn, or somebody revoked in this hand"
    choice = Choice("The winner of each trick led to the next", "reading", "1")
    return Question("play", said, hand.read.tricks[tricks[0]].plays[0].fact.line, choices=(choice,))


def _question(doubt: Doubt, row: int, choices: tuple[Choice, ...]) -> Question:
    shape, record = doubt.shape, doubt.shape.records[row]
    if shape.is_text:
        subject = excerpt(printable(record.text), 60)
    else:
        value = excerpt(printable(" ".join(shape.texts((doubt.field,), row))))
        subject = f"the field {excerpt(printable(shape.name_of(doubt.field)))} ({value})"
    return Question(doubt.about, f"{subject} {doubt.what}", record.line, choices=choices)


def _choices(doubt: Doubt, log: ReadLog, roles: Collection[str]) -> tuple[Choice, ...]:
    shape, name = doubt.shape, doubt.shape.name_of(doubt.field)
    if shape.is_text:
        own = set(shape.opens)
        others = "\n".join({r.text for at, r in log.records.items() if at not in own})
        is_apart = own.isdisjoint(fact.at for fact in log.facts)
        phrases = (each for each in shape.phrases if is_apart and each not in others)
        name = next(phrases, name)
    told = (
        Choice(ROLES[role], "column", f"{role}={name}") for role in doubt.roles if role in roles
    )
    return *told, Choice("It means nothing", "ignore", name)
