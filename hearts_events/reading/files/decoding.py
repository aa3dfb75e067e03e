"""Which encoding a file is in. chardet decides, unless it is UTF-8 or the user names one."""

import codecs
from functools import partial
from io import BytesIO

from hearts_events.errors import FormatError
from hearts_events.wording import excerpt

_BLOCK = 256 * 1024
_READ_AS_UTF8 = ("ascii", "utf-8-sig")
# With more to choose from, a lone accented name is guessed wrongly, and names are hashed into ids.
_CANDIDATES = [*_READ_AS_UTF8, "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def encoding_named(name: str) -> str:
    """Python's own name for it."""
    try:
        "\n".encode(name)  # Refuses codecs that are not for text, such as zip.
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise FormatError(
            f"unknown encoding {excerpt(name)}; use a name such as utf-8, cp1252, cp1251 or gbk"
        ) from None


def _is_utf8(data: bytes) -> bool:
    try:
        for _ in codecs.iterdecode(iter(partial(BytesIO(data).read, _BLOCK), b""), "utf-8"):
            pass
    except UnicodeDecodeError:
        return False
    return b"\0" not in data  # UTF-16 with no mark is valid UTF-8 too, with every other byte 0.


def detect_encoding(data: bytes) -> str:
    if _is_utf8(data):
        return "utf-8"
    import chardet  # With its models, it takes longer to load than a game takes to audit.

    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_CANDIDATES)
    # chardet names none for a log that is thick with colour codes.
    name = encoding_named(found["encoding"] or "utf-8")
    return "utf-8" if name in _READ_AS_UTF8 else name
