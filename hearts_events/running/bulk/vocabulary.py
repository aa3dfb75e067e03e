"""What the kernel's scanner is told of our events: their fields, and the spellings of cards."""

import re
import threading
from contextlib import suppress
from functools import cache

import numpy as np

from hearts_events.events.codec import ALWAYS_STORED, EVENT_TYPES, load_json, stored_layout
from hearts_events.kernel.event_lines import KINDS, SCAN, WORDS
from hearts_events.kernel.records import Records
from hearts_events.kernel.tokens import ESCAPED, KIND, ROOT, STRING, WORD
from hearts_events.rules.cards import DECK, find_card

_MOST_NODES = 8192
_LONGEST_SPELLING = 24
_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')


class _Vocabulary:
    """It knows our own spelling of each card, and learns any other that it is shown."""

    def __init__(self) -> None:
        self.words = np.zeros((_MOST_NODES, 256), np.int16)
        self._nodes = ROOT + 1
        self._known = set(WORDS)
        self._lock = threading.Lock()
        for number, word in enumerate(WORDS):
            self._add(word, number)

    def learn_from(self, line: str) -> None:
        for spelling in set(_STRING.findall(line)) - self._known:
            if len(spelling) <= _LONGEST_SPELLING:
                with suppress(ValueError):
                    text = load_json(f'"{spelling}"') if "\\" in spelling else spelling
                    if (card := find_card(text)) in DECK and spelling.isprintable():
                        self._add(spelling, WORDS.index(card))

    def _add(self, word: str, number: int) -> None:
        with self._lock:
            if self._nodes + len(word.encode()) <= _MOST_NODES:
                node = ROOT
                for byte in word.encode():
                    if not self.words[node, byte]:
                        self.words[node, byte], self._nodes = self._nodes, self._nodes + 1
                    node = self.words[node, byte]
                self.words[node, KIND] = ESCAPED if "\\" in word else STRING
                self.words[node, WORD] = number
                self._known.add(word)


VOCABULARY = _Vocabulary()


@cache
def _layouts() -> dict[str, list[object]]:
    layouts: dict[str, list[object]] = {}
    for model in map(EVENT_TYPES.__getitem__, KINDS):
        fields = {WORDS.index(name): at for name, at in stored_layout(model) if name != "extra"}
        layout = {
            "stored_order": [*fields, *[0] * (SCAN["stored_order"].shape[1] - len(fields))],
            "fields": sum(1 << word for word in fields),
            "required": sum(1 << n for n in fields if model.model_fields[WORDS[n]].is_required()),
            "always_stored": sum(1 << word for word in fields if fields[word] is ALWAYS_STORED),
        }
        for name, value in layout.items():
            layouts.setdefault(name, []).append(value)
    return layouts


def new_scan() -> Records:
    scans = np.empty(1, SCAN)  # Most of it is room for results, which takes memory only if used.
    for name, layout in _layouts().items():
        scans[0][name] = layout
    return scans
