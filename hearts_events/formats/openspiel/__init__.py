"""OpenSpiel's containers. Each record is one hand for four players."""

from collections.abc import Callable, Iterator

from hearts_events.formats.base import Draft, Failure, Format, ReadOptions
from hearts_events.formats.files.document import Document
from hearts_events.formats.openspiel import action_lists, states

# These only tell the containers apart. It takes more for a file to be claimed as OpenSpiel's.
_CONTAINERS = (
    (action_lists.is_serialized, action_lists.read_serialized),
    (action_lists.is_playthrough, action_lists.read_playthrough),
    (states.is_json, states.read_json),
    (states.is_text, states.read_text),
    (action_lists.is_wrapped, action_lists.read_wrapped),
    (action_lists.is_one_a_line, action_lists.read_one_a_line),
)


def holds_trajectories(head: str) -> bool:
    """For a document known to be OpenSpiel's."""
    return not any(detect(head) for detect, _ in _CONTAINERS)


def _detect(document: Document, head: str) -> bool:
    return states.shows_a_state(head) or action_lists.shows_actions(head)


def _read(document: Document, options: ReadOptions) -> Iterator[Draft | Failure]:
    head = "" if document.is_piece else document.head()
    readers = (read for detect, read in _CONTAINERS if head and detect(head))
    return next(readers, action_lists.read_trajectories)(document)


def _cutter(head: str) -> Callable[[str], int] | None:
    return (lambda text: text.rfind("\n") + 1) if holds_trajectories(head) else None


FORMAT = Format("openspiel", _detect, _read, cutter=_cutter)
