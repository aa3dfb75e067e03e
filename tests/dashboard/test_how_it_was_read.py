"""A log in no known format on the Check logs page: its first hand, and its profile."""

import json
import re
from html import unescape

import pytest
from dialects import Dialect, other_game
from hearts_events.dashboard.pages.check import how_read
from hearts_events.dashboard.shell import navigation
from helpers import FIXTURES, REVOKE
from streamlit.testing.v1 import AppTest

from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.services.logs.profiling import first_hand, profile_of

LOG = (FIXTURES / "formats" / "my-program" / "game.log").read_text()
PROFILE = (FIXTURES / "formats" / "my-program" / "my-program.toml").read_text()
CHECK = "Check again with this profile"


def check_page():
    from hearts_events.dashboard.pages import check

    check.show()


@pytest.fixture(autouse=True)
def visits(monkeypatch):
    """The page is run alone, so it has no other to go to."""
    addresses = []
    monkeypatch.setattr(navigation, "go", lambda page, **address: addresses.append(address))
    monkeypatch.setattr(navigation, "link", lambda *_: None)
    return addresses


def upload(files):
    app = AppTest.from_function(check_page, default_timeout=60).run()
    given = [(n, c if isinstance(c, bytes) else c.encode(), "text/plain") for n, c in files.items()]
    assert not app.file_uploader[0].set_value(given).run().exception
    return app


def markup(app):
    return "\n".join(each.proto.body for each in app.get("html"))


def words(app):
    return unescape(re.sub("<[^>]*>", "", markup(app)))


def labelled(widgets, label):
    return next(each for each in widgets if each.label == label)


def editor(app):
    return labelled(app.text_area, "The profile")


def click(app, label):
    assert not labelled(app.button, label).click().run().exception


def check_with(app, profile):
    editor(app).set_value(profile)
    click(app, CHECK)


def hand_of(log, profile=None):
    document = Document("log", log.encode())
    return first_hand(document, profile or profile_of(document, ReadOptions()), None)


def marks(line):
    return [part for part in line.parts if part[1]]


def test_a_discovered_log_is_shown_marked_beside_its_tricks():
    app = upload({"game.log": LOG})
    assert "Plays were read from lines such as 'Bob plays 2C' (line 8)" in words(app)
    assert '"seat">Bob</span> plays <span class="he-mark-card" title="card">2C<' in markup(app)
    assert 'he-unused"><span class="he-number">1</span><span>Welcome to Hearts!' in markup(app)
    assert "<td>1</td><td>8</td><td>Bob</td>" in markup(app)
    assert "<th>Count</th>" in markup(app) and "--all" not in words(app)
    assert editor(app).value == profile_of(Document("game.log", LOG.encode()), ReadOptions())


def test_a_known_format_has_no_such_section():
    assert not upload({"revoke.jsonl": REVOKE.read_bytes()}).subheader


def test_the_edited_profile_is_used_for_saving_and_for_the_table(store, visits):
    app = upload({"game.log": LOG.replace("Cleo takes", "Dev takes", 1)})
    assert "Cleo (the log says Dev)" in words(app)
    check_with(app, PROFILE.replace("my-program", "edited"))
    assert "Your edited profile is in use" in words(app)
    click(app, "Show on the table")
    draft = app.session_state["browser"].values[f"unsaved-{visits[0]['unsaved']}"]
    assert draft.audited.record.game.format == "edited"
    click(app, "Save to my games")
    assert {store.load(game.id).events[0].source_format for game in store.games()} == {"edited"}
    click(app, "Go back to the discovered profile")
    assert editor(app).value.startswith('name = "discovered"')
    assert "edited" not in words(app)


@pytest.mark.parametrize("typed", ["", "[patterns", '[patterns]\nplay = "{seat} plays {crad}"'])
def test_a_mistake_is_the_profiles_and_loses_neither_text_nor_results(typed):
    app = upload({"game.log": LOG})
    check_with(app, typed)
    assert "The profile has a mistake" in words(app)
    assert "read as discovered" in words(app)
    assert editor(app).value == typed


def test_a_profile_that_reads_nothing_can_still_be_edited():
    app = upload({"game.log": LOG})
    check_with(app, typed := '[patterns]\nplay = "{seat} lays {card}"')
    assert "Not read: game.log: no line matches" in words(app) and "Bob plays 2C" in words(app)
    assert editor(app).value == typed


def test_a_refused_log_gets_plain_words_and_a_starter_profile():
    app = upload({"short.log": "\n".join(LOG.splitlines()[7:11])})
    assert "short.log: unknown format" in words(app) and "--" not in words(app)
    assert editor(app).value == how_read.STARTER
    click(app, CHECK)
    assert "It gives 1 hand" in words(app)


def test_another_game_is_refused_without_flags():
    app = upload({"whist.log": other_game(1)})
    assert "unknown format" in words(app) and not re.search("--[a-z]", words(app))


def test_an_uploaded_profile_may_be_utf_16_and_can_be_gone_back_to():
    app = upload({"game.log": LOG, "mine.toml": PROFILE.encode("utf-16")})
    assert "read as my-program" in words(app)
    check_with(app, PROFILE.replace("ignore =", "# ignore ="))
    click(app, "Go back to the uploaded profile")
    assert editor(app).value == PROFILE


