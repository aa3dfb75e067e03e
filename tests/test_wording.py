"""Phrases that many messages share."""

from hearts_events.wording import by_name


def test_a_name_that_ends_in_a_digit_is_kept_apart_from_its_score():
    assert by_name(["Ann", "Bob"], [4, None]) == "Ann 4 and Bob ?"
    assert by_name(["Ann", "Computer 1"], [4, 0]) == "Ann: 4 and Computer 1: 0"
