"""Check logs, used as a developer would."""

import json
import re

from browsing import choose, click, download, expect, upload
from helpers import FIXTURES, REVOKE


def test_the_rules_chosen_outlive_the_replay_and_are_saved(page, site, saved):
    log = REVOKE.read_text().replace("East", "Esther").replace("Rules:", "# Rules:")
    log = log.replace("Winner: North", "")
    stored = len(site[2].games())
    upload(page, saved(log, "friday.hearts"), saved("Dear diary", "diary.txt"))
    expect(page.get_by_role("alert")).to_contain_text("unknown format")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    click(page, "Rules that fit", "tab")
    click(page, "Find the rules that fit")
    expect(page.get_by_text("What the games rule out")).to_be_visible()
    click(page, "Use these rules")
    expect(page.get_by_role("tab", name="Problems (1)")).to_be_visible()
    click(page, "Problems (1)", "tab")
    expect(page.locator(".he-source")).to_contain_text("QS")
    report = json.loads(download(page, "Download the JSON report"))
    assert report["summary"]["findings"] == {"revoke": 1}

    click(page, "Show on the table")
    expect(page.locator(".hand .proof")).to_have_count(3)
    page.reload()
    click(page, "← Back to the checked logs (not saved)", "link")
    expect(page.get_by_role("tab", name="Problems (1)")).to_be_visible()
    assert len(site[2].games()) == stored
    page.get_by_role("button", name="Save the 1 game that could be read").dblclick()
    expect(page.get_by_text("1 game saved.")).to_be_visible()
    expect(page.get_by_text("Nothing is stored until you save")).to_have_count(0)
    (game,) = site[2].games()[: len(site[2].games()) - stored]
    assert (game.rules.startswith("standard+jd"), game.findings) == (True, 1)


def test_a_developer_edits_a_discovered_profile_and_downloads_it(page):
    upload(page, FIXTURES / "formats" / "my-program" / "game.log")
    expect(page.locator(".he-log .he-mark-card").first).to_be_visible()
    editor = page.get_by_label("The profile", exact=True)
    # The box is drawn empty, a moment before it gets its text.
    expect(editor).to_have_value(re.compile('"discovered"'))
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
    click(page, "Replay")
    page.wait_for_url(re.compile("/replay"))
    page.go_back()
    expect(editor).to_have_value("# half done")


def test_a_sheet_s_cell_is_mended_in_the_grid(page):
    sheet = "Hand,Ann,Bob,Cleo,![](http://127.0.0.1:1/x)\n1,4,13,6,3\n2,1,18,5,3\n3,17,2,5,2"
    upload(page, {"name": "s.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    expect(page.get_by_title("B3: Points")).to_have_text("1")
    expect(page.get_by_text("add up to 27").first).to_be_visible()
    page.get_by_label("Write", exact=True).fill("0")
    choose(page, "In column", "B")
    choose(page, "In row", "3")
    click(page, "Mend the cell")
    expect(page.get_by_title("B3: Points")).to_have_text("0")
    expect(page.get_by_text("add up to 27")).to_have_count(0)
