"""The three jobs and a recording, done as a user would do them."""

import json
import os
import re
import socket
from pathlib import Path

import browsing
import pytest
from helpers import FIXTURES, REVOKE, changed, simulated
from playwright.sync_api import expect

import hearts_events as he
from hearts_events.formats import event_log

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not browsing.CHROMIUM:
        required = os.environ.get("HEARTS_EVENTS_REQUIRE_BROWSER")
        (pytest.fail if required else pytest.skip)("Chromium is not on the PATH")
    store = he.Store(tmp_path_factory.mktemp("site") / "hearts.db")
    with browsing.dashboard(store.path) as url, browsing.browser() as chromium:
        yield url, chromium, store


@pytest.fixture
def page(site):
    url, chromium, _ = site
    context = chromium.new_context(base_url=url, viewport={"width": 1280, "height": 720})
    page, complaints = context.new_page(), []
    page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))

    def stay_at_home(route):
        complaints.append(route.request.url)
        route.abort()

    context.route(re.compile(rf"^(?!{re.escape(url)}/)"), stay_at_home)
    yield page
    expect(page.get_by_test_id("stException")).to_have_count(0)
    context.close()
    assert complaints == []


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def upload(page, *files):
    page.goto("/check")
    page.locator("input[type=file]").set_input_files(files)


def download(page, name):
    with page.expect_download() as started:
        click(page, name)
    return Path(started.value.path()).read_text(encoding="utf-8")


def at_step(page, step):
    expect(page.locator(".replay")).to_have_attribute("data-step", str(step))
    expect(page).to_have_url(re.compile(rf"step={step}\b"))


def test_a_developer_checks_logs_and_nothing_is_stored_until_saved(page, site):
    stored = len(site[2].games())
    upload(
        page, FIXTURES / "examples" / "revoke.jsonl", FIXTURES / "examples" / "revoke.expected.json"
    )
    expect(page.get_by_role("alert")).to_contain_text("unknown format")
    expect(page.locator(".he-source")).to_contain_text('"card": "QS"')
    assert json.loads(download(page, "Download the JSON report"))["summary"]["findings"] == {
        "revoke": 1
    }
    click(page, "Rules that fit", "tab")
    click(page, "Find the rules that fit")
    expect(page.get_by_text("Presets that fit, best first: standard+jd")).to_be_visible()

    click(page, "Findings (1)", "tab")
    click(page, "Show on the table")
    at_step(page, 29)
    expect(page.locator(".hand .proof")).to_have_count(3)
    page.go_back()
    page.get_by_text("Change the format or the rules", exact=True).click()
    page.get_by_text("Use other rules").click()
    page.get_by_text("Jack of diamonds", exact=True).click()
    expect(page.get_by_role("tab", name="Findings (5)")).to_be_visible()
    assert len(site[2].games()) == stored
    page.get_by_text("Use other rules").click()
    expect(page.get_by_role("tab", name="Findings (1)")).to_be_visible()
    click(page, "Save to my games")
    expect(page.get_by_text(re.compile(r"Saved \d new game"))).to_be_visible()
    assert site[2].load(next(he.read(REVOKE)).id).rules.name == "standard+jd,target=50"


def test_a_developer_edits_a_discovered_profile_and_downloads_it(page):
    upload(page, FIXTURES / "formats" / "my-program" / "game.log")
    expect(page.locator(".he-log .he-mark-card").first).to_be_visible()
    editor = page.get_by_label("The profile", exact=True)
    edited = editor.input_value().replace('"discovered"', '"mine"')
    editor.fill(edited)
    click(page, "Check again with this profile")
    expect(page.get_by_text("Your edited profile is in use")).to_be_visible()
    assert download(page, "Download the profile in use") == edited
    report = json.loads(download(page, "Download the JSON report"))
    assert report["readings"][0]["format"] == "mine"

    editor.fill("# half done")
    click(page, "Check again with this profile")
    expect(page.get_by_role("alert")).to_contain_text("The profile has a mistake")
    click(page, "Games", "tab")
    click(page, "Replay")
    page.wait_for_url(re.compile("/replay"))
    page.go_back()
    expect(editor).to_have_value("# half done")


def test_a_player_steps_through_a_game(page, site):
    (game,) = site[2].import_file(REVOKE)
    page.goto(f"/replay?game={game}&step=6")
    at_step(page, 6)
    south = page.get_by_role("region", name="South")
    expect(south.get_by_role("button")).to_have_count(3)
    south.locator(".dark").last.hover()
    expect(page.locator(".hint")).to_contain_text("Must follow suit: a club was led")
    assert page.locator("footer").bounding_box()["y"] < 680

    south.get_by_role("button", name="queen of clubs").click(position={"x": 6, "y": 20})
    expect(page.locator(".line")).to_contain_text("Real-42144")
    expect(page.locator(".centre [data-card=QC]")).to_be_visible()
    click(page, "Back to the game")
    for _ in range(130):  # Into the third hand, which has yet to be fetched.
        page.keyboard.press("ArrowRight")
    at_step(page, 136)
    page.reload()
    at_step(page, 136)
    click(page, "Previous finding")
    at_step(page, 29)
    expect(page.locator(".finding")).to_contain_text(re.compile(r"line \d+: .*QS"))
    page.go_back()
    at_step(page, 136)

    page.get_by_label("View").select_option("2")
    expect(
        page.get_by_role("region", name="West").get_by_label("face-down card")
    ).not_to_have_count(0)
    expect(south.get_by_label("face-down card")).to_have_count(0)
    click(page, "Play")
    at_step(page, 137)
    assert len(site[2].load(game).events) == 230


