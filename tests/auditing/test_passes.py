"""The audit goes one way down, and turns back only to mend a fault."""

from unittest.mock import patch

import pytest
from helpers import simulated

import hearts_events as he
from hearts_events.auditing import passes


@pytest.mark.parametrize("left_out", [{}, {"points": None}, {"totals": None}])
def test_each_hand_of_a_clean_game_is_checked_once(left_out):
    events = [
        event.model_copy(update=left_out) if isinstance(event, he.ScoreReported) else event
        for event in simulated("standard,target=1000", 0, 4)
    ]
    with patch.object(passes, "infer_holdings", wraps=passes.infer_holdings) as infer:
        assert he.audit(events).verdict == "clean"
    assert [call.args[0].number for call in infer.mock_calls] == [1, 2, 3, 4]
