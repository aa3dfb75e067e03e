"""The games that ship with the package, to look at before you have any of your own."""

from hearts_events.api.demo_files import demo_documents
from hearts_events.api.importing import import_sources
from hearts_events.api.store import Store
from hearts_events.bulk.batch import Batch
from hearts_events.formats.base import ReadOptions


def add_demo_games(store: Store) -> list[str]:
    return import_sources(store.path, demo_documents(), ReadOptions(), Batch(keep=0)).ids
