"""Adjudicate, used as a director would."""

import re

from browsing import click, download
from helpers import FIXTURES
from playwright.sync_api import expect

import hearts_events as he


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
