"""The Ask page: taps go into the address, and an address gets its answer."""

import re
from html import unescape

import pytest
from streamlit.testing.v1 import AppTest


def ask_page():
    from hearts_events.dashboard.pages import ask

    ask.show()


def opened(**address):
    app = AppTest.from_function(ask_page, default_timeout=120)
    app.query_params.update(address)
    return app.run()


def words(app):
    assert not app.exception
    return unescape(re.sub("<[^>]*>", "", " ".join(each.proto.body for each in app.get("html"))))


def tap(app, key, value):
    app.button_group(f"ask-{key}").set_value(value).run()


def test_taps_make_an_address_that_gives_the_same_answer():
    app = opened()
    tap(app, "holding-S", ["AS", "3S"])
    tap(app, "holding-D", ["4D"])
    tap(app, "place", "trick")
    tap(app, "trick-S", ["QS"])
    tap(app, "trick-C", ["9C"])
    tap(app, "trick-S", ["QS", "5S"])
    tap(app, "void-across", ["S"])
    assert "Trick: Q♠ 9♣ 5♠" in words(app)
    assert "Play " not in words(app)
    answered = words(app.button[0].click().run())
    assert "Play 3♠ to trick 11" in answered
    assert "A♠ wins the trick, with 13 points in it." in answered
    shared = words(opened(**app.query_params))
    assert shared.partition("Play ")[2] == answered.partition("Play ")[2]
    assert not app.button[1].click().run().query_params


def test_the_totals_go_into_the_address_and_give_a_chance_of_winning():
    app = opened(holding="AS 3S", trick="5S 9S QS", taken="0,5,5,3")
    assert "to win the game" not in words(app)
    app.text_input("ask-totals").set_value("50,55,70,90").run()
    assert "3♠ · ★ best · 100.0% to win the game" in words(opened(**app.query_params))


def test_a_quick_tap_that_arrives_with_an_old_address_loses_no_card():
    app = opened()
    tap(app, "holding-S", ["AS"])
    app.query_params.clear()
    tap(app, "holding-D", ["4D"])
    assert "Your hand: A♠ 4♦" in words(app)


def test_mistyped_rules_lose_no_card():
    app = opened(holding="AS 4D", rules="standrd")
    assert "Your hand: A♠ 4♦" in words(app.button[0].click().run())


def test_the_pass_can_be_asked():
    app = opened(holding="3C 5C 9C 3D 8D KD 4S QS AS 2H 7H JH AH")
    assert "You do not hold 2♣" in words(app)
    tap(app, "to", "left")
    assert re.search(r"Pass (\w+[♣♦♠♥] ?){3}", words(app.button[0].click().run()))


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ({"holding": "QS 3D", "gone": "QS"}, "Q♠ is both in your hand and among the cards"),
        ({"holding": "QS QS"}, "Q♠ is in your hand twice"),
        ({"holding": "<b>QS"}, "'<b>QS' is not a card"),
        ({"holding": "QS", "taken": "<i>"}, "Cannot read the points taken, '<i>'"),
        ({"holding": "QS", "totals": "1,2"}, "Cannot read the totals, '1,2'"),
        ({"holding": "QS", "rules": "pyproject.toml"}, "Unknown rules 'pyproject.toml'"),
        ({"holding": "2C", "rules": "standard,removed_cards=2C"}, "take it out of the deck"),
    ],
)
def test_a_bad_address_gets_a_message_as_text(address, message):
    assert message in words(opened(**address))
