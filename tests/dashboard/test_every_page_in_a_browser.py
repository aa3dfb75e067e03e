"""What holds on every page."""

import re
import socket

import pytest
from browsing import click, expect, upload, wait_until_drawn
from helpers import changed, simulated

from hearts_events.reading.known import event_log


def test_names_stay_text_on_every_page(page, site, saved):
    names = ("![](http://127.0.0.1:1/a)", "<img src=//127.0.0.1:1/b>", "**=1+1**", ":red[x]")
    events = changed(simulated("standard", 7, 2), 0, players=names, title=names[1])
    (game,) = site[2].import_file(saved(event_log.write(events)))
    for path in (
        "/games",
        *(f"/{name}?game={game}" for name in ("replay", "adjudicate", "record")),
    ):
        page.goto(path)
        expect(page.get_by_text(names[1]).first).to_be_visible()
        expect(page.get_by_text(names[0]).or_(page.get_by_title(names[0])).first).to_be_attached()
        expect(page.locator("img[src*='127.0.0.1:1/']")).to_have_count(0)


def test_a_search_finds_players_in_any_order_and_outlives_the_page(page, site):
    site[2].new(["Zoë Quill", "Bob", "Cy", "Xavier"], title="The one")
    site[2].new(["Ann", "Xavier"])
    page.goto("/games")
    page.get_by_label("Search").fill("xavier zoe")
    expect(page.locator(".he-game")).to_have_count(1)
    click(page, "Replay", "link")
    page.wait_for_url(re.compile("/replay"))
    page.goto(f'data:text/html,<a href="{page.url}">From another site</a>')
    click(page, "From another site", "link")
    click(page, "Games", "link")
    expect(page.get_by_label("Search")).to_have_value("xavier zoe")
    expect(page.locator(".he-game")).to_contain_text("The one")
    wait_until_drawn(page)
    page.wait_for_timeout(600)
    with page.expect_event("load"):  # A page whose run was cut short reloads itself.
        page.locator(".st-key-he-end").evaluate("end => end.removeAttribute('class')")
    expect(page.get_by_label("Search")).to_have_value("xavier zoe")


def test_bad_addresses_and_uploads_get_a_message(page, saved):
    page.goto("/replay?game=nothing")
    expect(page.get_by_role("alert")).to_contain_text("No stored game")
    upload(
        page,
        saved(b"\xff\xd8\xff" + bytes(range(256)) * 9, "photo.jpg"),
        saved(b"PK\x03\x04junk", "logs.zip"),
    )
    expect(page.get_by_role("alert")).to_contain_text(["a picture", "zip cannot be opened"])
    expect(page.get_by_role("alert").first).not_to_contain_text("rules")


def test_a_shared_position_shows_its_answer_on_a_phone_without_scrolling(new_device):
    page = new_device(390, 664)
    page.goto("/ask?holding=AS+3S&trick=5S+9S+QS")
    expect(page.get_by_text("Play 3♠ to trick 12")).to_be_in_viewport(timeout=120_000)


def test_it_listens_on_one_loopback_address_only(site):
    port = int(site[0].rpartition(":")[2])
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", port), timeout=2)
