"""Each kind of bot, ready to answer. Only our own players are shown more than the question."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from hearts_events.errors import HeartsError
from hearts_events.game.passing import offsets_of, passes_of
from hearts_events.testing.matches.answers import FaultError, random_cards
from hearts_events.testing.matches.entrants import Entrant
from hearts_events.testing.matches.hand import MatchHand, Question
from hearts_events.testing.program import SECONDS_TO_START, NoAnswerError, Program

Player = Callable[[MatchHand, Question], object]
# Waiting is slow and starting again is quick. No one hand has this many questions.
_MOST_IN_A_ROW = {"late": 5, "crash": 60}
_HOST = Path(__file__).with_name("function_host.py")


def seated(entrant: Entrant, seconds: float, stack: ExitStack) -> Player:
    """Closing the stack ends the player's process."""
    if entrant.kind == "random":
        return _RandomPlayer()
    if entrant.kind == "engine":
        return partial(_engine, entrant.words[0])
    if entrant.kind == "command":
        return _Command(stack.enter_context(Program(entrant.words, seconds)))
    words: Sequence[str] = entrant.words
    if entrant.pickled:
        file = Path(stack.enter_context(TemporaryDirectory()), "function.pickle")
        file.write_bytes(entrant.pickled)
        words = [str(file)]
    host = stack.enter_context(Program([sys.executable, "-P", str(_HOST), *words], seconds))
    try:
        host.ask({"id": 0})
    except NoAnswerError as error:
        why = error.errors.splitlines()[-1] if error.errors else f"it {error}"
        if error.kind == "late":
            why = f"it was still loading after {SECONDS_TO_START + seconds:g} s; allow more seconds"
        raise HeartsError(f"cannot load {entrant.name}: {why}") from None
    return _Function(host)


class _RandomPlayer:
    """Its luck differs in each rotation, so that two of them are equals and not copies."""

    def __init__(self) -> None:
        self._rng, self._serial = Random(), -1

    def __call__(self, hand: MatchHand, question: Question) -> object:
        if hand.serial != self._serial:
            self._serial = hand.serial
            self._rng.seed(f"{hand.deal.seed}/{hand.serial}/{question['seat']}")
        cards = random_cards(question, self._rng)
        return cards if question["ask"] == "pass" else cards[0]


def _engine(level: str, hand: MatchHand, question: Question) -> object:
    """It is seeded by the deal and its seat's view, so two of them tie."""
    from hearts_events.engine.review.players import choose

    rules, deal, seat = hand.rules, hand.deal, question["seat"]
    if question["ask"] == "play":
        if len(question["legal"]) == 1:
            return question["legal"][0]
        return choose(rules, deal.due, hand.events(), seat, level, deal.seed)[0]
    offsets = offsets_of(rules, deal.due.direction)
    cards = choose(rules, deal.due, [deal.cards], seat, level, deal.seed, offsets)
    passes = passes_of(rules, deal.due.direction, seat, cards)
    return next(list(each.cards or ()) for each in passes if each.to == question["to"])


class _Command:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._in_a_row: list[str] = []
        self._given_up = ""

    def __call__(self, hand: MatchHand, question: Question) -> object:
        return self._ask(question)

    def _ask(self, message: Question) -> Any:
        if self._given_up:
            raise FaultError("unasked", self._given_up)
        try:
            answer = self._program.ask(message)
        except NoAnswerError as error:
            self._count(error.kind)
            raise FaultError(error.kind, str(error), error.errors) from None
        self._in_a_row.clear()
        return answer

    def _count(self, kind: str) -> None:
        if kind not in _MOST_IN_A_ROW:
            self._in_a_row.clear()
            return
        self._in_a_row.append(kind)
        if (times := self._in_a_row.count(kind)) == _MOST_IN_A_ROW[kind]:
            failures = "late answers" if kind == "late" else "crashes"
            self._given_up = f"was no longer asked, after {times} {failures} in a row"


class _Function(_Command):
    """Python's `random` is seeded for each hand, so that a match can be repeated."""

    def __init__(self, host: Program) -> None:
        super().__init__(host)
        self._seeded_hand = -1

    def __call__(self, hand: MatchHand, question: Question) -> object:
        message = {"id": question["id"], "question": question}
        if hand.serial != self._seeded_hand:
            # Not the deal's seed itself, from which the other seats' cards would follow.
            message["seed"] = Random(f"{hand.deal.seed}/{hand.serial}/{question['seat']}").random()
        self._seeded_hand = -1  # If it gives no answer, its next process needs a seed too.
        outcome = self._ask(message)
        self._seeded_hand = hand.serial
        if "raised" in outcome:
            raise FaultError("crash", f"raised {outcome['raised'][:200]}", outcome["where"])
        return outcome["returned"]
