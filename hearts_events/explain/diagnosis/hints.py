"""Hints: legal choices that were there many times and never taken. They change no verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import add

from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.auditing.findings import ReportModel
from hearts_events.explain.diagnosis.choices import CHOICES, FreeChoice, turns
from hearts_events.game.core import choices as core
from hearts_events.rules.model import Rules

_CHANCES_TO_SHOW_A_TASTE = 10
# These allow every choice, so a hint could only describe the bots that play on them.
_KNOWN_ENGINES = ("openspiel", "fit2102")


class Hint(ReportModel):
    code: str
    message: str
    chances: int


@dataclass
class Habits:
    """How often each choice was taken and passed over. Once taken, it is counted no further."""

    counts: list[list[int]] = field(
        default_factory=lambda: [[0] * core.COLUMNS for _ in range(core.KINDS)]
    )

    def watched(self, rules: Rules, format_name: str) -> int:
        """A bit for each kind of choice that is still worth counting."""
        if format_name in _KNOWN_ENGINES:
            return 0
        untaken = (each for each in CHOICES.values() if not self.counts[each.kind][core.TAKEN])
        return sum(1 << choice.kind for choice in untaken if choice.allowed(rules))

    def observe(self, game: AuditedGame) -> None:
        rules = game.record.rules
        for part in game.parts:
            if watched := self.watched(rules, game.record.game.format):
                self.add(part.choices(watched))
        for entry in game.folded:
            if not (watched := self.watched(rules, game.record.game.format)):
                return
            held = entry.hand.held
            if all(cards.bit_count() == rules.hand_size for cards in held):
                for turn in turns(rules, held, entry.hand.tricks):
                    core.count_choices(rules.table, watched, turn, self.counts)

    def add(self, counts: Sequence[Sequence[int]]) -> None:
        self.counts = [list(map(add, *rows)) for rows in zip(self.counts, counts, strict=True)]

    def hints(self) -> list[Hint]:
        telling = {code: choice for code, choice in CHOICES.items() if self._is_telling(choice)}
        return [
            _hint(code, choice, self.counts[choice.kind][core.PASSED_OVER])
            for code, choice in telling.items()
            if telling.keys().isdisjoint(choice.narrower)
        ]

    def _is_telling(self, choice: FreeChoice) -> bool:
        taken, chances, offered, taken_elsewhere = self.counts[choice.kind]
        just_their_taste = (
            offered >= _CHANCES_TO_SHOW_A_TASTE
            and chances * taken_elsewhere / offered < choice.expected
        )
        return not taken and chances >= choice.enough and not just_their_taste


def _hint(code: str, choice: FreeChoice, chances: int) -> Hint:
    message = (
        f"{choice.never}: {choice.tally.format(chances)}. The rules leave the choice free, so "
        f"the program may {choice.suspect}, unless the players just prefer it that way."
    )
    return Hint(code=code, message=message, chances=chances)
