"""From paths and uploads to documents, each with its format."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hearts_events import limits
from hearts_events.errors import FormatError
from hearts_events.formats.base import Failure, ReadOptions
from hearts_events.formats.files.archives import is_workbook, open_zip, read_member
from hearts_events.formats.files.document import Document
from hearts_events.formats.registry import choose_format

Source = str | os.PathLike[str] | Document
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


class Input(NamedTuple):
    document: Document
    format: str


def identify(sources: Iterable[Source], options: ReadOptions) -> Iterator[Input | Failure]:
    """Files that share a game come last, as one input."""
    bundles: dict[tuple[str, object], list[Document]] = {}
    for found in (document for source in sources for document in documents_in(source)):
        if isinstance(found, Failure):
            yield found
            continue
        try:
            head = found.head()
            chosen = choose_format(found, head, options)
        except FormatError as error:
            yield Failure(found.name, str(error))
            continue
        if chosen.bundle_key:
            bundles.setdefault((chosen.name, chosen.bundle_key(found, head)), []).append(found)
        else:
            yield Input(found, chosen.name)
    for (name, _), (first, *others) in bundles.items():
        yield Input(replace(first, companions=tuple(others)), name)


def documents_in(source: Source) -> Iterator[Document | Failure]:
    files = [source] if isinstance(source, Document) else _files(Path(source))
    for file in files:
        try:
            if isinstance(file, Document) and file.is_zip:
                yield from _unzipped(file)
            else:
                yield file
        except FormatError as error:
            yield Failure(file.name if isinstance(file, Document) else file.source, str(error))


def _is_clutter(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name in _CLUTTER


def _files(path: Path) -> Iterator[Document | Failure]:
    try:
        if not path.is_dir():
            # A pipe can be read only once, and a document is read several times.
            yield Document(str(path), path if path.is_file() else _read_pipe(path))
            return
    except FileNotFoundError:
        yield Failure(str(path), "no such file or folder; check the path")
        return
    except (OSError, ValueError, FormatError) as error:
        yield Failure(str(path), f"cannot be read: {getattr(error, 'strerror', None) or error}")
        return
    errors: list[OSError] = []
    empty = True
    for folder, folders, names in os.walk(path, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for file in (Path(folder, name) for name in sorted(names) if not _is_clutter(name)):
            empty = False
            if file.is_file():
                yield Document(str(file), file)
            else:
                yield Failure(str(file), "not a regular file")
    for problem in errors:
        yield Failure(str(problem.filename), f"cannot be read: {problem.strerror}")
    if empty and not errors:
        yield Failure(str(path), "the folder has no log in it")


def _read_pipe(path: Path) -> bytes:
    with path.open("rb") as pipe:
        data = pipe.read(limits.WHOLE_FILE + 1)
    if len(data) > limits.WHOLE_FILE:
        raise FormatError("too much for a pipe; send it to standard input, as -")
    return data


def _unzipped(document: Document) -> Iterator[Document | Failure]:
    """A zip is unpacked in memory alone, so its names can lead nowhere."""
    with open_zip(document) as archive:
        if is_workbook(archive):
            files = None
        else:
            files = [
                Document(f"{document.name}/{member.filename}", read_member(archive, member))
                for member in sorted(archive.infolist(), key=lambda member: member.filename)
                if not member.is_dir()
                and not any(map(_is_clutter, PurePosixPath(member.filename).parts))
            ]
    if files == []:
        raise FormatError("the zip has no log in it")
    yield from files or [document]
