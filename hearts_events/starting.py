"""What the command line may leave out to start sooner. A program that imports us loses nothing."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

is_a_command = False


@contextmanager
def without(*packages: str) -> Iterator[None]:
    """For importing a library that loads these if it can, for a feature that we do not use."""
    is_alone = is_a_command and threading.active_count() == 1
    hidden = [name for name in packages if is_alone and name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


def load_numpy() -> None:
    """Without the threads that it starts for matrices, of which we have none."""
    setting = "OPENBLAS_NUM_THREADS"
    if is_a_command and setting not in os.environ:
        os.environ[setting] = "1"
        try:
            import numpy  # noqa: F401
        finally:
            del os.environ[setting]  # The programs that we run choose for themselves.
