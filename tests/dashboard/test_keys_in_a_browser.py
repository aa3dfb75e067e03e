"""A dashboard that needs keys, used by a director, a scorer, a viewer and a stranger."""

import pytest
from browsing import click, download, expect
from hearts_events.dashboard.widgets.components import address_of
from helpers import REVOKE
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import hearts_events as he
from hearts_events.services.access import keys

NEEDS_KEYS = True
NAMES = ["Ann", "Bob", "Cy", "Di"]


def opened_as(page, store, kind):
    page.goto(keys.link_to(store, keys.key_for(store, kind)))
    return page


def add_row(page, *points):
    for name, number in zip(NAMES, points, strict=True):
        page.get_by_label(name, exact=True).fill(str(number))
    click(page, "Add the score")


def test_no_key_gets_nothing(page, site):
    url, _, store = site
    (game,) = store.import_file(REVOKE)
    paths = ["/", "/replay", "/favicon.png", "/_stcore/health", f"/game-length/{game}"]
    paths += [address_of("pad.js"), "/media/a.txt", "/_stcore/upload_file/a/b", "/static/js/a.js"]
    assert {page.request.get(path).status for path in paths} == {403}
    assert page.request.put(paths[-2]).status == 403
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{url.replace('http', 'ws')}/_stcore/stream", proxy=None)
    page.goto(f"/replay?game={game}")
    expect(page.locator("body")).to_contain_text("ask the director for a link")

    opened_as(page, store, "viewer")
    assert {page.request.get(path).status for path in paths[:6]} == {200}
    expect(page.get_by_role("link", name="Watch the board")).to_be_visible()
    assert "key" not in page.url + page.evaluate("document.cookie")


def test_a_scorer_keeps_one_game_until_the_director_revokes_the_link(new_device, site):
    store = site[2]
    game, other = store.new(NAMES), store.new(["Evelyn", "Fay", "Gus"])
    director, scorer = opened_as(new_device(), store, "director"), new_device(390, 780)
    director.goto(f"/record?game={game}")
    click(director, "Make a link for this game's scorer")
    link = director.get_by_test_id("stCode").inner_text().strip()

    scorer.goto(link)
    add_row(scorer, 4, 13, 6, 3)
    expect(director.get_by_role("heading", name="Hand 2")).to_be_visible()
    scorer.get_by_role("button", name="Undo").click()
    expect(director.get_by_role("heading", name="Hand 1")).to_be_visible()
    (undoing,) = he.audit(store.load(game)).decisions
    assert undoing.access_key == keys.key_for(store, "scorer", game).name

    scorer.goto(f"/adjudicate?game={game}")
    expect(scorer.get_by_text("Page not found")).to_be_visible()
    expect(scorer.locator(".pad")).to_be_attached()
    scorer.goto(f"/?game={other}")
    expect(scorer.get_by_role("alert")).to_contain_text("only keep the score of its own game")
    assert "Evelyn" not in scorer.content()
    assert scorer.request.get(f"/game-length/{other}").json() is None

    scorer.goto("/")
    expect(scorer.locator(".pad")).to_be_visible()
    director.goto("/keys")
    director.locator("[class*=st-key-link-scorer]").get_by_role("button", name="Revoke").click()
    expect(scorer.locator("body")).to_contain_text("missing or was revoked")
    assert scorer.goto(link).status == 403


def test_a_viewer_reads_and_downloads_and_cannot_write(page, site):
    store = site[2]
    (game,) = store.import_file(REVOKE)
    opened_as(page, store, "viewer")
    expect(page.get_by_test_id("stTopNavSection")).to_have_text(["Learn", "Keep score"])
    page.get_by_role("button", name="Keep score").press("Enter")
    expect(page.get_by_role("menuitem", name="Standings")).to_be_visible()
    expect(page.get_by_role("menuitem", name="Adjudicate")).to_have_count(0)
    page.goto(f"/replay?game={game}")
    assert "North" in download(page, "Download this replay as one file")
    expect(page.get_by_role("button", name="Review the moves")).to_have_count(0)
    # What the missing button would send.
    page.locator(".replay").evaluate("root => root.parentNode.replay.review('drop')")
    expect(page.get_by_role("alert")).to_contain_text("Your link can only read")


def test_a_director_uploads_and_saves(page, site):
    opened_as(page, site[2], "director").goto("/check")
    before = len(site[2].games())
    sheet = b"Hal,Ida,Jo,Kit\n4,13,6,3\n0,18,5,3\n"
    page.locator("input[type=file]").set_input_files(
        {"name": "sheet.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    page.get_by_role("button", name="Save").first.click()
    expect(page.get_by_text("Saved").first).to_be_visible()
    assert len(site[2].games()) == before + 1
