"""Which encoding a file is in. chardet decides, unless the user names one."""

import codecs

from hearts_events.errors import FormatError
from hearts_events.wording import excerpt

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


def detect_encoding(data: bytes) -> str:
    if not data:
        return "utf-8"
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_CANDIDATES)
    # chardet names none for a log that is thick with colour codes.
    name = encoding_named(found["encoding"] or "utf-8")
    return "utf-8" if name in _READ_AS_UTF8 else name
