"""From paths and uploads to documents, each with its format."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hearts_events import limits, permission
from hearts_events.advice import Message, advised, changeable, joined
from hearts_events.errors import FormatError, past_limit
from hearts_events.reading.answers import options_for
from hearts_events.reading.base import Failure, ReadOptions
from hearts_events.reading.files.archives import (
    Unpacked,
    count_members,
    is_workbook,
    name_of,
    open_zip,
    read_member,
)
from hearts_events.reading.files.document import Document
from hearts_events.reading.files.ignoring import without_ignored_lines
from hearts_events.reading.profiles.packed_profiles import PackedProfiles, is_a_profile
from hearts_events.reading.registry import FORMATS, GUESSED, choose_format, format_for, format_named

Source = str | os.PathLike[str] | Document
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
# Files that lie side by side: those of one folder, or of one zip.
_Group = list[Document | Failure]


class Input(NamedTuple):
    """`profile` is the text of the profile that came with the document."""

    document: Document
    format: str
    profile: str | None = None


def identify(sources: Iterable[Source], options: ReadOptions) -> Iterator[Input | Failure]:
    """Files that share a game come last, as one input."""
    if options.profile is not None:
        try:
            format_for("profile", options)
        except FormatError as error:
            yield Failure(options.format or "the profile", error.message)
            return
    bundles: dict[tuple[str, object], list[Document]] = {}
    for found in (each for source in sources for each in _inputs_in(source, options)):
        if isinstance(found, Input) and found.format in FORMATS:
            document = found.document
            if bundle_key := format_named(found.format).bundle_key:
                key = (found.format, bundle_key(document, document.head()))
                bundles.setdefault(key, []).append(document)
                continue
        yield found
    for (name, _), (first, *others) in bundles.items():
        yield Input(replace(first, companions=tuple(others)), name)


def _inputs_in(source: Source, options: ReadOptions) -> Iterator[Input | Failure]:
    profiles, has_logs = PackedProfiles(), False
    for file in _logs_in(source, profiles):
        has_logs = True
        if isinstance(file, Failure):
            yield file
            continue
        try:
            own = options_for(file.name, options)
            yield from _identified(with_options(file, own), own.for_readers(), profiles)
        except FormatError as error:
            yield Failure(file.name, error.message)
    if not has_logs:
        why = advised(
            "is a profile, with no log beside it", "; name a log, and give this as --format"
        )
        yield from (Failure(profile.name, why) for profile in profiles.found)
    elif not options.format and options.profile is None:
        yield from profiles.mistakes()


def with_options(file: Document, options: ReadOptions) -> Document:
    if options.encoding or options.ignored_columns:  # Else it keeps what is known about it.
        file = replace(
            file, known_encoding=options.encoding, ignored_columns=options.ignored_columns
        )
    return without_ignored_lines(file, options.ignore)


def _identified(
    document: Document, options: ReadOptions, profiles: PackedProfiles
) -> Iterator[Input]:
    """Nothing, for a log whose profile has a mistake: the profile is blamed."""
    head = document.head()
    may_have_one = head.strip() and not options.format and options.profile is None
    beside = profiles.beside(document) if may_have_one else []
    try:
        name = choose_format(document, head, options).name
    except FormatError as error:
        if not beside:
            raise FormatError(joined(error.message, _doubt_of_encoding(document))) from None
        name = None
    if beside and (name not in FORMATS or name in GUESSED):
        fitting = next((each for each in beside if each.reads(document, options)), None)
        if profile := fitting or (None if name else beside[0]):
            if not profile.mistake:
                yield Input(document, "profile", profile.text)
            return
    if name in FORMATS and name not in GUESSED:  # Its lines only look like a table's.
        document = without_ignored_lines(document, options.ignore, may_be_a_table=False)
    if name:
        yield Input(document, name)


def _doubt_of_encoding(document: Document) -> Message:
    """Almost any bytes can pass for UTF-16 with no mark."""
    if document.known_encoding or document.encoding not in ("utf-16-le", "utf-16-be"):
        return ""
    return joined(changeable(f" (it was read as {document.encoding}", encoding=""), ")")


def documents_in(source: Source) -> Iterator[Document | Failure]:
    return _logs_in(source, PackedProfiles())


def _logs_in(source: Source, profiles: PackedProfiles) -> Iterator[Document | Failure]:
    if not isinstance(source, Document):
        permission.require_director("open a file on the server")
    groups: Iterable[_Group] = [[source]] if isinstance(source, Document) else _files(Path(source))
    for group in groups:
        yield from _opened(group, profiles, None, 0)


def _opened(
    group: _Group, profiles: PackedProfiles, unpacked: Unpacked | None, depth: int
) -> Iterator[Document | Failure]:
    """Profiles are set aside first, as one may come after its log."""
    logs: _Group = []
    for file in group:
        if isinstance(file, Document) and is_a_profile(file):
            profiles.add(file)
        else:
            logs.append(file)
    for file in logs:
        if isinstance(file, Failure):
            yield file
            continue
        so_far = unpacked or Unpacked()
        try:
            members = _unzipped(file, so_far, depth) if file.is_zip else None
        except FormatError as error:
            yield Failure(file.name, error.message)
        else:
            yield from [file] if members is None else _opened(members, profiles, so_far, depth + 1)


def _is_clutter(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name in _CLUTTER


def _files(path: Path) -> Iterator[_Group]:
    try:
        if not path.is_dir():
            # A pipe can be read only once, and a document is read several times.
            yield [Document(str(path), path if path.is_file() else _read_pipe(path))]
            return
    except FileNotFoundError:
        yield [Failure(str(path), "no such file or folder; check the path")]
        return
    except (OSError, ValueError, FormatError) as error:
        yield [Failure(str(path), f"cannot be read: {getattr(error, 'strerror', None) or error}")]
        return
    errors: list[OSError] = []
    empty = True
    for folder, folders, names in os.walk(path, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        files = [Path(folder, name) for name in sorted(names) if not _is_clutter(name)]
        empty = empty and not files
        yield [
            Document(str(file), file)
            if file.is_file()
            else Failure(str(file), "not a regular file")
            for file in files
        ]
    yield [Failure(str(each.filename), f"cannot be read: {each.strerror}") for each in errors]
    if empty and not errors:
        yield [Failure(str(path), "the folder has no log in it")]


def _read_pipe(path: Path) -> bytes:
    with path.open("rb") as pipe:
        data = pipe.read(limits.WHOLE_FILE + 1)
    if len(data) > limits.WHOLE_FILE:
        raise FormatError("too much for a pipe; send it to standard input, as -")
    return data


def _unzipped(document: Document, so_far: Unpacked, depth: int) -> _Group | None:
    """None for a workbook. A zip is unpacked in memory alone, so its names can lead nowhere."""
    with open_zip(document) as archive:
        if is_workbook(archive):
            return None
        if depth >= limits.ZIPS_DEEP:
            raise past_limit("is packed in", limits.ZIPS_DEEP, "zips", "; unpack it first")
        count_members(archive, so_far)
        files: _Group = []
        for member in sorted(archive.infolist(), key=name_of):
            name = name_of(member)
            if name.endswith("/") or any(map(_is_clutter, PurePosixPath(name).parts)):
                continue
            try:
                files.append(Document(f"{document.name}/{name}", read_member(archive, member)))
            except FormatError as error:
                files.append(Failure(f"{document.name}/{name}", error.message))
    if not files:
        raise FormatError("the zip has no log in it")
    return files
