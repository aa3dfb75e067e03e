"""The logs of the demo games, which ship with the package."""

from functools import cache
from importlib.resources import files

from hearts_events.reading.files.document import Document


@cache
def _contents() -> list[tuple[str, bytes]]:
    folder = files("hearts_events.fixtures") / "demo"
    return sorted(((file.name, file.read_bytes()) for file in folder.iterdir()), reverse=True)


def demo_documents() -> list[Document]:
    return [Document(*file) for file in _contents()]
