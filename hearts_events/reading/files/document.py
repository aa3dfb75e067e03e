"""One input, as clean text however it was saved: any usual encoding, line ending or colour."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from pathlib import Path
from typing import IO, cast

from hearts_events import limits
from hearts_events.advice import advised
from hearts_events.errors import FormatError, past_limit
from hearts_events.reading.files.decoding import detect_encoding

_BLOCK = 256 * 1024
_HEAD = 256 * 1024
_COLOUR = re.compile(rb"\x1b\[[0-9;?]{0,64}[A-Za-z]")
_FENCE = re.compile(r"^```\w{0,12}[ \t]*$", re.MULTILINE)  # Pasted from a chat or a README.
# Half of a surrogate pair is never text, so it can stand for bytes that do not fit the encoding.
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")
_MARK_MISFITS = "hearts-events-mark"
codecs.register_error(
    _MARK_MISFITS, lambda error: ("\udc80", len(cast(UnicodeDecodeError, error).object))
)
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|avif)", re.DOTALL)


@dataclass(frozen=True)
class Document:
    """A file or bytes. `companions` are other files that hold parts of the same game."""

    name: str
    content: Path | bytes
    first_line: int = 1
    companions: tuple["Document", ...] = ()
    is_piece: bool = False  # Clean text that was cut from a document, between games. Always UTF-8.
    known_encoding: str | None = None  # Named by the user, or found before the file was cut.
    ignored_columns: tuple[str, ...] = ()  # The headings of columns that tables leave out.
    ignored_lines: tuple[str, ...] = ()  # A line that contains one of these is read as blank.

    def __post_init__(self) -> None:
        # A file's name need not be valid Unicode.
        object.__setattr__(self, "name", self.name.encode(errors="backslashreplace").decode())

    @property
    def size(self) -> int:
        with self.raw() as stream:
            return stream.seek(0, io.SEEK_END)

    @contextmanager
    def raw(self) -> Iterator[IO[bytes]]:
        """The bytes as they are on disk."""
        try:
            content = self.content
            with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as file:
                yield file
        except (gzip.BadGzipFile, zlib.error, EOFError):
            raise FormatError("the gzip data is damaged or cut short") from None
        except OSError as error:
            raise FormatError(f"cannot be read: {error.strerror or error}") from None

    @contextmanager
    def _unpacked(self) -> Iterator[IO[bytes] | gzip.GzipFile]:
        with self.raw() as file:
            packed = file.read(2) == b"\x1f\x8b"
            file.seek(0)
            yield gzip.GzipFile(fileobj=file) if packed else file

    def _first(self, size: int) -> bytes:
        with self._unpacked() as stream:
            return stream.read(size)

    @cached_property
    def magic(self) -> bytes:
        """The first bytes, after any gzip. Refuses a file that unpacks to too much."""
        allowed = max(limits.UNPACKED, limits.GZIP_RATIO * self.size)
        with self._unpacked() as stream:
            if isinstance(stream, gzip.GzipFile) and stream.seek(allowed + 1) > allowed:
                raise _too_large("unpacks to", allowed, "; unpack it first")
        return self._first(4096)

    @property
    def is_zip(self) -> bool:
        return self.magic.startswith(b"PK\x03\x04")

    @cached_property
    def encoding(self) -> str | None:
        """What the file is read as, such as utf-8 or cp1252; None for a workbook."""
        if self.is_zip and not self.is_piece:
            return None
        return self.known_encoding or detect_encoding(self._telling_bytes())

    def _telling_bytes(self) -> bytes:
        """The first 64 MB, less the blocks of plain ASCII, which say nothing of the encoding."""
        with self._unpacked() as stream:
            blocks = (stream.read(_BLOCK) for _ in range(limits.WHOLE_FILE // _BLOCK))
            return b"".join(block for block in blocks if b"\0" in block or not block.isascii())

    def data(self) -> bytes:
        """All of the bytes, after any gzip."""
        if self.is_piece and isinstance(self.content, bytes):
            return self.content
        if len(whole := self._first(limits.WHOLE_FILE + 1)) > limits.WHOLE_FILE:
            raise _too_large("is", limits.WHOLE_FILE, "; split it")
        return whole

    def blocks(self) -> Iterator[str]:
        """The text, in blocks of whole lines."""
        return (block for _, block in self.numbered_blocks())

    def numbered_blocks(self) -> Iterator[tuple[int, str]]:
        """Each block with the number of its first line."""
        return ((line, block.decode()) for line, block in self.utf8_blocks())

    def utf8_blocks(self) -> Iterator[tuple[int, bytes]]:
        if self.is_piece and isinstance(self.content, bytes):
            yield self.first_line, self.content
            return
        line, rest = self.first_line, b""
        try:
            for text in self._as_utf8():
                rest += text
                # A last CR stays behind, as it may be half of a CRLF.
                end = max(rest.rfind(b"\n"), rest.rfind(b"\r", 0, -1)) + 1
                if len(rest) - end > limits.LINE_LENGTH:
                    raise _too_large(f"line {line} is", limits.LINE_LENGTH)
                if end:
                    block, rest = self._blanked(_clean(rest[:end])), rest[end:]
                    yield line, block
                    line += line_ends(block)
        except UnicodeError:
            line += line_ends(_clean(rest))
            if _PICTURE.match(self.magic):
                raise FormatError("a picture, not a text file; type in what it shows") from None
            said = f"line {line} is not {self.encoding} text"
            advice = "; name the file's encoding with {flags}"
            if b"\0" in self.magic and self.encoding in ("utf-8", "cp1252"):
                said = "not a text file or an xlsx workbook, so not a log"
                advice = "; if it is text, name its encoding with {flags}"
            raise FormatError(advised(said, advice, encoding="")) from None
        if rest:
            yield line, self._blanked(_clean(rest))

    def _blanked(self, block: bytes) -> bytes:
        for text in self.ignored_lines:
            lines = block.decode().split("\n")
            block = "\n".join("" if text in line else line for line in lines).encode()
        return block

    def _as_utf8(self) -> Iterator[bytes]:
        """Gives all that comes before a byte that does not fit, and then raises UnicodeError."""
        if self.encoding is None:
            raise FormatError("is a workbook, where text was expected")
        decoder = codecs.getincrementaldecoder(self.encoding)(_MARK_MISFITS)
        with self._unpacked() as stream:
            while chunk := stream.read(_BLOCK):
                text = decoder.decode(chunk)
                if misfit := not text.isascii() and _HALF_A_PAIR.search(text):
                    yield text[: misfit.start()].encode()
                    raise UnicodeError
                yield text.encode()
        if decoder.getstate()[0]:
            yield "\ufffd".encode()  # A log that was cut in the middle of a character.

    def lines(self, *, streamed: bool = False) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number."""
        blocks = self.numbered_blocks() if streamed else self._all_blocks()
        split = ((first, block.split("\n")) for first, block in blocks)
        return chain.from_iterable(
            compress(enumerate(lines, first), map(str.strip, lines)) for first, lines in split
        )

    def text(self) -> str:
        return "".join(block for _, block in self._all_blocks())

    def _all_blocks(self) -> list[tuple[int, str]]:
        """Read before any is parsed, so that too much is refused at once."""
        blocks, size = [], 0
        for first, block in self.numbered_blocks():
            blocks.append((first, block))
            if (size := size + len(block)) > limits.WHOLE_FILE:
                raise _too_large("is", limits.WHOLE_FILE, "; split it")
            if first - self.first_line + block.count("\n") > limits.LINES:
                raise past_limit("has", limits.LINES, "lines", "; split it")
        return blocks

    def head(self) -> str:
        """Enough of the start to tell the format; empty for a zip."""
        head = ""
        for block in () if self.is_zip else self.blocks():
            head = (head + block).lstrip("\n")
            if len(head) >= _HEAD // 2:
                break
        return head


def _too_large(subject: str, limit: int, advice: str = "") -> FormatError:
    return past_limit(subject, limit // limits.MEGABYTE, "MB", advice)


def line_ends(text: bytes) -> int:
    """`count` looks at a byte at a time, and takes five times as long."""
    return len(text) - len(text.replace(b"\n", b""))


def _clean(text: bytes) -> bytes:
    """A single byte is found and replaced far sooner than a longer text, so that is tried first."""
    if b"\r" in text:
        if (bare := text.replace(b"\r", b"")).replace(b"\n", b"\r\n") != text:
            bare = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        text = bare
    if b"\x1b" in text:
        text = _COLOUR.sub(b"", text)
    if b"`" in text:
        text = _FENCE.sub("", text.decode()).encode()
    if codecs.BOM_UTF8[0] in text:  # Marks turn up in mid-file where files were joined.
        text = text.replace(codecs.BOM_UTF8, b"")
    return text.removesuffix(b"\x1a")  # Ctrl-Z ends an old DOS file.
