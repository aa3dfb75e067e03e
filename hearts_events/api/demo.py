"""The games that ship with the package, to look at before you have any of your own."""

from importlib.resources import files

from hearts_events.api.importing import import_sources
from hearts_events.api.store import Store
from hearts_events.bulk.batch import Batch
from hearts_events.formats.base import ReadOptions
from hearts_events.formats.files.document import Document


def demo_documents() -> list[Document]:
    folder = files("hearts_events.fixtures") / "demo"
    found = sorted(folder.iterdir(), key=lambda file: file.name, reverse=True)
    return [Document(file.name, file.read_bytes()) for file in found]


def add_demo_games(store: Store) -> list[str]:
    return import_sources(store.path, demo_documents(), ReadOptions(), Batch(keep=0)).ids
