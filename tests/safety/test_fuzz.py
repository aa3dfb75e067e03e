"""Damaged input gives an error, a finding or the truth: never a traceback, or a false "clean"."""

import json
import re
from contextlib import suppress
from functools import cache

import pytest
from helpers import REVOKE
from hypothesis import example, given, settings
from hypothesis import strategies as st
from samples import PROFILE, samples, workbook_parts, zipped

import hearts_events as he
from hearts_events.auditing.passes import adjudicate
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.settings_files import parse_toml, rules_text
from hearts_events.reading.registry import FORMATS
from hearts_events.rules.options import OPTIONS
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.adjudicating.disputing import against_text
from hearts_events.services.logs.auditing import audit_sources
from hearts_events.services.logs.games import games_and_failures

every_sample = pytest.mark.parametrize("name", samples())
few = settings(max_examples=settings.default.max_examples // 6)
rngs = st.randoms(use_true_random=True)
ODD_VALUES = [
    *("", "-1", "0", "7", "99", "1e999", "NaN", "9" * 5000, "٣", "²", "1.5", "null", "true", "[]"),
    *("{}", '""', '"', "??", "QS", "\x00", "\x1b[2J", "\\ud800", "\n", ",", ":", "x" * 300),
]


def audited(data, **options):
    batch = audit_sources([Document("log", data)], ReadOptions(**options), Batch())
    json.dumps(batch.as_json())
    assert batch.reports or batch.errors
    return batch


def all_clean(batch):
    return not batch.errors and all(report.verdict == "clean" for report in batch.reports)


def scores(batch):
    """Sorted, as a cut can lose the line that seats the players."""
    hands = (hand for report in batch.reports for hand in report.hands)
    return {tuple(sorted(hand.computed)) for hand in hands if hand.computed}


@cache
def true_scores(name):
    data, options = samples()[name]
    return scores(audited(data, **options))


def damaged(data, rng):
    lines, words = data.split(b"\n"), re.split(rb"(\w+)", data)
    at, other = sorted(rng.randrange(len(data) + 1) for _ in range(2))
    line = rng.randrange(len(lines))
    way = rng.randrange(9)
    if way == 0:
        return data[:at]
    if way == 1:
        return rng.choice([data[at:], data[:at] + data[other:]])
    if way == 2:
        return rng.choice([data * 2, data[:other] + data[at:]])
    if way == 3:
        return data[:at] + rng.randbytes(rng.randrange(1, 9)) + data[at + rng.randrange(2) :]
    if way == 4:
        rng.shuffle(lines)
    elif way == 5:
        lines[line : line + 1] = lines[line : line + 1] * rng.choice([0, 2])
    elif len(words) > 1:
        for _ in range(rng.choice([1, 1, 5])):
            odd = rng.choice([rng.choice(ODD_VALUES).encode(), rng.choice(words)])
            words[rng.randrange(1, len(words), 2)] = odd
        return b"".join(words)
    return b"\n".join(lines)


@every_sample
def test_the_samples_are_read(name):
    data, options = samples()[name]
    assert audited(data, **options).errors == []


@pytest.mark.slow
@every_sample
@few
@given(rng=rngs)
def test_damage_is_never_a_traceback(name, rng):
    data, options = samples()[name]
    data = damaged(data, rng)
    games = games_and_failures([Document("log", data)], ReadOptions(**options))
    for game in games if audited(data, **options).reports else ():
        if isinstance(game, he.Game):
            assert list(he.replay(game))


@every_sample
@few
@given(rng=rngs)
def test_what_is_clean_in_a_cut_file_is_true(name, rng):
    """A log that merely stops is no fault, but it must not be given a score that it never had."""
    data, options = samples()[name]
    batch = audited(data[: rng.randrange(len(data))], **options)
    assert not all_clean(batch) or scores(batch) <= true_scores(name)


@pytest.mark.slow
@every_sample
@settings(max_examples=settings.default.max_examples // 16)
@given(rng=rngs)
def test_shuffled_or_doubled_words_are_never_clean(name, rng):
    data, options = samples()[name]
    words = re.findall(rb"[^\s,]+[\s,]*", data)
    assert not all_clean(audited(b"".join(rng.sample(words, len(words))), **options))
    assert not all_clean(audited(b"".join(word * 2 for word in words), **options))


@pytest.mark.parametrize("format", [None, *FORMATS])
@few
@given(data=st.binary(max_size=300) | st.text(max_size=300).map(str.encode))
def test_noise_is_never_clean(format, data):
    assert not all_clean(audited(data, format=format))


@pytest.mark.parametrize("format", [None, *FORMATS])
@pytest.mark.parametrize("data", [b"", b" \r\n\n", b"\xef\xbb\xbf", b"\xff\xfe", b"# a comment\n"])
def test_an_empty_file_is_never_clean(format, data):
    assert not all_clean(audited(data, format=format))


@few
@given(rngs)
def test_damage_inside_a_workbook_never_passes_with_other_scores(rng):
    parts = workbook_parts()
    name = rng.choice(sorted(parts))
    (sound,) = audited(zipped(parts)).reports
    for report in audited(zipped(parts | {name: damaged(parts[name], rng)})).reports:
        if not report.findings and not any(each.unread for each in report.unchecked):
            rows = [hand.reported for hand in report.hands if hand.official]
            assert all(row in [hand.reported for hand in sound.hands] for row in rows)


@settings(max_examples=2 * settings.default.max_examples)
@given(rngs)
def test_a_damaged_profile(rng):
    profile = damaged(PROFILE.encode(), rng).decode(errors="replace")
    batch = audited(samples()["my-program"][0], profile=profile)
    assert all(failure.message for failure in batch.errors)


option_values = st.sampled_from([*ODD_VALUES, "none", "left/any", "2C/2C", "2", "12", "13", "26"])


@settings(max_examples=5 * settings.default.max_examples)
@given(
    st.sampled_from(["standard", "two-player+spot", "+sun", "", "{"]),
    st.dictionaries(st.sampled_from([*OPTIONS, "QS", "preset"]), option_values, max_size=2),
)
def test_odd_rules_are_refused_or_usable(head, options):
    name = ",".join([head, *(f"{option}={value}" for option, value in options.items())])
    toml = "\n".join(f"{option} = {value}" for option, value in options.items())
    for parse in (lambda: name, lambda: rules_text(parse_toml(toml))):
        with suppress(he.HeartsError):
            rules = he.Rules.parse(parse())
            assert he.Rules.parse(rules.name) == rules
            audited(REVOKE.read_bytes(), rules=rules.name)
            audited(samples()["wide sheet"][0], rules=rules.name)


@example("")
@given(st.text("0123456789 -;,?\n", max_size=30))
def test_typed_totals_are_refused_or_compared(text):
    with suppress(he.HeartsError):
        assert against_text(adjudicate(next(he.read(REVOKE))), text, None).verdict
