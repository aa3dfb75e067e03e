"""A `Hand` line that repeats a number is named once, and moves no hand."""

import pytest
from helpers import REVOKE, audit_text, places

LINES = REVOKE.read_text(encoding="utf-8").splitlines()
SECOND, THIRD = LINES.index("Hand 2"), LINES.index("Hand 3")
THE_REVOKE = ("revoke", 1, 6, 0)


def scores(report):
    return [hand.computed for hand in report.hands]


@pytest.mark.parametrize("at", range(SECOND + 1, THIRD + 1))
def test_a_hand_line_written_again_anywhere_in_its_hand_is_one_finding(at):
    report = audit_text("\n".join([*LINES[:at], "Hand 2", *LINES[at:]]))
    revoke, repeat = report.findings
    assert (revoke.code, repeat.code, repeat.hand, repeat.line) == (
        "revoke",
        "unreadable",
        2,
        at + 1,
    )
    assert "the number 2 is repeated" in repeat.message
    assert scores(report) == scores(audit_text("\n".join(LINES)))


def test_a_hand_line_repeated_at_the_end_begins_no_hand():
    report = audit_text("Players: A, B, C, D\nHand 1\nScore: 4 6 3 13\nHand 1\n")
    assert (len(report.hands), [found.line for found in report.findings]) == (1, [4])


@pytest.mark.parametrize("left_out", [(), ("Deal", "Pass", "Score", "Total")])
def test_the_next_hand_under_the_same_number_is_a_hand_with_a_note(left_out):
    text = "\n".join(line for line in LINES if not line.startswith(left_out))
    right, report = audit_text(text), audit_text(text.replace("Hand 2", "Hand 1"))
    assert (report.id, places(report)) == (right.id, [THE_REVOKE])
    (note,) = report.notes
    assert "Hand 1 is written twice; the second was read as hand 2" in note
