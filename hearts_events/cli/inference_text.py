"""What `infer` found, for people."""

from typing import TYPE_CHECKING, Any

from hearts_events.cli.output import say
from hearts_events.services.rules import write_value
from hearts_events.wording import count

if TYPE_CHECKING:
    from hearts_events.services.logs.inferring import Inference


def _value(value: Any) -> str:
    if not isinstance(value, dict):
        return write_value(value)
    hearts = {points for card, points in value.items() if card[1] == "H"}
    others = " ".join(f"{card}={points}" for card, points in value.items() if card[1] != "H")
    each = (
        f"hearts {min(hearts)}" + (f"-{max(hearts)}" if len(hearts) > 1 else "") if hearts else ""
    )
    return f"({each} {others})"


def show_inference(inference: "Inference") -> None:
    games = "the first " * inference.more_games + count(inference.games, "game")
    if inference.presets:
        say(f"Presets that fit {games}, best first: {'  '.join(inference.presets)}", "bold")
    else:
        say(f"No preset fits {games}. The nearest rules are {inference.best}", "bold")
    if inference.unexplained:
        left = count(inference.unexplained, "finding")
        say(f"Even so {left} would remain; see them with: audit --rules {inference.best}")
    for name, ruled_out in inference.ruled_out.items():
        say()
        fitting = " or ".join(map(_value, inference.options[name]))
        say(f"{name}: {fitting or 'no usual value fits'}", "bold")
        for each in ruled_out:
            found = each.finding
            say(f"  not {_value(each.value)}: {found.source}:{found.line}: {found.message}")
    if inference.untested:
        say()
        say(f"Never tested, as no value is ruled out: {', '.join(inference.untested)}")
