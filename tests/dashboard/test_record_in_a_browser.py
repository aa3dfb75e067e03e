"""Record, used as a scorekeeper would."""

from browsing import click
from helpers import simulated
from playwright.sync_api import expect

import hearts_events as he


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
