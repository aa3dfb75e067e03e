"""Adjudicate, used as a director would."""

import re

from browsing import click, download, expect, leave_and_return
from helpers import FIXTURES, REVOKE

import hearts_events as he
from hearts_events.services.exports.report_page import report_page


def test_a_repair_takes_two_clicks_and_what_is_shown_is_stored(page, site):
    page.goto("/adjudicate")
    sheet = (FIXTURES / "demo" / "3-disputed-sheet.csv").read_text().replace("West", "Dealer")
    page.get_by_label("Type or paste a score sheet").fill(sheet)
    click(page, "Check the sheet")
    click(page, "Use this fix")
    expect(page.get_by_text("Hand 4: East's score goes from 10 to 5.")).to_be_visible()
    page.get_by_role("button", name="Save the game and record this").dblclick()
    banner = page.get_by_role("status").first
    expect(banner).to_contain_text("Recorded: East's total after hand 4 changes from 43 to 38.")
    game = page.url.split("game=")[1]

    click(page, "Adjust a hand")
    page.get_by_label("North", exact=True).fill("2")
    page.get_by_label("Reason").fill("![](http://127.0.0.1:1/x.png) <b>late</b>")
    expect(page.get_by_text("For hand 1, North gets 2 points more.")).to_be_visible()
    leave_and_return(page)
    page.get_by_label("North", exact=True).fill("5")
    click(page, "Record this decision")
    expect(banner).to_contain_text("North gets 5 points more")
    assert "&lt;b&gt;late" in download(page, "Download the report")

    click(page, "Withdraw")
    expect(page.get_by_role("button", name="Record this decision")).to_be_visible()
    site[2].append(game, [he.GameArchived(by="Dee", reason="From another device")])
    click(page, "Record this decision")
    expect(page.get_by_role("alert")).to_contain_text("changed in another window")
    assert len(he.audit(site[2].load(game)).decisions) == 3
    page.goto("/adjudicate")
    expect(page.get_by_label("Type or paste a score sheet")).to_have_value(sheet)


def test_a_revoke_penalty_takes_two_clicks(page, site, saved):
    (game,) = site[2].import_file(saved(REVOKE.read_text().replace("North", "Norah")))
    page.goto(f"/adjudicate?game={game}")
    click(page, "Give a penalty")
    click(page, "Record this decision")
    expect(page.get_by_role("status").first).to_contain_text("Norah takes all of the hand's points")
    assert he.audit(site[2].load(game)).hands[0].official == [26, 0, 0, 0]


def test_the_report_of_six_long_names_prints_on_one_sheet(page, store):
    game = store.new([f"Alexandria Montgomery-Smythe the {n}th" for n in range(4, 10)])
    row = he.ScoreReported(points=(13, 4, 3, 3, 2, 1))
    store.append(game, [he.HandDealt(), he.ScoreReported(points=(0, 13, 4, 3, 3, 2))])
    store.append(game, [he.HandDealt(), row] * 7)
    ruling = he.RulingMade(by="Dee", reason="Late", action="adjust", hand=3, adjust=(5, *[0] * 5))
    store.append(game, [ruling])
    page.set_content(report_page(store.load(game), store))
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    expect(page.locator(".decided")).to_contain_text("gets 5 points more.Decided by Dee")
