"""`--ignore TEXT` leaves out the lines that contain the text, in every text format."""

import pytest
from helpers import REVOKE, audit_text, games_of
from samples import samples

from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.inputs import with_options

NOISE = "DEBUG {'event_name': 2C 3C 4C 5C 26"
BY_LINE = [
    *("events", "notation", "trajectories", "serialized", "state text", "playthrough", "fit2102"),
    *("trend-micro", "cardstock", "gym-hearts", "heartsgym", "plays-table", "wide sheet"),
]


@pytest.mark.parametrize("name", BY_LINE)
def test_ignored_lines_change_no_game(name):
    lines = samples()[name][0].decode().splitlines()
    noisy = [NOISE, *lines[:3], NOISE, *lines[3:], NOISE]
    expected = [game.id for game in games_of("\n".join(lines))]
    assert [game.id for game in games_of("\n".join(noisy), ignore=("DEBUG",))] == expected


def test_the_other_lines_keep_their_numbers():
    (found,) = audit_text(REVOKE.read_text()).findings
    (moved,) = audit_text(f"{NOISE}\n{REVOKE.read_text()}", ignore=("DEBUG",)).findings
    assert moved.line == found.line + 1


@pytest.mark.parametrize(
    "text",
    [
        "Friday\nHand,Ann,Bo,Cy,Di,Luck\n1,4,13,6,3,7\n2,0,18,5,3,7\n",
        "Hand Ann Bo Cy Di Luck\n1 4 13 6 3 7\n2 0 18 5 3 7\n",
        '{"seat": 0, "card": "2C", "Luck": 7}\n{"seat": 1, "card": "3C", "Luck": 7}\n',
        '[\n {\n  "Luck": 7,\n  "card": "2C"\n }\n]\n',
    ],
)
def test_the_name_of_a_field_blanks_no_line(text):
    document = with_options(Document("log", text.encode()), ReadOptions(ignore=("Luck",)))
    assert document.text() == text
