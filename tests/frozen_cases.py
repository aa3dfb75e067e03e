"""The inputs whose results are frozen: the fixtures, and seeded legal, faulty and damaged games.

`python tests/frozen_cases.py` writes the results afresh, and prints each one that changed. Do that
only for a correction that the commit names.
"""

import hashlib
import json
import lzma
import re
from random import Random

from helpers import ALL_RULES, FIXTURES, ROOT, games_of, seqs_of, simulated, without_deals

import hearts_events as he
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game

RESULTS = ROOT / "tests" / "frozen" / "results.json.xz"
SEEDED = 3_000
_NAMES = ["Zoë", "Mary Ann", "Li", "Bob", "Eve", "Finn"]
_PROFILE = """
[patterns]
players = "Table: {names}"
hand_start = "Hand {hand}"
deal = "{seat} holds {cards}"
pass = "{seat} passes {cards} to {to}"
play = "{seat} plays {card}"
scores = "{seat} scores {points} (total {totals})"
game_end = "{seat} wins the game"
"""
# Wording may change from release to release, and so may fields that are added.
_REPORTED = "players rules_name rules_origin verdict hands totals finished winners"
_HAND = "number reported computed official basis address counted shooter"
_FOUND = "key hand trick seat card evidence line legal_if caused_by"
_STATE = (
    "address event hand trick_number hands hidden dead trick tricks to_move legal hearts_broken "
    "points score totals finished winners"
)


def _pick(events, kind, rng):
    return rng.choice(seqs_of(events, kind))


def _set(events, seq, **fields):
    events[seq] = events[seq].model_copy(update=fields)


def _swap_two_cards_of_a_seat(events, rng):
    first = _pick(events, he.CardPlayed, rng)
    end = next(seq for seq in seqs_of(events, he.ScoreReported) if seq > first)
    own = [s for s in seqs_of(events[:end], he.CardPlayed) if events[s].seat == events[first].seat]
    other = rng.choice([seq for seq in own if seq >= first])
    cards = events[first].card, events[other].card
    _set(events, first, card=cards[1])
    _set(events, other, card=cards[0])


def _miscount(events, rng):
    seq, field = _pick(events, he.ScoreReported, rng), rng.choice(["points", "totals"])
    row = list(getattr(events[seq], field))
    row[rng.randrange(len(row))] += rng.choice([-1, 1, 13])
    _set(events, seq, **{field: tuple(row)})


def _pass_elsewhere(events, rng):
    if passes := seqs_of(events, he.CardsPassed):
        _set(events, rng.choice(passes), to=rng.randrange(len(events[0].players)))


def _miskey(events, rng):
    card = rng.choice("23456789TJQKA") + rng.choice("CDSH")
    _set(events, _pick(events, he.CardPlayed, rng), card=card)


def _lose(events, rng):
    del events[rng.randrange(1, len(events))]


def _double(events, rng):
    at = rng.randrange(1, len(events))
    events.insert(at, events[at])


def _swap_lines(events, rng):
    at = rng.randrange(1, len(events) - 1)
    events[at : at + 2] = events[at + 1], events[at]


def _cut(events, rng):
    del events[rng.randrange(8, len(events)) :]


_CHANGES = {
    "legal": lambda events, rng: None,
    "other-card": _swap_two_cards_of_a_seat,
    "miscount": _miscount,
    "pass": _pass_elsewhere,
    "miskey": _miskey,
    "lost": _lose,
    "doubled": _double,
    "swapped": _swap_lines,
    "cut": _cut,
}


def _seatless(events):
    return [he.CardPlayed(card=e.card) if isinstance(e, he.CardPlayed) else e for e in events]


def _rows(events):
    hand = played = 0
    for event in events:
        if isinstance(event, he.HandDealt):
            hand, played = hand + 1, 0
        elif isinstance(event, he.CardPlayed):
            yield hand, played // len(events[0].players) + 1, _NAMES[event.seat], event.card
            played += 1


def _table(events):
    return "\n".join(["hand,trick,player,card", *(",".join(map(str, r)) for r in _rows(events))])


def _table_by_seat(events):
    names, tricks = _NAMES[: len(events[0].players)], {}
    for hand, trick, name, card in _rows(events):
        tricks.setdefault(f"{hand},{trick}", {})[name] = card
    rows = [[place, *(cards.get(name, "") for name in names)] for place, cards in tricks.items()]
    return "\n".join(map(",".join, [["hand,trick", *names], *rows]))


