"""Record, used as a scorekeeper would."""

import pytest
from browsing import Connection, click, expect, leave_and_return
from helpers import plays_of, simulated

import hearts_events as he
from hearts_events.services.evening.seating import draw_tables, take_back_draw

NAMES = ["Ann", "Bob", "Cy", "Di"]


@pytest.fixture
def game(site):
    return site[2].new(NAMES, "american,target=50")


def rows(site, game):
    return [hand.official for hand in he.audit(site[2].load(game)).hands]


def type_row(page, *points):
    for name, number in zip(NAMES, points, strict=False):
        page.get_by_label(name, exact=True).fill(str(number))


def press(page, name, times=1):
    """After a pause, as two presses of one button in a moment are taken for one."""
    page.wait_for_timeout(620)
    page.get_by_role("button", name=name).first.click(click_count=times)


def saved(page):
    expect(page.locator(".pad")).to_have_attribute("data-waiting", "false")


def shorten_timers(page, usual_ms, short_ms):
    page.add_init_script(f"""{{
        const real = setTimeout;
        window.setTimeout = (action, ms, ...more) =>
          real(action, ms === {usual_ms} ? {short_ms} : ms, ...more);
    }}""")


def test_a_game_is_kept_on_a_phone_from_the_names_to_the_win(new_device, site):
    page = new_device(390, 780)
    page.goto("/record")
    for seat, name in enumerate(NAMES):
        page.get_by_label(f"Player {seat + 1}").fill(name)
    page.get_by_text("House rules").click()
    page.get_by_label("The total that ends the game").fill("many")
    expect(page.get_by_role("alert")).to_contain_text("takes a whole number")
    page.get_by_label("The total that ends the game").fill("40")
    page.get_by_text("Shoot the sun").click()
    expect(page.get_by_text("with shooting the sun; the game is played to 40")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Player 4")).to_have_value("Di")
    page.get_by_role("button", name="Start the game").dblclick()

    page.get_by_label("Ann", exact=True).fill("4")
    page.keyboard.press("Enter")
    page.keyboard.type("13")
    expect(page.locator("output")).to_have_text("9 to place")
    game = page.url.split("game=")[1]
    type_row(page, 4, 13, 6)
    page.reload()
    press(page, "Add the score", times=2)
    expect(page.get_by_role("heading", name="Hand 2")).to_contain_text("pass right")
    type_row(page, 1, 1, 1, 1)
    press(page, "Add the score")
    expect(page.get_by_role("alert")).to_contain_text("add up to 4, not 26")
    assert rows(site, game) == [[4, 13, 6, 3]]
    click(page, "Discard")

    click(page, "Change hand 1")
    type_row(page, 3, 14)
    click(page, "Save the change")
    click(page, "Shot the moon")
    click(page, "Ann")
    press(page, "Ann 0, Bob 26, Cy 26, Di 26")
    click(page, "Add the score")
    expect(page.locator(".won")).to_contain_text("Ann won with 3 after 2 hands")
    expect(page.get_by_role("button", name="Add the score")).to_have_count(0)
    assert rows(site, game) == [[3, 14, 6, 3], [0, 26, 26, 26]]
    press(page, "Undo hand 2's score", times=2)
    expect(page.get_by_role("heading", name="Hand 2")).to_be_visible()
    saved(page)
    assert rows(site, game) == [[3, 14, 6, 3]]
    assert [each.players for each in site[2].games()].count(NAMES) == 1


def test_cards_tapped_with_no_connection_are_stored_once_it_is_back(new_device, site, game):
    events = simulated("american,pass_cycle=hold", 1, 1)
    plays = plays_of(events)
    connection = Connection(page := new_device(390, 780))
    page.goto(f"/record?game={game}")
    click(page, "Cards")
    click(page, NAMES[plays[0].seat])
    page.locator("[data-pick='5D']").dblclick()
    expect(page.locator(".problems")).to_contain_text("opened with 5♦")
    assert page.locator("[data-pick=AH]").bounding_box()["y"] < 740
    click(page, f"Undo {NAMES[plays[0].seat]}'s 5♦")
    expect(page.get_by_text("Who leads?")).to_be_visible()
    click(page, NAMES[plays[0].seat])
    connection.drop()
    for play in plays:
        page.locator(f"[data-pick='{play.card}']").dispatch_event("click")
    expect(page.locator(".late")).to_contain_text("Not saved yet: 2♣")
    connection.restore()
    saved(page)
    click(page, "Scores")
    expect(page.get_by_role("heading", name="Hand 2")).to_be_visible()
    type_row(page, 13, 4, 6)
    leave_and_return(page)
    click(page, "Add the score")
    expect(page.get_by_role("heading", name="Hand 3")).to_be_visible()
    saved(page)
    assert rows(site, game) == [list(events[-1].points), [13, 4, 6, 3]]


def test_undo_on_a_second_device_removes_only_what_it_shows(new_device, site, game):
    site[2].append(game, [he.HandDealt(), he.ScoreReported(points=(4, 13, 6, 3))])
    connection = Connection(behind := new_device())
    behind.goto(f"/record?game={game}")
    expect(behind.get_by_role("button", name="Undo hand 1's score")).to_be_visible()
    connection.drop()
    ahead = new_device()
    ahead.goto(f"/record?game={game}")
    type_row(ahead, 0, 18, 5)
    click(ahead, "Add the score")
    expect(ahead.get_by_role("button", name="Undo hand 2's score")).to_be_visible()
    click(behind, "Undo hand 1's score")
    connection.restore()
    expect(behind.get_by_role("alert")).to_contain_text("changed in another window")
    assert len(rows(site, game)) == 2
    press(behind, "Undo hand 2's score")
    expect(ahead.get_by_role("button", name="Undo hand 1's score")).to_be_visible()


def test_a_tap_at_the_moment_the_page_looks_for_news_breaks_nothing(page, site):
    game = site[2].new(NAMES, "american,target=500")
    # The page looks every two seconds. Twenty times as often, it meets most taps.
    shorten_timers(page, 2000, 100)
    page.goto(f"/record?game={game}")
    for hand in range(1, 7, 2):
        type_row(page, 4, 13, 6)
        press(page, "Add the score")
        expect(page.get_by_role("button", name=f"Undo hand {hand}'s score")).to_be_visible()
        site[2].append(game, [he.HandDealt(), he.ScoreReported(points=(0, 18, 5, 3))])
        expect(page.get_by_role("button", name=f"Undo hand {hand + 1}'s score")).to_be_visible()
    assert rows(site, game) == [[4, 13, 6, 3], [0, 18, 5, 3]] * 3


def test_a_page_catches_up_with_what_was_stored_while_it_had_no_connection(page, site, game):
    shorten_timers(page, 10_000, 2500)  # The wait before a lost request is repeated.
    connection = Connection(page)
    page.goto(f"/record?game={game}")
    expect(page.get_by_role("heading", name="Hand 1")).to_be_visible()
    connection.drop()
    site[2].append(game, [he.HandDealt(), he.ScoreReported(points=(4, 13, 6, 3))])
    page.wait_for_timeout(3000)  # The page notices, and its request to be redrawn is lost.
    connection.restore()
    expect(page.get_by_role("heading", name="Hand 2")).to_be_visible()


def test_a_hand_typed_in_two_tabs_is_stored_once_and_an_odd_row_on_request(page, site, game):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"/record?game={game}")
        type_row(tab, 4, 13, 6)
    click(page, "Add the score")
    expect(other.get_by_role("button", name="Undo hand 1's score")).to_be_visible()
    click(other, "Add the score")
    expect(other.get_by_role("alert")).to_contain_text("Hand 1 is already there")
    assert rows(site, game) == [[4, 13, 6, 3]]
    click(other, "Add it as hand 2")
    saved(other)
    assert rows(site, game) == [[4, 13, 6, 3]] * 2
    type_row(other, 1, 1, 1, 1)
    click(other, "Add the score")
    click(other, "Store it anyway")
    saved(other)
    assert rows(site, game)[2:] == [[1, 1, 1, 1]]


def test_a_row_that_was_waiting_when_its_table_was_cleared_is_shown(page, site):
    (table,) = draw_tables(site[2], ["Wu", "Xi"], seed=1)
    connection = Connection(page)
    page.goto(f"/record?game={table.id}")
    page.get_by_label(table.players[0], exact=True).fill("4")
    page.get_by_label(table.players[1], exact=True).fill("16")
    connection.drop()
    page.locator(".add").click()
    take_back_draw(site[2], [table.id], "TD")
    connection.restore()
    expect(page.get_by_text("no longer in play")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("{} 4, {} 16".format(*table.players))


def test_what_is_typed_just_before_a_link_is_clicked_is_kept(page):
    page.goto("/record")
    for title in ("Friday", "Saturday"):
        page.get_by_label("Title").fill(title)
        # With no pause at all, which Playwright's own click would make.
        page.get_by_role("link", name="Games", exact=True).first.evaluate(
            "link => { link.focus(); link.click(); }"
        )
        expect(page.get_by_role("heading", name="Games")).to_be_visible()
        page.go_back()
        expect(page.get_by_label("Title")).to_have_value(title)
