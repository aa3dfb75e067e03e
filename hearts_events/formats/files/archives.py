"""Zip files, xlsx workbooks among them, opened only within the limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.formats.files.document import Document

# zipfile unpacks the other methods with no bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@dataclass
class Unpacked:
    """What a zip has given so far, counting the zips inside it."""

    files: int = 0
    size: int = 0


@contextmanager
def open_zip(document: Document) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(document.data())) as archive:
            count_members(archive, Unpacked())
            if any(member.compress_type not in _METHODS for member in archive.infolist()):
                raise FormatError("is packed by a method other than deflate; unpack it first")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise FormatError(f"the zip cannot be opened: {error}") from None


def count_members(archive: zipfile.ZipFile, so_far: Unpacked) -> None:
    so_far.files += len(archive.infolist())
    so_far.size += sum(member.file_size for member in archive.infolist())
    if so_far.files > limits.FILES_IN_A_ZIP:
        raise past_limit("holds", limits.FILES_IN_A_ZIP, "files")
    if so_far.size > limits.UNPACKED:
        raise past_limit("unpacks to", limits.UNPACKED // limits.MEGABYTE, "MB")


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "[Content_Types].xml" in archive.namelist()


def check_workbook(archive: zipfile.ZipFile) -> None:
    """A tag costs openpyxl far more than its few bytes, and one that is a style costs most."""
    tags = sum(
        read_member(archive, member).count(b"<") * (1 if "sheets/" in member.filename else 4)
        for member in archive.infolist()
        if member.filename.endswith((".xml", ".rels"))
    )
    if tags > limits.TAGS_IN_A_WORKBOOK:
        raise past_limit("has", limits.TAGS_IN_A_WORKBOOK, "XML tags", "; save it as CSV")


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that it declares, which has been held to the limit."""
    with archive.open(member) as stream:
        return stream.read(member.file_size)