def _console(events):
    names = _NAMES[: len(events[0].players)]
    lines, hand = ["Table: " + ", ".join(names)], 0
    for e in events:
        if isinstance(e, he.HandDealt):
            lines.append(f"Hand {(hand := hand + 1)}")
            lines += [f"{names[n]} holds {' '.join(cards)}" for n, cards in enumerate(e.hands)]
        elif isinstance(e, he.CardsPassed):
            lines.append(f"{names[e.seat]} passes {' '.join(e.cards)} to {names[e.to]}.")
        elif isinstance(e, he.CardPlayed):
            lines.append(f"{names[e.seat]} plays {e.card}.")
        elif isinstance(e, he.ScoreReported):
            rows = zip(names, e.points, e.totals, strict=True)
            lines += [f"{name} scores {points} (total {total})" for name, points, total in rows]
        elif isinstance(e, he.EndReported):
            lines.append(f"{names[e.winners[0]]} wins the game!")
    return "\n".join(lines)


_FORMS = {
    "events": lambda events, rules: [as_game(events)],
    "no-deal": lambda events, rules: [as_game(without_deals(events))],
    "no-seats": lambda events, rules: [as_game(_seatless(events))],
    "notation": lambda events, rules: games_of(
        re.sub("Date: .*\n", "", export(as_game(events), "notation").text)
    ),
    "table": lambda events, rules: games_of(_table(events), rules=rules),
    "by-seat": lambda events, rules: games_of(_table_by_seat(events), rules=rules),
    "profile": lambda events, rules: games_of(_console(events), rules=rules, profile=_PROFILE),
}


def seeded_case(number):
    """The case's name, and a function that reads its games."""
    rng = Random(number)
    rules = rng.choice(ALL_RULES if number % 2 else ["standard", "american"])
    change, form = rng.choice(list(_CHANGES)), rng.choice(list(_FORMS))

    def read():
        events = simulated(rules, number, None if number % 50 == 0 else 2)
        _CHANGES[change](events, rng)
        return _FORMS[form](events, rules)

    return f"{number} {form} {change}", read


def fixture_cases():
    program = FIXTURES / "formats" / "my-program"
    paths = [
        *sorted((FIXTURES / "demo").glob("[1-6]-*")),
        *sorted((FIXTURES / "examples").glob("revoke.[hj]*")),
        FIXTURES / "format-1" / "games.jsonl",
        *(path for path in sorted((FIXTURES / "formats").iterdir()) if path != program),
    ]
    for path in paths:
        yield path.relative_to(FIXTURES).as_posix(), lambda path=path: he.read(path)
    yield "my-program", lambda: he.read(program / "game.log", format=program / "my-program.toml")


def _digest(value):
    text = json.dumps(value, sort_keys=True, default=vars)
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _head(game):
    head = ""
    for body in export(game, "events").text.splitlines():
        head = hashlib.sha256((head + body).encode()).hexdigest()
    return head[:8]


def _result_of(game):
    """The states are too many to keep, so each of their fields has a digest."""
    report, states = he.audit(game).model_dump(), list(he.replay(game))
    result = {"id": game.id[:8], "head": _head(game)}
    result |= {name: report[name] for name in _REPORTED.split() if name != "hands"}
    for kind, fields in (("hands", _HAND), ("findings", _FOUND), ("unchecked", "hand what")):
        result[kind] = [{name: each[name] for name in fields.split()} for each in report[kind]]
    return result | {
        "digests of the states": {
            name: _digest([getattr(state, name) for state in states]) for name in _STATE.split()
        }
    }


def result(read):
    try:
        return json.loads(json.dumps(list(map(_result_of, read()))))
    except he.HeartsError:
        return "refused"


def frozen():
    return json.loads(lzma.decompress(RESULTS.read_bytes()))


def differences(was, now, place):
    """A line for each value that is not as it was."""
    if type(was) is type(now) is list and any(isinstance(each, dict) for each in was + now):
        was, now = dict(enumerate(was, 1)), dict(enumerate(now, 1))
    if type(was) is type(now) is dict:
        for key in was | now:
            yield from differences(was.get(key), now.get(key), f"{place} > {key}")
    elif was != now:
        yield f"{place}: was {was}, is {now}"


if __name__ == "__main__":
    cases = [*fixture_cases(), *map(seeded_case, range(SEEDED))]
    results = {name: result(read) for name, read in cases}
    print(*differences(frozen(), results, "results"), sep="\n")
    RESULTS.write_bytes(lzma.compress(json.dumps(results).encode()))
