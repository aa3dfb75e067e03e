"""Other readings of a file that survive, handed on with the games on which they differ."""

from collections import defaultdict
from collections.abc import Sequence

from hearts_events.events.codec import encode_all
from hearts_events.events.questions import Question
from hearts_events.reading.base import Draft


def add_rival(chosen: Sequence[Draft], rival: Sequence[Draft], question: Question) -> None:
    """Each chosen game that the rival reads otherwise gets the question, and the rival's games."""
    alike = {_content(draft) for draft in rival}
    at_line: defaultdict[int | None, list[int]] = defaultdict(list)
    for number, draft in enumerate(rival):
        for line in set(draft.lines):
            at_line[line].append(number)
    for draft in (draft for draft in chosen if _content(draft) not in alike):
        numbers = sorted({number for line in draft.lines for number in at_line[line]})
        draft.rivals.append([rival[number] for number in numbers])
        if question not in draft.questions:
            draft.questions.append(question)


def _content(draft: Draft) -> tuple[object, ...]:
    return draft.start.players, *encode_all(draft.events)