def test_a_seats_view_holds_no_other_hand_and_no_finding(page, site):
    (game,) = site[2].import_file(REVOKE)
    page.goto(f"/replay?game={game}&step=29&seat=1")
    at_step(page, 29)
    north = page.get_by_role("region", name="North")
    expect(north.get_by_label("face-down card")).to_have_count(7)
    expect(page.locator(".finding, .proof, .timeline button")).to_have_count(0)
    expect(page.locator(".trick").nth(6)).to_have_text("7…")

    page.get_by_label("View").select_option("")
    expect(page.locator(".finding")).to_contain_text("revoke")
    expect(north.get_by_label("face-down card")).to_have_count(0)
    click(page, "Next hand")
    expect(page).not_to_have_url(re.compile("step=29|seat="))
    page.get_by_label("View").select_option("0")
    page.keyboard.press("ArrowRight")  # Before the view has arrived.
    expect(page.locator(".said")).to_contain_text("North passes J♦ 5♠")
    west = page.get_by_role("region", name="West")
    expect(west.get_by_label("face-down card")).to_have_count(13)
    expect(west.locator(".passed")).to_have_count(3)
    page.go_back()
    at_step(page, 29)
    expect(page.locator(".finding")).to_contain_text("revoke")


def test_a_director_goes_from_a_pasted_sheet_to_the_report(page, site):
    page.goto("/adjudicate")
    sheet = (FIXTURES / "demo" / "3-disputed-sheet.csv").read_text().replace("West", "Dealer")
    page.get_by_label("Or type or paste a score sheet").fill(sheet)
    click(page, "Check the sheet")
    click(page, "Save, to make decisions")
    expect(page).not_to_have_url(re.compile("unsaved"))
    expect(page.get_by_role("button", name="Save, to make decisions")).to_have_count(0)
    click(page, "Decide", "tab")
    page.get_by_text("Use a repair").click()
    expect(page.get_by_label("Repair", exact=True)).to_be_visible()
    page.get_by_label("Your name").fill("Director")
    page.get_by_label("Reason").fill("![](http://127.0.0.1:1/x.png) <b>miscopied</b>")
    click(page, "Preview")
    expect(page.get_by_text("Hand 4: 3 10 18 0 -> 3 5 18 0")).to_be_visible()
    page.get_by_role("button", name="Record this decision").dblclick()
    expect(page.get_by_text("the audit has 1 finding")).to_be_visible()
    assert "&lt;b&gt;miscopied" in download(page, "Download the report")

    page.get_by_text("Withdraw", exact=True).click()
    expect(page.get_by_label("Decision to withdraw")).to_be_visible()
    click(page, "Preview")
    click(page, "Record this decision")
    expect(page.get_by_text("the audit has 3 findings")).to_be_visible()
    click(page, "History", "tab")
    expect(page.get_by_role("cell", name="<b>miscopied</b>")).to_have_count(2)
    assert len(he.audit(site[2].load(page.url.split("game=")[1])).decisions) == 2


def test_a_hand_is_recorded_click_by_click(page, site):
    events = simulated("standard,pass_cycle=hold", 1, 1)
    plays = [event for event in events if isinstance(event, he.CardPlayed)]
    page.goto("/record")
    page.get_by_label("Seat 1").fill("Ann")
    click(page, "Start the game")
    leader = ["Ann", "Player 2", "Player 3", "Player 4"][plays[0].seat]
    click(page, leader)
    page.locator(".deck [data-card='5D']").click()
    expect(page.get_by_text("wrong-opening: hand 1")).to_be_visible()
    click(page, "Undo")
    expect(page.get_by_text("wrong-opening: hand 1")).to_have_count(0)
    click(page, leader)
    for play in plays:
        page.locator(f".deck [data-card='{play.card}']").click()
    expect(page.get_by_text("Hand 2, trick 1")).to_be_visible()
    click(page, "Score only", "tab")
    page.get_by_label("Ann", exact=True).fill("26")
    click(page, "Add the score")
    expect(page.get_by_text("wrong-score: hand 1")).to_be_visible()
    report = he.audit(site[2].load(page.url.split("game=")[1]))
    assert tuple(report.hands[0].computed) == events[-1].points


def test_names_stay_text_on_every_page(page, site, saved):
    names = ("![](http://127.0.0.1:1/a)", "<img src=//127.0.0.1:1/b>", "**=1+1**", ":red[x]")
    events = changed(simulated("standard", 7, 2), 0, players=names, title=names[1])
    (game,) = site[2].import_file(saved(event_log.write(events)))
    for path in ("/", *(f"/{name}?game={game}" for name in ("replay", "adjudicate", "record"))):
        page.goto(path)
        expect(page.get_by_text(names[1]).first).to_be_visible()
        expect(page.get_by_text(names[0]).first).to_be_attached()
        expect(page.locator("img[src*='127.0.0.1:1/']")).to_have_count(0)


def test_bad_addresses_and_uploads_get_a_message(page, saved):
    page.goto("/replay?game=nothing")
    expect(page.get_by_role("alert")).to_contain_text("No stored game")
    upload(page, saved(bytes(range(256)) * 9, "photo.jpg"), saved(b"PK\x03\x04junk", "logs.zip"))
    expect(page.get_by_role("alert")).to_contain_text(["not a text file", "zip cannot be opened"])


def test_it_listens_on_one_loopback_address_only(site):
    port = int(site[0].rpartition(":")[2])
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", port), timeout=2)
