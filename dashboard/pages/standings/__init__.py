"""Standings: the season's table, to sort, download and print."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from hearts_events import permission
from hearts_events.services.adjudicating.relabelling import day_from
from hearts_events.services.keeping.store import Store
from hearts_events.services.league import standings_files as files
from hearts_events.services.league.standings import LEFT_OUT, Season, Standings, of_the_store
from hearts_events.services.rules import Rules, rules_in_words
from hearts_events.views import standings as words
from hearts_events.wording import count, day_in_words, listing

from ...shell import navigation
from ...shell.kept import kept, put, value
from ...widgets import club_settings, game_list, text
from ...widgets.paging import paged


def show() -> None:
    text.heading("Standings", "From the official scores, so a ruling moves them at once.")
    if game_list.is_empty():
        game_list.offer_demo_games()
        club_settings.show()
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _choices()
        sort = kept(
            st.selectbox, "Sort by", words.HEADINGS, 0, words.HEADINGS.get, key="sort", width=170
        )
    say_what_is_chosen()
    found = of_the_store(Store(), season())
    if found.table.players:
        _table(found, sort)
        _downloads(found, sort)
    else:
        st.write("No game counts yet.")
    with paged(found.lookalikes, 3, "lookalikes") as pairs:
        for rare, common in pairs:
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                text.item(f"{words.lookalike_sentence(rare, common)}.")
                if permission.is_director():
                    navigation.link("player", "Give them one name →", name=rare, to=common)
    text.item("", *map(text.plain, found.notes))
    club_settings.show()


def _choices() -> None:
    for name in ("From", "Until"):
        kept(st.date_input, name, None, key=f"season-{name}", width=175)
    game_list.rules_filter("season-rules", width=240)
    with st.popover("More"):
        for kind, name in LEFT_OUT.items():
            kept(st.checkbox, f"Count {name.replace('game', 'games')}", key=f"season-{kind}")


def season() -> Season:
    """As chosen on this page, which a player's page goes by too."""
    return Season(
        value("season-From"),
        value("season-Until"),
        value("season-rules"),
        [kind for kind in LEFT_OUT if value(f"season-{kind}")],
    )


def say_what_is_chosen() -> None:
    """The choices outlive the page, and some are out of sight, so none may be on unannounced."""
    chosen = season()
    said = [
        chosen.since and f"from {day_in_words(chosen.since)}",
        chosen.until and f"until {day_in_words(chosen.until)}",
        chosen.rules and f"under the rules “{rules_in_words(Rules.parse(chosen.rules))}”",
        *(f"with {LEFT_OUT[kind].replace('game', 'games')}" for kind in chosen.include),
    ]
    if any(said):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.notice(f"Counting games {listing(filter(None, said))}.")
            st.button("Clear these choices", on_click=_clear_choices)


def _clear_choices() -> None:
    for name in ("From", "Until", "rules"):
        put(f"season-{name}", None)
    for kind in LEFT_OUT:
        put(f"season-{kind}", False)


def _table(found: Standings, sort: str) -> None:
    with paged(words.sorted_by(found.table.players, sort), 50, "standings") as players:
        rows = [
            [rank, text.Link(name, f"/player?{urlencode({'name': name})}"), *figures]
            for rank, name, *figures in words.rows_of(players, words.LEADING)
        ]
        text.table(words.headings_of(words.LEADING), rows, numeric=True)
    text.item("", " ".join(words.counting_in_words(found.club)))
    with st.expander("Details: averages, margins and ratings", expanded=sort not in words.LEADING):
        details = words.rows_of(players, words.DETAILS)
        text.table(words.headings_of(words.DETAILS), details, numeric=True)
        _averages(found)


def _averages(found: Standings) -> None:
    first, *others = found.table.averages
    over = words.kind_in_words(first) if others else count(found.table.games, "game")
    text.item(
        "",
        f"Points a hand are over {over}; fewer is better, and the margin is their 95% margin of "
        "error. A rating starts at 25, and rises most for finishing ahead of strong players.",
    )
    for averages in others:
        text.item(words.kind_in_words(averages), bold=True)
        headings, *rows = words.average_rows(averages)
        text.table(headings, rows, numeric=True)


def _downloads(found: Standings, sort: str) -> None:
    download = partial(st.download_button, on_click="ignore")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        evenings = files.evenings_of(found)
        evening = evenings and kept(
            st.selectbox, "Evening", evenings, 0, day_in_words, key="evening", width=200
        )
        page = partial(_page_of, season(), evening or None)
        download(
            "Download a page to print", page, f"results-{evening or 'all'}.html", type="primary"
        )
        download("CSV", lambda: files.as_csv(found, sort).encode("utf-8-sig"), "standings.csv")
        download("Excel", partial(files.as_xlsx, found, sort), "standings.xlsx")


def _page_of(chosen: Season, evening: str | None) -> str:
    """An earlier evening's page has the standings as they were then."""
    latest = of_the_store(Store(), chosen)
    if evening is None or evening == files.evenings_of(latest)[0]:
        return files.as_page(latest, Store())
    return files.as_page(of_the_store(Store(), chosen._replace(until=day_from(evening))), Store())
