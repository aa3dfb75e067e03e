"""The standings, a player's page, and the files that are passed on."""

import re
import zipfile

import pytest
from browsing import choose, click, download, expect
from helpers import FIXTURES, REVOKE

import hearts_events as he
from hearts_events.services.exports.exporting import export
from hearts_events.services.keeping.store import audited
from hearts_events.services.table.reviewing import Review

HOSTILE = "</script><img src=//127.0.0.1:1/b>"


@pytest.fixture
def from_disk(site, saved):
    """Opens a page's text as a file. Any request, or any error, fails the test."""
    page, complaints = site[1].new_page(viewport={"width": 1280, "height": 720}), []
    page.on(
        "request",
        lambda each: each.url.startswith(("file:", "data:")) or complaints.append(each.url),
    )
    page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    page.on("pageerror", complaints.append)

    def open_file(text):
        page.goto(saved(text, "passed-on.html").as_uri())
        return page

    yield open_file
    page.close()
    assert complaints == []


def test_a_replay_in_one_file_has_its_table_findings_and_review(from_disk, store):
    (game,) = store.import_file(REVOKE)
    store.append(
        game,
        [
            he.DetailsCorrected(
                players=[HOSTILE, None, None, None], title=HOSTILE, by="A", reason="B"
            )
        ],
    )
    Review(audited(store, game), store).of_hand(1)
    page = from_disk(export(store.load(game), "html", store).text)
    expect(page.get_by_role("heading", level=1)).to_contain_text(HOSTILE)
    page.keyboard.press("f")
    expect(page.locator(".finding")).to_contain_text(f"{HOSTILE} played Q♠")
    page.keyboard.press("m")
    expect(page.locator(".grade")).to_contain_text("that costs")
    page.get_by_label("View", exact=True).select_option("1")
    expect(
        page.get_by_role("region", name="South").get_by_label("face-down card").first
    ).to_be_visible()
    expect(page.get_by_role("heading", name="The result")).to_be_hidden()
    click(page, "Next hand")
    expect(page).to_have_url(re.compile("step=59&seat=1"))
    page.reload()
    expect(page.locator(".replay")).to_have_attribute("data-step", "59")
    sheet = next(he.read(FIXTURES / "demo" / "3-disputed-sheet.csv"))
    expect(from_disk(export(sheet, "html").text).get_by_role("table")).to_contain_text("North")


def test_an_organiser_merges_two_names_and_prints_the_evening(page, site, saved, from_disk):
    for day, name in (("1 May 1999", "Roberta"), ("8 May 1999", "Robertta")):
        rows = f'{day}\n{name},Uma,Vic,"{HOSTILE}"\n0,1,2,23\n{int(day[0])},1,2,{23 - int(day[0])}'
        site[2].import_file(saved(rows, f"{name}.csv"), rules="american,target=30")
    page.goto("/standings")
    click(page, "Give them one name →", "link")
    click(page, "Rename")
    expect(page.get_by_text("2 games in the standings, and 1 win.")).to_be_visible()
    expect(page.get_by_role("row", name="Vic")).to_have_text("Vic101")
    page.get_by_role("link", name="← Standings").press("Enter")
    expect(page.get_by_role("heading", name="Standings")).to_be_focused()
    expect(page.get_by_role("link", name=HOSTILE)).to_be_visible()
    assert re.search(r"Robertt?a,2,1,5,", download(page, "CSV"))
    choose(page, "Evening", "8 May 1999")
    page.wait_for_timeout(500)
    printed = from_disk(download(page, "Download a page to print"))
    expect(printed.get_by_role("heading", level=1)).to_have_text("Results of 8 May 1999")
    expect(printed.get_by_role("cell", name=HOSTILE)).to_have_count(3)
    assert len(re.findall(rb"/Type /Page\b", printed.pdf())) == 1

    page.goto("/games")
    page.get_by_label("Search").fill("uma")
    expect(page.locator(".he-evening")).to_have_text(["8 May 1999", "1 May 1999"])
    page.get_by_role("button", name="Export all 2").press("Enter")
    replays = page.get_by_role("button", name="A replay that opens in any browser")
    expect(replays).to_be_visible()
    page.keyboard.press("Tab")
    expect(replays).to_be_focused()
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    assert len(zipfile.ZipFile(started.value.path()).namelist()) == 2
