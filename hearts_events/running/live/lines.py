"""Bytes that arrive in any pieces, given out as whole lines of text."""

import codecs
import io

from hearts_events import limits
from hearts_events.advice import advised
from hearts_events.errors import FormatError
from hearts_events.reading.files.decoding import detect_encoding

_PACKED = (b"\x1f\x8b", b"PK\x03\x04")


class WholeLines:
    """`waiting` is the start of a line whose end has not come."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._decoder: codecs.IncrementalDecoder | None = None
        self._line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        self._undecoded = b""
        self._lines = 0
        self.waiting = ""

    def add(self, data: bytes, is_last: bool = False) -> str:
        text = self.waiting + self._line_ends.decode(self._decoded(data, is_last), is_last)
        end = len(text) if is_last else text.rfind("\n") + 1
        self.waiting = text[end:]
        self._lines += text.count("\n")
        if len(self.waiting) + len(self._undecoded) > limits.LINE_LENGTH:
            megabytes = limits.LINE_LENGTH // limits.MEGABYTE
            raise FormatError(f"line {self._lines + 1} is more than the limit of {megabytes} MB")
        return text[:end]

    @property
    def has_half_a_line(self) -> bool:
        return bool(self.waiting.strip() or self._undecoded.strip())

    def _decoded(self, data: bytes, is_last: bool) -> str:
        """Plain ASCII says nothing of the encoding, so the first other line decides it."""
        if self._decoder is None:
            data, self._undecoded = self._undecoded + data, b""
            if not self._lines and data.startswith(_PACKED):
                raise FormatError("is packed, so it cannot be followed; audit it without --follow")
            end = len(data) if is_last else max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
            if not end or (not self._encoding and data[:end].isascii() and b"\0" not in data):
                self._undecoded = data[end:]
                return data[:end].decode()
            self._encoding = self._encoding or detect_encoding(data)
            self._decoder = codecs.getincrementaldecoder(self._encoding)()
        try:
            return self._decoder.decode(data, is_last)
        except UnicodeError:
            said = f"line {self._lines + 1}, or one soon after, is not {self._encoding} text"
            advice = "; name the file's encoding with {flags}"
            raise FormatError(advised(said, advice, encoding="")) from None
