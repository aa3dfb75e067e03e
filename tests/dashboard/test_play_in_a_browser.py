"""Playing against the computer, and reviewing a game, as a player would."""

import re

from browsing import Connection, click, expect
from helpers import FIXTURES
from made_up_reviews import game_with_mistakes

import hearts_events as he

EDGE = {"x": 6, "y": 30}  # Cards overlap, and only their left edges show.


def at_stage(page, stage):
    expect(page.locator(".playing")).to_have_attribute("data-stage", re.compile(stage))


def test_a_hand_is_played_across_a_reload_and_then_reviewed(page, site):
    page.emulate_media(reduced_motion="reduce")
    connection = Connection(page)
    page.goto("/play")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Deal").dblclick()
    at_stage(page, "pass")
    game, own = page.url.split("game=")[1], page.locator(".bottom .hand")
    click(page, "Hint")
    expect(own.locator(".badge")).to_have_count(3)
    for place in (2, 6, 12):
        own.get_by_role("button").nth(place).click(position=EDGE)
    page.reload()
    expect(own.locator(".picked")).to_have_count(3)
    page.get_by_role("button", name="Click to pass").dblclick()
    at_stage(page, "play")
    passed = {card for event in site[2].load(game).events[2:6] for card in event.cards}
    hidden = set(site[2].load(game).events[1].hands[2]) - passed - {"2C"}
    played = {getattr(event, "card", None) for event in site[2].load(game).events}
    for address in (f"/replay?game={game}", f"/play?game={game}"):
        page.goto(address)
        expect(page.locator(".felt .card").first).to_be_visible()
    # The list of cards whose place is not known says nothing of who holds them.
    sent = re.sub(rb'"hindsight": \[.*?\]', b"", b"".join(connection.sent_to_page))
    assert [card for card in hidden - played if f'"{card}"'.encode() in sent] == []

    for trick in range(13):
        at_stage(page, "play")
        expect(own.locator(".card")).to_have_count(13 - trick)
        page.wait_for_timeout(300)
        if page.get_by_role("button", name="Finish the hand").count():
            click(page, "Finish the hand")
            break
        if trick == 1:
            own.get_by_role("button").first.press("Enter")
        elif trick == 2:  # The keyboard has kept its place among the cards.
            page.keyboard.press("Enter")
        else:
            own.get_by_role("button").first.click(position=EDGE)
        expect(own.locator(".card")).to_have_count(12 - trick)
        if trick == 5:
            page.reload()
    at_stage(page, "deal")
    report = he.audit(site[2].load(game))
    assert (report.findings, sum(report.hands[0].official) % 26) == ([], 0)
    click(page, "Review this hand", "link")
    expect(page.get_by_role("region", name="The review of Ann")).to_contain_text("points a hand")


def test_a_mistake_is_found_hidden_and_tried_again(page, site):
    (game,) = site[2].import_file(FIXTURES / "demo" / "0-to-review.hearts")
    page.goto(f"/replay?game={game}")
    click(page, "Review the moves")
    expect(page.get_by_role("heading", name="The review of 3 hands")).to_be_visible()
    page.keyboard.press("m")
    expect(page.locator(".grade")).to_contain_text("that costs")
    expect(page.locator(".badge.best").first).to_be_visible()
    assert page.locator(".timeline .fault").count() > 0 < page.locator(".trick .fault").count()

    souths = page.get_by_role("region", name="The review of South")
    souths.locator(".costly", has_text="trick").get_by_text("Try it again").first.click()
    expect(page.locator(".grade")).to_contain_text("What should South play?")
    expect(page.locator(".badge")).to_have_count(0)
    page.locator(".bottom .hand").get_by_role("button").first.press("Enter")
    expect(page.locator(".line")).to_contain_text("You chose")
    expect(page.locator(".bottom button:focus")).to_be_visible()  # Once the others have replied.
    expect(page).to_have_url(re.compile(r"line=\w\w-\w\w"))

    page.goto(f"/replay?game={game}&step=1")
    for place in (0, 1, 2):
        page.locator(".bottom .hand").get_by_role("button").nth(place).click(position=EDGE)
    page.get_by_role("button", name="Click to pass").click()
    expect(page).to_have_url(re.compile(r"line=2\.\w\w\.\w\w\.\w\w"))
    click(page, "Drop this review")
    expect(page.get_by_role("button", name="Review the moves")).to_be_visible()


def test_the_graph_leads_to_a_hand_and_mistakes_are_practised(page, site):
    game, (first, second) = game_with_mistakes(site[2], "Pia", [("duck", 5), ("exit", 4)])
    page.goto(f"/replay?game={game}&seat=0")
    graph = page.get_by_role("slider", name="Chance of winning")
    hand = page.locator(".score[aria-current]")
    expect(graph).to_have_attribute("aria-valuetext", re.compile("At the start: Pia 25%"))
    expect(graph).to_have_attribute("aria-valuemax", "1")
    page.get_by_label("View", exact=True).select_option("")
    expect(graph).to_have_attribute("aria-valuemax", "3")
    graph.click()
    expect(hand).to_contain_text("Hand 2")
    graph.press("ArrowRight")
    expect(hand).to_contain_text("Hand 3")

    page.goto("/player?name=Pia")
    expect(page.get_by_text("Ducking: 5.0 points a hand")).to_be_visible()
    click(page, "Practise my mistakes →", "link")
    for move, choice, outcome in (
        (first, first.cards, "Missed"),
        (second, second.options[0].cards, "Right"),
        (first, None, "Missed"),
    ):
        expect(page.locator(".practising")).to_have_attribute("data-step", str(move.seq - 1))
        expect(page.locator(".badge, .top [data-card]:not([data-card='??'])")).to_have_count(0)
        if choice:
            page.locator(f".bottom [data-card='{choice[0]}']").click(position=EDGE)
        else:
            click(page, "Show the answer")
        expect(page.locator(".outcome")).to_contain_text(outcome)
        click(page, "Next position")
