"""OpenSpiel's containers. Each record is one hand for four players."""

from collections.abc import Callable, Iterator

from hearts_events.reading.base import Draft, Failure, Format, ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.known.openspiel import action_lists, states

# These only tell the containers apart. It takes more for a file to be claimed as OpenSpiel's.
_CONTAINERS = (
    (action_lists.is_serialized, action_lists.read_serialized),
    (action_lists.is_playthrough, action_lists.read_playthrough),
    (states.is_json, states.read_json),
    (states.is_text, states.read_text),
)


def _detect(document: Document, head: str) -> bool:
    return states.shows_a_state(head) or action_lists.shows_actions(head)


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    head = "" if document.is_piece else document.head()
    reader = next((read for detect, read in _CONTAINERS if head and detect(head)), None)
    return reader(document) if reader else action_lists.read_lists(document, head)


def _cutter(head: str) -> Callable[[str], int] | None:
    if any(detect(head) for detect, _ in _CONTAINERS) or not action_lists.has_a_hand_a_line(head):
        return None
    return lambda text: text.rfind("\n") + 1


FORMAT = Format("openspiel", _detect, _read, cutter=_cutter)