def test_an_uploaded_profile_with_a_mistake_can_be_mended():
    app = upload({"game.log": LOG, "mine.toml": PROFILE.replace("{card}", "{crad}")})
    assert "the profile: unknown placeholder 'crad'" in words(app)
    check_with(app, PROFILE)
    assert "Your edited profile is in use" in words(app)


def test_a_profile_that_is_not_text_gets_a_message():
    assert "mine.toml: " in words(upload({"game.log": LOG, "mine.toml": b"PK\x03\x04"}))


def test_picking_another_log_keeps_what_was_typed():
    app = upload({"a.log": LOG, "b.log": LOG.replace("plays", "lays")})
    editor(app).set_value("# half done").run()
    labelled(app.selectbox, "Log to show").select("b.log").run()
    assert "Bob lays 2C" in words(app) and "lays" in editor(app).value
    labelled(app.selectbox, "Log to show").select("a.log").run()
    assert editor(app).value == "# half done"


def test_long_unused_stretches_are_folded_and_stay_text():
    noise = "<img src=x> ![](x) **bold**"
    app = upload({"<i>.log": f"{noise}\n" * 9 + LOG})
    assert "<summary>10 lines not used</summary>" in markup(app)
    assert "<img" not in markup(app) and "<i>" not in markup(app) and noise in words(app)
    assert not any("bold" in each.value for each in [*app.markdown, *app.caption])


def test_a_seat_is_marked_where_the_pattern_found_it():
    hand = hand_of("trick 2: seat 2 plays 2C", '[patterns]\nplay = "seat {seat} plays {card}"')
    assert hand.lines[0].parts == [
        ("trick 2: seat ", ""),
        ("2", "seat"),
        (" plays ", ""),
        ("2C", "card"),
    ]


def test_the_first_hand_has_its_scores_and_none_of_the_next():
    hand = hand_of(LOG + LOG.replace("Hand 1", "Hand 2"), PROFILE)
    assert [mark for line in hand.lines for _, mark in marks(line)].count("card") == 4 + 52
    assert any(mark == "score" for line in hand.lines for _, mark in marks(line))


def test_json_is_marked_by_field():
    plays = [{"turn": 0, "by": seat, "rank": 2 + seat, "suit": "C"} for seat in range(4)]
    profile = 'source = "json"\n[patterns]\n'
    profile += 'play = { at = "plays[]", seat = "by", card = "rank/suit" }'
    hand = hand_of(json.dumps({"plays": plays}), profile)
    assert marks(hand.lines[-4]) == [("0", "seat"), ("2", "card"), ("C", "card")]


@pytest.mark.parametrize("seed", range(12))
def test_any_dialect_shows_the_tricks_of_its_first_hand(seed):
    dialect = Dialect(seed)
    hands = dialect.hands(4, with_fault=False)
    hand = hand_of(dialect.write(hands))
    assert len(hand.tricks) == 13
    assert [trick.winner for trick in hand.tricks[:-1]] == [t.leader for t in hand.tricks[1:]]
    assert sum(mark == "card" for line in hand.lines for _, mark in marks(line)) >= 13


def test_the_games_that_could_be_read_are_saved_and_the_rest_is_said_beforehand(store):
    games = [
        REVOKE.read_text(),
        "Game: Broken\nPlayers: A, A, B, C\n",
        REVOKE.read_text().replace("West", "Wes"),
    ]
    app = upload({"three.hearts": "\n".join(games)})
    assert "two players have the same name" in words(app)
    click(app, "Save the 2 games that could be read")
    assert len(store.games()) == 2


def test_two_uploads_of_one_name_quote_their_own_lines():
    app = upload({"s.csv": "A,B,C,D\n4,13,6,3\n0,18,5,4\n1,20,0,5"})
    app.file_uploader[0].set_value([("s.csv", b"A,B,C,D\n4,13,6,3\n0,18,5,5\n1,20,0,5", "")]).run()
    assert re.findall(r'he-source">(.*?)<', markup(app)) == ["0,18,5,4", "0,18,5,5"]


def test_untouched_rules_change_no_verdict_and_a_note_has_its_button():
    app = upload({"long.csv": "A,B,C,D\n" + "23,1,1,1\n" * 6})
    assert "Nothing is wrong" in words(app)
    labelled(app.button_group, "Variants").set_value(["sun"]).run()
    assert "Nothing is wrong" in words(app) and "shooting the sun" in words(app)
    click(app, "Read it again: running totals")
    assert "Checked 1 game with 1 hand" in words(app)


def test_saving_an_edited_sheet_shows_the_warning():
    for last in (19, 18):
        app = upload({"scores.csv": f"Hand,A,B,C,D\n1,4,6,3,13\n2,0,3,5,{last}\n3,13,5,8,0\n"})
        click(app, "Save to my games")
    assert "score changes from 19 to 18" in words(app)


def test_a_log_lists_what_it_did_not_test_and_a_sheet_does_not():
    assert "A player holds only hearts on the first trick." in words(upload({"game.log": LOG}))
    assert "never came up" not in words(upload({"sheet.csv": "Ann,Ben,Cat,Dan\n25,1,0,0\n"}))
