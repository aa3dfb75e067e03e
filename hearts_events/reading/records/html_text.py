"""The lines that a reader of an HTML page would see."""

from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import PurePosixPath

from hearts_events import limits
from hearts_events.errors import past_limit
from hearts_events.reading.files.document import Document

_ENDS_A_LINE = frozenset(
    "br p div li tr h1 h2 h3 h4 h5 h6 hr ul ol table pre section title dd dt".split()  # noqa: SIM905
)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self._words, self._line, self._hidden, self._in_a_row = "", 1, False, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)
        self._hidden = tag in ("script", "style")
        self._in_a_row |= tag == "tr"
        if tag == "img":  # A picture of a card is known by its text, or by its file's name.
            given = dict(attrs)
            self.handle_data(f" {given.get('alt') or PurePosixPath(given.get('src') or '').stem} ")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self._in_a_row &= tag not in ("tr", "table")
        if tag in ("td", "th"):
            self._words += " "
        elif tag in _ENDS_A_LINE:
            self.end_line()

    def handle_data(self, data: str) -> None:
        for below, text in enumerate(() if self._hidden else data.split("\n")):
            if below and not self._in_a_row:
                self.end_line()
            if not self._words.strip():
                self._line = self.getpos()[0] + below
            self._words += " " * bool(below) + text

    def end_line(self) -> None:
        if self._words.strip():
            self.lines.append((self._line, " ".join(self._words.split())))
        self._words = ""


def html_lines(document: Document) -> Iterator[tuple[int, str]]:
    page = _Page()
    for block in document.blocks():
        page.feed(block)
        if len(page.rawdata) > limits.LINE_LENGTH:  # Each block would search all of it again.
            place = f"line {page.getpos()[0]}: a tag or a script has"
            raise past_limit(place, limits.LINE_LENGTH, "characters")
        yield from page.lines
        page.lines = []
    page.close()
    page.end_line()
    yield from page.lines
