"""One sound file for each parser, with the options that read it."""

import gzip
import io
import zipfile
from functools import cache
from random import Random

import openpyxl
import pyspiel
from helpers import FIXTURES, REVOKE, simulated

from hearts_events.reading.known.event_log import write
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

FORMATS = FIXTURES / "formats"
PROFILE = (FORMATS / "my-program" / "my-program.toml").read_text(encoding="utf-8")
_ROWS = [["Hand", "Ann", "Bo", "Cy", "Di"], [1, 4, 13, 6, 3], [2, 0, 18, 5, 3], [3, 26, 26, 0, 26]]


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def workbook_parts():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in _ROWS:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


def _openspiel():
    game, rng = pyspiel.load_game("hearts"), Random(1)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    actions = "".join(f"action: {action}\n" for action in state.history())
    ending = f"IsTerminal() = True\nReturns() = {state.returns()}\n"
    return {
        "serialized": pyspiel.serialize_game_and_state(game, state),
        "state text": str(state),
        "state json": state.to_json(),
        "playthrough": f"game: hearts\n{actions}{ending}",
        "trajectories": export(as_game(simulated("openspiel", 0, 3)), "openspiel").text,
    }


@cache
def samples():
    events = simulated("standard+timed", 0, 2)
    long = [
        f"{name},{row[0]},{row[at]}"
        for row in _ROWS[1:]
        for at, name in enumerate(_ROWS[0][1:], start=1)
    ]
    texts = {
        **_openspiel(),
        "events": write(events),
        "events as a list": "[" + ",\n".join(write(events).splitlines()) + "]",
        "notation": export(as_game(events), "notation").text,
        "wide sheet": "\n".join(",".join(map(str, row)) for row in _ROWS),
        "long sheet": "\n".join(["player,hand,points", *long]),
    }
    files = {name: text.encode() for name, text in texts.items()}
    for folder in sorted(FORMATS.iterdir()):
        logs = (path for path in sorted(folder.rglob("*.*")) if path.suffix != ".toml")
        files[folder.name] = next(logs).read_bytes()
    files["decisions"] = (FIXTURES / "format-1" / "games.jsonl").read_bytes()
    files["xlsx"] = zipped(workbook_parts())
    files["zip"] = zipped({"game.hearts": REVOKE.read_bytes()})
    files["gzip"] = gzip.compress(files["events"], mtime=0)
    return {
        name: (content, {"profile": PROFILE} if name == "my-program" else {})
        for name, content in files.items()
    }
