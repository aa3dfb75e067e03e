"""The games that ship with the package, to look at before you have any of your own."""

from hearts_events.reading.base import ReadOptions
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.keeping.importing import import_sources
from hearts_events.services.keeping.store import Store
from hearts_events.services.logs.demo_files import demo_documents


def add_demo_games(store: Store) -> list[str]:
    return import_sources(store.path, demo_documents(), ReadOptions(), Batch(keep=0)).ids
