"""xinxin, the open engine that research measures against, as a bot for `match`.

It is not part of this project. `HEARTS_EVENTS_PEERS` names a folder with its source in `xinxin/`,
and a C interface to it in `xinxin_table.cpp`.
"""

import ctypes
import os
import subprocess
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

PEERS = os.environ.get("HEARTS_EVENTS_PEERS")
WITH_THE_PASS = "openspiel,pass_cycle=left/across/right"
WITH_NO_PASS = "openspiel,pass_cycle=hold"
_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
_SIMULATIONS, _WORLDS = 10_000, 30  # Its author's settings.


def build(folder: Path) -> Path:
    peers, library = Path(PEERS), folder / "xinxin.so"
    sources = [peers / "xinxin_table.cpp", *peers.glob("xinxin/*.cpp")]
    flags = ["-std=c++11", "-O3", "-w", "-shared", "-fPIC", f"-I{peers / 'xinxin'}"]
    subprocess.run(["g++", *flags, *sources, "-lpthread", "-o", library], check=True)
    return library


@cache
def _table(library: Path) -> ctypes.CDLL:
    table = ctypes.CDLL(str(library))
    table.seat_players(_SIMULATIONS, _WORLDS)
    return table


def answer(library: Path, question: dict[str, Any]) -> str | list[str]:
    """The hand so far is played again at its table, with made-up cards where it cannot see."""
    legal = question.get("legal", ())
    if len(legal) == 1:
        return legal[0]
    table, own, is_pass = _table(library), question["seat"], question["ask"] == "pass"
    offset = question["hand"] if is_pass or question["passed"] else 0
    hands, passes = _made_up_hands(question, (own + offset) % 4), []
    if is_pass:
        passes = [hand[:3] for hand in hands[:own]]
    elif offset:
        received = [hand[:3] for hand in hands]
        received[own], received[(own + offset) % 4] = question["received"], question["passed"]
        passes = [received[(seat + offset) % 4] for seat in range(4)]
        hands = [[*sorted({*hands[s]} - {*received[s]}), *passes[s]] for s in range(4)]
    deck = [_CARDS.index(card) for cards in zip(*hands, strict=True) for card in cards]
    table.deal((ctypes.c_int * 52)(*deck), offset)
    passed = [(seat, card) for seat, cards in enumerate(passes) for card in cards]
    for seat, card in [*passed, *question["plays"]]:
        table.play(_CARDS.index(card), seat)
    if not is_pass:
        return _CARDS[table.choose()]
    chosen = []
    for _ in range(3):
        table.play(card := table.choose(), own)
        chosen.append(_CARDS[card])
    return chosen


def _made_up_hands(question: dict[str, Any], receiver: int) -> list[list[str]]:
    """Each seat's cards as play began."""
    hands = [[card for player, card in question["plays"] if player == seat] for seat in range(4)]
    hands[question["seat"]] += question["held"]
    hands[receiver] += [card for card in question.get("passed", ()) if card not in hands[receiver]]
    unseen = [card for card in _CARDS if not any(card in hand for hand in hands)]
    Random(0).shuffle(unseen)
    return [hand + [unseen.pop() for _ in range(13 - len(hand))] for hand in hands]
