"""Check logs, used as a developer would."""

import json
import re

from browsing import at_step, click, download, upload
from helpers import FIXTURES, REVOKE
from playwright.sync_api import expect

import hearts_events as he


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


def test_a_sheet_s_cell_is_mended_in_the_grid(page):
    sheet = "Hand,Ann,Bob,Cleo,![](http://127.0.0.1:1/x)\n1,4,13,6,3\n2,1,18,5,3\n3,17,2,5,2"
    upload(page, {"name": "s.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    expect(page.get_by_title("B3: Points")).to_have_text("1")
    expect(page.get_by_text("impossible-score").first).to_be_visible()
    for label, choice in (("In column", "B"), ("In row", "3")):
        page.get_by_role("combobox", name=label).click()
        click(page, choice, "option")
    page.get_by_label("Write", exact=True).fill("0")
    click(page, "Mend the cell")
    expect(page.get_by_title("B3: Points")).to_have_text("0")
    expect(page.get_by_text("impossible-score")).to_have_count(0)
