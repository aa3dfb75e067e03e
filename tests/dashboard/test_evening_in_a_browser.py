"""A whole evening of 14 players, with a director, four phones and a board on the wall."""

import os
from contextlib import ExitStack

import browsing
import pytest
from browsing import Connection, click, expect

import hearts_events as he
from hearts_events.services.access import keys

pytestmark = pytest.mark.slow

NAMES = ["Alexander", "Bob", "Cy", "Di", "Ed", "Fay", "Gus"]
NAMES += ["Hal", "Ida", "Jo", "Kit", "Lu", "Max", "Nan"]
# By table, hand and seat.
ROWS = [
    [[4, 13, 6, 3], [0, 18, 5, 3], [17, 2, 5, 2]],
    [[13, 5, 4, 4], [1, 2, 20, 3], [6, 0, 0, 20]],
    [[13, 6, 7], [20, 6, 0], [0, 10, 16]],
    [[2, 4, 20], [3, 14, 9], [1, 19, 6]],
]
# Counted by hand. At table 2, the ruling adds 15 to the second seat, and costs it the game.
TOTALS = [[21, 33, 16, 8], [20, 22, 24, 27], [33, 22, 23], [6, 37, 35]]
LEAGUE_POINTS = [[1, 0, 2, 4], [4, 2, 1, 0], [0, 4, 1.5], [4, 0, 1.5]]


@pytest.fixture
def chromium():
    if not browsing.CHROMIUM:
        required = os.environ.get("HEARTS_EVENTS_REQUIRE_BROWSER")
        (pytest.fail if required else pytest.skip)("Chromium is not on the PATH")
    with browsing.browser() as launched:
        yield launched


def add_rows(phones, hand):
    """All are typed before any is sent, so that they arrive together."""
    for phone, rows in zip(phones, ROWS, strict=True):
        for seat, points in enumerate(rows[hand - 1]):
            phone.locator(".score input").nth(seat).fill(str(points))
    for phone in phones:
        phone.locator(".add").dispatch_event("click")


def all_saved(phones):
    for phone in phones:
        expect(phone.locator(".pad")).to_have_attribute("data-waiting", "false")


def pick(page, label, typed):
    browsing.steady_box(page, label).fill(typed)
    page.get_by_role("option", name=typed).first.click()
    browsing.wait_until_drawn(page)


def test_an_evening_of_fourteen(chromium, store):
    errors = []

    def device(width, height):
        page = chromium.new_page(viewport={"width": width, "height": height})
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    def link(kind, path):
        return keys.link_to(store, keys.key_for(store, kind)).replace("/?", f"{path}?")

    with ExitStack() as serving:
        url = serving.enter_context(browsing.dashboard(store.path, keys=True))
        director, wall = device(1280, 1400), device(1280, 720)
        director.goto(link("director", "/evening"))
        director.get_by_label("The players, one on each line").fill("\n".join(NAMES))
        expect(director.get_by_text("2 tables of 4 and 2 tables of 3")).to_be_visible()
        director.get_by_role("button", name="Draw", exact=True).dblclick()
        expect(director.get_by_role("img", name="QR code")).to_have_count(4)
        games = store.games()[::-1]
        assert sorted(name for game in games for name in game.players) == NAMES

        phones = [device(390, 780) for _ in games]
        flaky = Connection(phones[0])
        links = director.locator(".he-codes details").all_text_contents()
        for phone, text in zip(phones, links, strict=True):
            phone.goto(text.removeprefix("Its link"), wait_until="commit")
        wall.goto(link("viewer", "/board"), wait_until="commit")

        # Hand 1: one phone's connection drops, and comes back.
        expect(phones[0].locator(".pad")).to_be_visible()
        flaky.drop()
        add_rows(phones, 1)
        expect(phones[0].get_by_text("Not saved yet")).to_be_visible()
        all_saved(phones[1:])
        expect(wall.locator("section small")).to_have_text(["Hand 1", *["Hand 2"] * 3])
        expect(wall.locator(".board")).to_be_in_viewport(ratio=1)
        assert "key=" not in wall.content()
        expect(wall.get_by_role("img", name="QR code")).to_have_count(0)
        flaky.restore()
        all_saved(phones)

        # A substitute comes in for hand 2.
        leaver = games[3].players[0]
        expect(director.get_by_text("Move a player")).to_have_count(0)  # All tables have begun.
        director.get_by_text("Give a seat to a substitute").click()
        pick(director, "Who leaves", f"{leaver} (Round 1, table 4)")
        pick(director, "Who takes the seat", "Olive")
        expect(director.get_by_label("From hand")).to_have_value("2")
        click(director, "Give the seat")
        expect(phones[3].get_by_label("Olive", exact=True)).to_be_visible()

        # Hand 2 is typed, and a call is made, while the server is down.
        serving.close()
        expect(wall.get_by_text("may be out of date")).to_be_visible()
        add_rows(phones, 2)
        expect(phones[1].get_by_text("Not saved yet")).to_be_visible()
        click(phones[1], "Call the director")  # No dialog about the connection is in the way.
        click(phones[1], "About hand 2")
        port = int(url.rpartition(":")[2])
        serving.enter_context(browsing.dashboard(store.path, keys=True, port=port))
        all_saved(phones)
        expect(wall.get_by_label("Round 1, table 2")).to_contain_text("Director, please: hand 2")

        director.get_by_role("link", name="Director, please: hand 2").click()
        expect(director.get_by_text("Hand 2: the scorer has called you")).to_be_visible()
        click(director, "Add or take off points")
        director.get_by_role("spinbutton", name=games[1].players[1], exact=True).fill("15")
        director.get_by_label("Reason").fill("Looked at the last trick")
        expect(director.get_by_text("at least one player")).to_have_count(0)
        click(director, "Record this decision")
        expect(wall.get_by_text("Director, please")).to_have_count(0)
        expect(phones[1].get_by_text("has been called")).to_have_count(0)

        # Closing time.
        director.goto(f"{url}/evening")
        click(director, "Last hand")
        for phone in phones:
            expect(phone.get_by_text("Hand 3 is the last hand")).to_be_visible()
        add_rows(phones, 3)
        expect(director.get_by_role("heading", name="The next round")).to_be_visible()
        expect(wall.locator("section td")).to_have_text([str(n) for row in TOTALS for n in row])
        expect(wall.locator(".he-table")).to_have_count(2)
        shown = [
            row.split("\t") for row in wall.locator(".he-table").last.inner_text().splitlines()[1:]
        ]
        assert not any(page.get_by_test_id("stException").count() for page in (director, *phones))

    assert errors == []
    by_hand = {}
    for game, rows, points in zip(games, ROWS, LEAGUE_POINTS, strict=True):
        stored = store.load(game.id)
        assert [list(e.points) for e in stored.events if e.type == "score_reported"] == rows
        report = he.audit(stored)
        assert (report.finished, report.findings) == (True, [])
        by_hand |= zip(game.players, points, strict=True)
    # The winning seat's 4 points are shared by the hands played: one and two.
    by_hand |= {leaver: 1.33, "Olive": 2.67}
    assert {name: float(points) for _, name, points, _ in shown} == by_hand
