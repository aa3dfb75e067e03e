"""Replay, used as a player would."""

import re

from browsing import at_step, click
from helpers import REVOKE
from playwright.sync_api import expect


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
