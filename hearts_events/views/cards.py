"""Cards as people read them."""

from collections.abc import Iterable

from hearts_events.rules.cards import UNSEEN, pretty


def cards_text(cards: Iterable[str], face_down: int = 0) -> str:
    return " ".join(map(pretty, [*cards, *[UNSEEN] * face_down]))
