"""The short ways through plain hands and plain lines give what the general ways give."""

import json
from unittest.mock import patch

from helpers import any_rules, seeds, simulated
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts_events.events import codec
from hearts_events.events.plain_lines import read_plain


@given(any_rules, seeds)
def test_plain_lines_are_the_general_ones(rules, seed):
    for event in simulated(rules, seed, 1):
        with patch.object(codec, "write_plain", return_value=None):
            line = codec.encode(event)
        assert codec.encode_all([event, codec.decode(line)]) == [line, line]
        assert codec.decode(line) == codec.event_from(json.loads(line)) == event


@settings(max_examples=8 * settings.default.max_examples)
@given(st.data(), st.text('0123456789-", []?cCQ\\', max_size=2), st.integers(0, 4))
def test_a_damaged_line_is_read_the_general_way_or_alike(data, inserted, cut):
    lines = [line for line in codec.encode_all(simulated(hands=1)) if read_plain(line)]
    line = data.draw(st.sampled_from(lines))
    at = data.draw(st.integers(20, len(line)))
    line = line[:at] + inserted + line[at + cut :]
    if event := read_plain(line):
        assert event == codec.event_from(json.loads(line))
        assert codec.encode(event) == line
