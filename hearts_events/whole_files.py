"""Writing a file, so that the old one stays until the new one is whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives an empty file to fill, which takes the path's place if the block ends well."""
    target = path.resolve()  # A link stays a link.
    draft = target.with_name(f".hearts-events-{secrets.token_hex(8)}.part")
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EINVAL, "it is not a regular file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_whole(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # A pipe or a terminal has nothing to lose.
        path.write_bytes(data)
        return
    with replacing(path) as draft:
        draft.write_bytes(data)
