"""Replay, used as a player would."""

import re

from browsing import Connection, at_step, click, expect, illegible
from helpers import FIXTURES, REVOKE, changed, seqs_of, simulated

import hearts_events as he
from hearts_events.reading.known import event_log
from hearts_events.services.keeping.store import audited
from hearts_events.services.table.reviewing import Review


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
    expect(page.locator(".trick[aria-current]")).to_contain_text("Q♣")
    expect(page).to_have_url(re.compile("line=QC"))
    page.reload()
    expect(page.locator(".centre [data-card=QC]")).to_be_visible()
    address = re.compile(re.escape(page.url))
    page.get_by_label("View").select_option("1")  # It is not this seat's line.
    expect(page.locator(".remark")).to_contain_text("cannot be played as it was")
    page.go_back()
    expect(page.locator(".line")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".line")).to_have_count(0)
    page.go_back()
    expect(page.locator(".line")).to_be_visible()
    expect(page).to_have_url(address)
    click(page, "Play")
    expect(page.locator(".play")).to_have_text("Play")  # The line has no more cards.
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


def test_in_a_link_a_name_wins_over_a_seats_number(page, site):
    game = site[2].new(["1", "2", "3", "4"])
    site[2].append(game, simulated("standard", 1, 1)[1:])
    page.goto(f"/replay?game={game}&step=9&seat=1")
    at_step(page, 9)
    expect(page.get_by_label("View")).to_have_value("0")
    page.get_by_label("View").select_option("2")
    expect(page).to_have_url(re.compile("seat=3"))


def test_a_seats_view_holds_no_other_hand_and_no_finding(page, site):
    (game,) = site[2].import_file(REVOKE)
    page.goto(f"/replay?game={game}&step=29&seat=1")
    at_step(page, 29)
    north = page.get_by_role("region", name="North")
    expect(north.get_by_label("face-down card")).to_have_count(7)
    expect(page.locator(".finding, .proof, .timeline button")).to_have_count(0)
    expect(page.locator("button.trick").nth(6)).to_have_text("7")

    page.get_by_label("View").select_option("")
    expect(page.locator(".finding")).to_contain_text("Revoke")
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
    expect(page.locator(".finding")).to_contain_text("Revoke")


def _with_hidden_cards_exchanged(events, stop):
    """The log up to `stop`, with two cards that seat 0 never sees dealt to other seats."""
    shown = {card for e in events[2:stop] for card in getattr(e, "cards", [getattr(e, "card", "")])}
    hands = [list(cards) for cards in events[1].hands]
    mine = next(card for card in hands[1] if card not in shown)
    theirs = next(card for card in hands[2] if card not in shown and card[1] != mine[1])
    hands[1][hands[1].index(mine)], hands[2][hands[2].index(theirs)] = theirs, mine
    return changed(events[:stop], 1, hands=tuple(map(tuple, hands)))


def test_a_seats_page_and_data_owe_nothing_to_what_it_could_not_know(new_device, site, saved):
    events, stop = simulated("standard", 3), 19
    garbled = [he.LineUnreadable(text=f"Deal East: {card}", why="?") for card in ("QS", "2D")]
    logs = [
        [*events[:stop], garbled[0]],
        [*_with_hidden_cards_exchanged(events, stop), garbled[1]],
        events,  # The same until then, and played to its end.
    ]
    pages, sent = [], []
    for number, log in enumerate(logs):
        (game,) = site[2].import_file(saved(event_log.write(log), f"{number}.jsonl"))
        connection = Connection(page := new_device())
        page.goto(f"/replay?game={game}&step={stop - 1}&seat=0")
        at_step(page, stop - 1)
        pages.append(page.locator(".replay").inner_html())
        messages = (re.search(rb'\{"title": .*\}', each) for each in connection.sent_to_page)
        sent.append({found[0][: found[0].rindex(b"null}")] for found in messages if found})
    assert pages[0] == pages[1] == pages[2]
    assert sent[0] == sent[1] != set()


def _whole_table(page):
    return page.locator(".replay").evaluate(
        "root => [...root.parentNode.querySelectorAll('.root')].map((it) => it.outerHTML).join()"
    )


