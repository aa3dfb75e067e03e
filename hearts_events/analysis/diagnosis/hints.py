"""Hints: legal choices that were there many times and never taken. They change no verdict."""

from collections import Counter
from dataclasses import dataclass, field

from hearts_events.analysis.diagnosis.choices import CHOICES, Choice, Turn, turns
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import ReportModel
from hearts_events.rules.model import Rules

_CHANCES_TO_SHOW_A_TASTE = 10
# These allow every choice, so a hint could only describe the bots that play on them. Also, the
# screen skips OpenSpiel's clean hands, so their counts would depend on whether it ran.
_KNOWN_ENGINES = ("openspiel", "fit2102")


class Hint(ReportModel):
    code: str
    message: str
    chances: int


@dataclass
class Habits:
    """The choices seen taken, and how often each of the others was passed over."""

    taken: set[str] = field(default_factory=set)
    passed_over: Counter[str] = field(default_factory=Counter)
    offered_elsewhere: Counter[str] = field(default_factory=Counter)
    taken_elsewhere: Counter[str] = field(default_factory=Counter)

    def observe(self, game: AuditedGame) -> None:
        if game.record.game.format in _KNOWN_ENGINES:
            return
        rules = game.record.rules
        watched = {
            code: choice
            for code, choice in CHOICES.items()
            if code not in self.taken and choice.allowed(rules)
        }
        for entry in game.entries:
            if not watched:
                return
            held = entry.hand.held
            if any(cards.bit_count() != rules.hand_size for cards in held):
                continue
            for turn in turns(rules, held, entry.hand.tricks):
                for code, choice in watched.items():
                    self._count(code, choice, rules, turn)
            watched = {code: watched[code] for code in watched.keys() - self.taken}

    def _count(self, code: str, choice: Choice, rules: Rules, turn: Turn) -> None:
        # A chance is a turn with legal cards that make the choice, and others that do not.
        if (cards := choice.cards(rules, turn) & turn.legal) not in (0, turn.legal):
            if turn.card & cards:
                self.taken.add(code)
            else:
                self.passed_over[code] += 1
        elif choice.elsewhere:
            cards = choice.elsewhere(rules, turn) & turn.legal
            if cards not in (0, turn.legal):
                self.offered_elsewhere[code] += 1
                self.taken_elsewhere[code] += bool(turn.card & cards)

    def merge(self, later: "Habits") -> None:
        self.taken |= later.taken
        self.passed_over.update(later.passed_over)
        self.offered_elsewhere.update(later.offered_elsewhere)
        self.taken_elsewhere.update(later.taken_elsewhere)

    def hints(self) -> list[Hint]:
        return [
            _hint(code, choice, self.passed_over[code])
            for code, choice in CHOICES.items()
            if code not in self.taken and self._is_telling(code, choice)
        ]

    def _is_telling(self, code: str, choice: Choice) -> bool:
        chances, offered = self.passed_over[code], self.offered_elsewhere[code]
        just_their_taste = (
            offered >= _CHANCES_TO_SHOW_A_TASTE
            and chances * self.taken_elsewhere[code] / offered < choice.expected
        )
        return chances >= choice.enough and not just_their_taste


def _hint(code: str, choice: Choice, chances: int) -> Hint:
    message = (
        f"{choice.never}: {choice.tally.format(chances)}. The rules leave the choice free, so "
        f"the program may {choice.suspect}, unless the players just prefer it that way."
    )
    return Hint(code=code, message=message, chances=chances)
