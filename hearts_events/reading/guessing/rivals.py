"""Other readings of a file that survive, handed on with the games on which they differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from hearts_events.events.codec import encode_all
from hearts_events.events.questions import Question
from hearts_events.reading.base import Draft, Failure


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


def with_rival(
    chosen: Iterable[Draft | Failure], rival: Iterable[Draft | Failure], question: Question
) -> Iterator[Draft | Failure]:
    """The same for two readings that go through a file side by side."""
    others, near = (each for each in rival if isinstance(each, Draft)), list[Draft]()
    for draft in chosen:
        if isinstance(draft, Draft):
            first, last = _extent(draft)
            near = [each for each in near if _extent(each)[1] >= first]
            while not (near and _extent(near[-1])[0] > last) and (other := next(others, None)):
                near.append(other)
            add_rival([draft], near, question)
        yield draft


def _extent(draft: Draft) -> tuple[int, int]:
    return min(filter(None, draft.lines), default=0), max(filter(None, draft.lines), default=0)


def _content(draft: Draft) -> tuple[object, ...]:
    return draft.start.players, *encode_all(draft.events)
