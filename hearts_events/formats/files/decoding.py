"""Which encoding a file is in. charset-normalizer decides, unless the user names one."""

import codecs
import re
from collections.abc import Iterator

from charset_normalizer import from_bytes

from hearts_events.advice import advised
from hearts_events.errors import FormatError
from hearts_events.wording import excerpt

# With more to choose from, a lone accented name is guessed wrongly, and names are hashed into ids.
_CANDIDATES = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# The default suits prose, and rejects a short sheet that is mostly names and symbols.
_MOST_MESS = 10.0
_COLOUR = re.compile(rb"\x1b\[[0-9;]{0,64}m|\x1b\0\[\0(?:[0-9;]\0){0,64}m\0")


def encoding_named(name: str) -> str:
    """Python's own name for it."""
    try:
        "\n".encode(name)  # Refuses codecs that are not for text, such as zip.
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise FormatError(
            f"unknown encoding {excerpt(name)}; use a name such as utf-8, cp1252, cp1251 or gbk"
        ) from None


def detect_encoding(chunks: Iterator[bytes]) -> str:
    match = from_bytes(_sample(chunks), cp_isolation=_CANDIDATES, threshold=_MOST_MESS).best()
    if match is None:
        raise FormatError(
            advised(
                "not a text file or an xlsx workbook, so not a log",
                "; if it is text, name its encoding with {flags}",
                encoding="",
            )
        )
    return encoding_named(match.encoding)


def _sample(chunks: Iterator[bytes]) -> bytes:
    """The first part that is not plain ASCII, however late it comes, less its colour codes."""
    sample = next(chunks, b"")
    if sample.isascii():
        sample = next((chunk for chunk in chunks if not chunk.isascii()), sample)
    sample += next(chunks, b"")
    end = len(sample)
    if not sample.endswith(b"\n"):
        # Half a character would rule out the right encoding, so stop where all of them can.
        ends = range(end - end % 4, 0, -4)
        end = next((at for at in ends if sample[at - 2 : at].isascii()), end)
    return _COLOUR.sub(b"", sample[:end])
