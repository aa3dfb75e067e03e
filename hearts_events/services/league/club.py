"""Reading and changing the club's settings."""

from hearts_events import permission
from hearts_events.league.club import TABLE_SIZES as TABLE_SIZES
from hearts_events.league.club import Club as Club
from hearts_events.services.keeping import club_settings
from hearts_events.services.keeping.store import Store
from hearts_events.store.connection import reading, writing


def club_of(store: Store) -> Club:
    """The defaults, until some are saved."""
    permission.require_every_game()
    with reading(store.path) as db:
        return club_settings.stored(db) or Club()


def save_club(store: Store, club: Club) -> None:
    permission.require_director("change the club's settings")
    with writing(store.path) as db:
        club_settings.save(db, club)
