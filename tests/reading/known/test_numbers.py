import pytest

from hearts_events.reading.numbers import decimal, integer, written_score


@pytest.mark.parametrize(
    ("text", "number"),
    [("26", 26), ("+5", 5), ("−10", -10), ("13.0", 13), ("13,00", 13), ("2.6e+01", 26)],
)
def test_logs_and_sheets_agree_on_plain_integers(text, number):
    assert integer(text) == written_score(text) == number


@pytest.mark.parametrize("text", ["", "-", "1.5", "1,000", "1_0", "nan", "1e99", "12e3"])
def test_what_is_no_integer(text):
    assert integer(text) is written_score(text) is None


def test_what_only_a_sheet_may_write():
    assert [written_score(text) for text in ("(26)", "26*", "13 pts", "1.000")] == [
        -26,
        26,
        13,
        None,
    ]
    assert (integer("(26)"), decimal("−0.5"), decimal("inf")) == (None, -0.5, None)
