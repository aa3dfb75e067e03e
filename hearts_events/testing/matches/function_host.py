"""A script that answers questions with a Python function, which may hang or exit without harm.

It takes a file and a function's name, or one pickle. It imports nothing of ours, to start quickly.
"""

import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from msgspec.json import Encoder, decode

_FRAMES_SHOWN = 5


def _load(path: Path, name: str = "") -> Any:
    if not name:
        sys.path[:], pickled = pickle.loads(path.read_bytes())
        return pickle.loads(pickled)
    sys.path.insert(0, str(path.parent))
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    if not callable(getattr(module, name, None)):
        sys.exit(f"{path.name} has no function {name}")
    return getattr(module, name)


def _why_it_did_not_load(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        return f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    last = [frame for frame in frames if not frame.filename.startswith("<frozen")][-1]
    said = " ".join(str(error).split())
    return f"{last.filename}, line {last.lineno}: {type(error).__name__}: {said}"


def _plain(value: Any) -> object:
    """NumPy's strings and arrays are good answers. Anything else is shown as it prints."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


_encode = Encoder(enc_hook=_plain, order="deterministic").encode


def _reply(function: Callable[[Any], object], message: dict[str, Any]) -> bytes:
    if "seed" in message:
        random.seed(message["seed"])
    try:
        returned = function(message["question"]) if "question" in message else None
        return _encode({"id": message["id"], "answer": {"returned": returned}})
    except BaseException as error:
        said = traceback.format_exception_only(error)[-1].strip()
        frames = traceback.format_tb(error.__traceback__)[1:][-_FRAMES_SHOWN:]
        said, where = (text.encode(errors="replace").decode() for text in (said, "".join(frames)))
        return _encode({"id": message["id"], "answer": {"raised": said, "where": where}})


def main() -> None:
    # The function may print, or read its input, so the talk moves to descriptors of its own.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    file, *name = sys.argv[1:]
    sys.argv = [file]
    try:
        function = _load(Path(file), *name)
    except Exception as error:
        sys.exit(_why_it_did_not_load(error))
    for line in questions:
        answers.write(_reply(function, decode(line)) + b"\n")
        answers.flush()


if __name__ == "__main__":
    main()
