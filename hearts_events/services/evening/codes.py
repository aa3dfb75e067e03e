"""Each table's QR code, which opens its score pad with a scorer's key."""

from functools import lru_cache
from typing import NamedTuple

from hearts_events.rules.words import rules_in_words
from hearts_events.services.access import keys
from hearts_events.services.evening.tables import Table
from hearts_events.services.exports.report_page import render_page
from hearts_events.services.keeping.store import Store


class TableCode(NamedTuple):
    """`picture` is a `data:` URL."""

    title: str
    players: list[str]
    rules: str
    link: str
    picture: str


def code_of(store: Store, table: Table) -> TableCode:
    link, rules = keys.scorer_link(store, table.id), rules_in_words(table.game.record.rules)
    return TableCode(table.title, table.players, rules, link, _picture(link))


@lru_cache(maxsize=256)
def _picture(link: str) -> str:
    import segno

    return segno.make_qr(link, error="m").png_data_uri(scale=8)


def page_to_print(codes: list[TableCode]) -> str:
    return render_page("table_codes.html", codes=codes)
