"""The logs of the demo games, which ship with the package."""

from importlib.resources import files

from hearts_events.reading.files.document import Document


def demo_documents() -> list[Document]:
    folder = files("hearts_events.fixtures") / "demo"
    contents = sorted(((file.name, file.read_bytes()) for file in folder.iterdir()), reverse=True)
    return [Document(*file) for file in contents]
