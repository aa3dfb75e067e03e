"""Zip files, xlsx workbooks among them, opened only within the limits."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from hearts_events import limits
from hearts_events.errors import FormatError, past_limit
from hearts_events.reading.files.document import Document

# zipfile unpacks the other methods with no bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_NAME_IS_UTF8 = 0x800  # The flag that says so.
_STRICT_XLSX = b"purl.oclc.org/ooxml"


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
            yield archive
    except _DAMAGE as error:
        raise FormatError(f"the zip cannot be opened: {error}") from None


def count_members(archive: zipfile.ZipFile, so_far: Unpacked) -> None:
    so_far.files += len(archive.infolist())
    so_far.size += sum(member.file_size for member in archive.infolist())
    if so_far.files > limits.FILES_IN_A_ZIP:
        raise past_limit("holds", limits.FILES_IN_A_ZIP, "files")
    if so_far.size > limits.UNPACKED:
        raise past_limit("unpacks to", limits.UNPACKED // limits.MEGABYTE, "MB")


def is_workbook(archive: zipfile.ZipFile) -> bool:
    """Refuses a spreadsheet of a kind that cannot be read, lest its parts be taken for logs."""
    names = set(archive.namelist())
    if {"mimetype", "content.xml"} <= names:
        raise FormatError("is an OpenDocument file, such as .ods; save it as xlsx")
    if "[Content_Types].xml" not in names:
        return False
    if "_rels/.rels" in names and _STRICT_XLSX in read_member(
        archive, archive.getinfo("_rels/.rels")
    ):
        raise FormatError("is a Strict Open XML workbook; save it as xlsx (Excel Workbook)")
    return True


def name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows may part folders with backslashes."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def check_workbook(archive: zipfile.ZipFile) -> None:
    """A tag costs openpyxl far more than its few bytes, and one that is a style costs most."""
    tags = 0
    for member in archive.infolist():
        part = read_member(archive, member)  # Any of them, as openpyxl may be led to any.
        if member.filename.endswith((".xml", ".rels")):
            tags += part.count(b"<") * (1 if "sheets/" in member.filename else 4)
    if tags > limits.TAGS_IN_A_WORKBOOK:
        raise past_limit("has", limits.TAGS_IN_A_WORKBOOK, "XML tags", "; save it as CSV")


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that it declares, which has been held to the limit."""
    if member.compress_type not in _METHODS:
        raise FormatError("is packed by a method other than deflate; unpack it first")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size)
    except _DAMAGE as error:
        raise FormatError(f"cannot be unpacked from the zip: {error}") from None
