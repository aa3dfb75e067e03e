"""A reader's questions as choices to click, beside the place in the file. Two pages use it."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from hearts_events.services.logs.files import Answer, Document, ReadOptions, options_for, unpacked
from hearts_events.services.logs.sheets import sheets_among
from hearts_events.services.logs.source_lines import source_lines
from hearts_events.views.questions import Asked, as_typed, names_text
from hearts_events.wording import count

from . import sheet_grid, text
from .paging import paged

Answers = tuple[Answer, ...]
_LINES_AROUND = 3
_QUESTIONS_A_PAGE = 3


def show(
    questions: Sequence[Asked],
    documents: list[Document],
    options: ReadOptions,
    check_with: Callable[[Answers], None],
) -> None:
    """`check_with` is a callback, which is given all the answers that now stand."""
    with paged(questions, _QUESTIONS_A_PAGE, "questions") as shown:
        for number, asked in enumerate(shown):
            with st.container(border=True):
                asking, place = st.columns(2, gap="medium")
                with asking:
                    _ask(asked, f"answer-{number}", options.answers, check_with)
                with place:
                    _place(asked, documents, options)
    for number, answer in enumerate(options.answers):
        with st.container(horizontal=True, vertical_alignment="center"):
            about = ": ".join(filter(None, [answer.source, answer.question]))
            more = text.details(as_typed(answer.choice))
            text.item(f"You answered: {answer.choice.label}", about, more=more)
            others = tuple(each for each in options.answers if each != answer)
            st.button("Undo", key=f"unanswer-{number}", on_click=check_with, args=(others,))


def _ask(asked: Asked, key: str, given: Answers, check_with: Callable[[Answers], None]) -> None:
    where = f"cell {asked.cell}" if asked.cell else f"line {asked.line}" if asked.line else None
    games = count(asked.games, "game") if asked.games > 1 else None
    place = " · ".join(filter(None, [asked.source, where, games]))
    text.item(text.plain(asked.why), place, bold=True)
    for number, choice in enumerate(asked.choices):
        answer = Answer(choice, None if names_text(choice) else asked.source, asked.why)
        answers = tuple(dict.fromkeys([*given, answer]))
        label = text.literal(choice.label)
        st.button(label, key=f"{key}-{number}", on_click=check_with, args=(answers,), wrap=True)


def _place(asked: Asked, documents: list[Document], options: ReadOptions) -> None:
    file = next((each for each in unpacked(documents) if each.name == asked.source), None)
    if file is None:
        return
    options = options_for(file.name, options)
    if sheet := next(sheets_among([file], options), None):
        sheet_grid.around(sheet, options, asked.line, asked.cell)
    elif asked.line:
        near = range(asked.line - _LINES_AROUND, asked.line + _LINES_AROUND + 1)
        lines = (
            f"<mark>{number}  {escape(line)}</mark>"
            if number == asked.line
            else f"{number}  {escape(line)}"
            for number, line in source_lines(file, near).items()
        )
        st.html('<pre class="he-source">' + "\n".join(lines) + "</pre>")