def test_a_reviewed_games_seat_view_holds_no_later_card(page, site):
    store, south = site[2], 2
    (game,) = store.import_file(FIXTURES / "demo" / "0-to-review.hearts")
    Review(audited(store, game), store).make()
    events = store.load(game).events
    states = list(he.replay(events))
    connection = Connection(page)
    page.goto(f"/replay?game={game}&step=1&seat={south}")
    seen = set()
    for step in range(1, seqs_of(events, he.HandDealt)[1]):
        expect(page.locator(".replay")).to_have_attribute("data-step", str(step))
        state = states[step].seen_by(south)
        seen |= {*state.hands[south], getattr(events[step], "card", None)}
        html = _whole_table(page)
        written = re.findall(r"(10|[2-9JQKA])([♣♦♥♠])", re.sub("<[^>]*>", "", html))
        shown = {rank.replace("10", "T") + "CDHS"["♣♦♥♠".index(suit)] for rank, suit in written}
        shown |= set(re.findall(r'data-card="(\w\w)"', html))
        # A grade's reason may speak of the queen as a danger, wherever she is.
        assert set(state.hands[south]) <= shown <= seen | {"QS"}, step
        assert not re.search('Next move|Hand [23]|of 3|class="badge', html), step
        tricks = [int(trick) for trick in re.findall(r"Hand 1, trick (\d+)", html)]
        assert max(tricks, default=0) <= state.trick_number
        marks = page.locator(".timeline .fault").count()
        assert marks == 0 if step == 1 else marks <= state.trick_number + 1
        page.keyboard.press("ArrowRight")
    assert marks > 0

    page.locator(".costly", has_text="trick 2").get_by_text("Try it again").click()
    expect(page).to_have_url(re.compile(r"step=1?\d&"))
    page.reload()
    expect(page.locator(".grade").last).to_contain_text("What should South play?")
    expect(page.locator(".badge, .costly:has-text('trick 2')")).to_have_count(0)
    click(page, "Show the answer")
    expect(page.locator(".grade").last).to_contain_text("South played A♠. A blunder")

    page.get_by_label("View", exact=True).select_option("")
    expect(page.get_by_role("heading", name="The review of 3 hands")).to_be_visible()
    assert illegible(page) == []
    page.set_viewport_size({"width": 390, "height": 664})
    page.locator("input[type=range]").fill("16")  # West's two rows of cards have costs on them.
    expect(page.locator(".left .badge")).to_have_count(10)
    assert illegible(page) == []
    connection.drop()
    page.get_by_label("View", exact=True).select_option("0")
    assert not re.search("[♣♦♥♠]|data-card|of 3", _whole_table(page))
    connection.restore()
    expect(page.locator(".bottom [data-seat='0'] [data-card]")).not_to_have_count(0)


def test_a_hand_asked_for_with_no_connection_arrives_once_it_is_back(page, site, saved):
    events = simulated("standard,target=500", 5, 8)
    (game,) = site[2].import_file(saved(event_log.write(events)))
    deals, connection = seqs_of(events, he.HandDealt), Connection(page)
    page.goto(f"/replay?game={game}")
    click(page, "Next hand")
    page.keyboard.press("Space")
    at_step(page, deals[1] + 1)  # It plays on, and does not press the button again.
    page.keyboard.press("Space")
    connection.drop()
    page.get_by_role("button", name="Go to hand 8").click()
    expect(page.locator(".hint")).to_contain_text("Waiting")
    site[2].append(game, [he.HandDealt(hands=events[1].hands)])
    connection.restore()
    at_step(page, deals[7])
    expect(page.get_by_label("Hand", exact=True).locator("option")).to_have_count(9)
    expect(page.locator(".score")).to_have_count(9)
    expect(page.locator(".score[aria-current]")).to_contain_text("Hand 8")
    click(page, "Previous hand")
    expect(page.locator(".score[aria-current]")).to_contain_text("Hand 7")


def test_a_ruling_is_shown_and_a_sheet_opens_its_scores(page, site, saved):
    (game,) = site[2].import_file(saved(event_log.write(simulated("standard", 6, 1))))
    site[2].append(game, [he.RulingMade(by="Dee", reason="Misdeal", action="void", hand=1)])
    page.goto(f"/replay?game={game}")
    expect(page.locator(".remark")).to_contain_text(
        re.compile("Dee ruled: Hand 1 does not count.*Misdeal")
    )
    (sheet,) = site[2].import_file(FIXTURES / "cases" / "house-rules" / "teams.csv")
    page.goto(f"/replay?game={sheet}")
    expect(page.get_by_role("cell", name="104").first).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)


def test_an_open_replay_shows_new_cards_as_they_are_stored(page, site, tmp_path):
    events, log = simulated("standard", 77, 2), tmp_path / "live.jsonl"

    def store_up_to(length):
        log.write_text(event_log.write(events[:length]))
        return site[2].import_file(log)[0]

    page.goto(f"/replay?game={store_up_to(20)}&step=19")
    at_step(page, 19)
    for length in (22, 70):  # In the same hand, and in the next.
        store_up_to(length)
        at_step(page, length - 1)
    page.keyboard.press("ArrowLeft")
    at_step(page, 68)
    store_up_to(80)
    expect(page.locator("input[type=range]")).to_have_attribute("max", "20")
    at_step(page, 68)
