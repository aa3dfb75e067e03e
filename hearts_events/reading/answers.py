"""Answers that were clicked, turned into the options that one file is read with."""

import re
from functools import reduce

from hearts_events.errors import FormatError
from hearts_events.events.questions import Choice
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.sheet_edits import cell_edit, row_edit
from hearts_events.wording import excerpt


def options_for(file: str, options: ReadOptions) -> ReadOptions:
    """With the answers about this file applied, and those about other files left out."""
    if not options.answers:
        return options
    own = (each.choice for each in options.answers if each.source in (None, file))
    return reduce(with_choice, own, options._replace(answers=()))


def with_choice(options: ReadOptions, choice: Choice) -> ReadOptions:
    value = choice.value
    left, _, right = value.partition("=")
    match choice.option:
        case "ignore":
            return options._replace(ignore=(*options.ignore, value))
        case "reading":
            return options._replace(reading=int(value))
        case "scores":
            return options._replace(scores=value)
        case "layout":
            return options._replace(layout=(*options.layout, *value.split(",")))
        case "column":
            return options._replace(columns=(*options.columns, *_pairs(value)))
        case "row":
            edits = (row_edit(*pair) for pair in _pairs(value))
            return options._replace(sheet_edits=(*options.sheet_edits, *edits))
        case "cell":
            return options._replace(sheet_edits=(*options.sheet_edits, cell_edit(left, right)))
    raise FormatError(f"{excerpt(choice.option)} is no option that answers a question")


def _pairs(value: str) -> list[tuple[str, str]]:
    parted = (pair.partition("=") for pair in role_pairs(value))
    return [(role.strip(), place.strip()) for role, _, place in parted]


def role_pairs(text: str) -> list[str]:
    """`card=Karte,player=Spieler` as its two pairs. Any other comma is part of a heading."""
    return [pair for pair in re.split(r",(?=[^,=]*=|\s*$)", text) if pair.strip()]
