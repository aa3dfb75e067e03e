"""What every writer gives: the text, and what its format leaves out."""

from typing import NamedTuple

from hearts_events.advice import Message, advised
from hearts_events.auditing.audited_game import AuditedGame
from hearts_events.wording import listing


class Export(NamedTuple):
    text: str
    warnings: list[Message]


def lossy(warning: str) -> Message:
    return advised(warning, "; only {flags} is whole", to="events")


def dropped(game: AuditedGame, *more: str) -> list[Message]:
    lost = ["the game's id and chain", *more]
    if game.corrected.decisions:
        lost.append(
            "the decisions (corrections and substitutions are applied, and the rest are lost)"
        )
    if any(event.at for event in game.record.events):
        lost.append("the times")
    if any(event.extra for event in game.record.events):
        lost.append("extra fields")
    return [lossy(f"this format drops {listing(lost)}")]
