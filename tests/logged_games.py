"""Event logs as other loggers keep and damage them, and their reports with the screen or not."""

import json
from datetime import UTC, datetime, timedelta

from helpers import ALL_RULES

import hearts_events as he
from hearts_events.events.codec import encode
from hearts_events.game.reducer import empty_table, evolve
from hearts_events.reading.base import ReadOptions
from hearts_events.reading.files.document import Document
from hearts_events.rules.cards import DECK
from hearts_events.running.bulk.batch import Batch
from hearts_events.services.logs.auditing import audit_sources

HOUSE_RULES = [
    "american,opening=lowest_club_holder,broken_by=discard,hearts_trump=true",
    "american,opening=left_of_dealer,pass_cycle=scatter/left/hold",
    "three-player,removed_cards=none,kitty=first_trick,pass_cycle=any",
    "five-player,removed_cards=none,kitty=first_point,pass_cycle=left2/scatter",
    "six-player+jd,removed_cards=none,kitty=last_trick,teams=opposite",
    "american+jd,moon_needs=JD,hand_floor=0,moon=subtract",
    "american+sun,teams=opposite,team_moon=team",
    "american,exact_totals=13:0/26:0/30:10/39:win/52:26",
    "standard,target=none,hands=none",
    "standard,exposed_ace_doubles=true,moon=multiply,doubling_card=TC",
    "two-player,pass_cycle=scatter,moon=choose,target=40",
    "two-player,moon=safety,target=40,minutes=9",
]
EVERY_RULE = ALL_RULES + HOUSE_RULES


def report(text, keep, screened, **options):
    document = Document("log", text.encode())
    return audit_sources([document], ReadOptions(**options), Batch(keep), screen=screened).as_json()


def assert_same_either_way(text, **options):
    whole = report(text, None, False, **options)
    assert report(text, None, True, **options) == whole
    faulty = [game for game in whole["games"] if game["findings"]]
    assert report(text, 0, True, **options) == whole | {"games": faulty}


def lines_of(events):
    return [json.loads(encode(event)) for event in events]


def as_text(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def with_trick_winners(rules, events):
    rules, logged = he.Rules.parse(rules), []
    state = empty_table(rules)
    for event in events:
        state = evolve(rules, state, event)
        logged.append(event)
        if isinstance(event, he.CardPlayed) and not state.trick:
            logged.append(he.TrickReported(winner=state.turn))
    return logged


def restyled(rules, events, rng):
    """The same game as another logger might keep it."""
    lines = lines_of(with_trick_winners(rules, events) if rng.random() < 0.3 else events)
    left_out = [
        ("card_played", "seat"),
        ("hand_dealt", "hands"),
        ("hand_dealt", "dead"),
        ("score_reported", "points"),
        ("score_reported", "totals"),
        ("end_reported", "winners"),
        ("game_started", "rules"),
    ]
    for kind, name in (each for each in left_out if rng.random() < 0.15):
        gone = {name: None} if rng.random() < 0.3 else {}
        lines = [
            {k: v for k, v in line.items() if k != name} | gone if line["type"] == kind else line
            for line in lines
        ]
    for kind in ("score_reported", "end_reported", "moon_chosen", "time_expired", "cards_passed"):
        if rng.random() < 0.1:
            lines = [line for line in lines if line["type"] != kind]
    if rng.random() < 0.4:
        step = timedelta(seconds=rng.choice([0.5, 3, 7.25]))
        now = datetime(2026, 3, 1, 23, 59, tzinfo=rng.choice([UTC, None]))
        zone = rng.choice(["+00:00", "Z", "-05:30", "123Z"])
        times = ((now + n * step).isoformat(timespec="microseconds") for n in range(len(lines)))
        lines = [a | {"at": b.replace("+00:00", zone)} for a, b in zip(lines, times, strict=True)]
    if rng.random() < 0.15:
        lines = [line | {"ms": n, "tags": ["a", 1.5]} for n, line in enumerate(lines)]
    return lines


ODD_VALUES = [None, 0, 1, 2, 5, 11, 12, -1, 26, True, 1.0, "1", "", "??", "qs", "10c", [], [0], {}]
STRAY_EVENTS = [
    {"type": "card_exposed", "seat": 1, "card": "AH"},
    {"type": "cards_passed", "seat": 1, "to": 1},
    {"type": "trick_reported", "winner": 1},
    {"type": "moon_chosen", "choice": "subtract"},
    {"type": "time_expired"},
    {"type": "rest_claimed", "seat": 0},
    {"type": "end_reported"},
    {"type": "score_reported"},
    {"type": "hand_dealt"},
]


def damaged(lines, rng):
    lines = json.loads(json.dumps(lines))
    others = [n for n, line in enumerate(lines) if n and line["type"] != "card_played"] or [0]
    at = rng.choice(others) if rng.random() < 0.6 else rng.randrange(len(lines))
    line, way = lines[at], rng.randrange(8)
    if way == 0:
        del lines[at : rng.choice([at + 1, None])]
    elif way == 1:
        lines.insert(at + rng.randrange(2), rng.choice([line, *STRAY_EVENTS]))
    elif way == 2:
        lines[at : at + 2] = lines[at : at + 2][::-1]
    elif way == 3:
        line[rng.choice(["Seat", "after_pass", "extra", "at", "dead"])] = rng.choice(ODD_VALUES)
    elif way == 4:
        plays = [line for line in lines if line["type"] == "card_played"][-30:] * 2
        a, b = rng.sample(plays, 2)
        a["card"], b["card"] = b["card"], a["card"]
    else:
        owner, key = line, rng.choice(list(line))
        while isinstance(owner[key], list) and owner[key] and rng.random() < 0.8:
            owner, key = owner[key], rng.randrange(len(owner[key]))
        owner[key] = rng.choice(DECK if owner[key] in DECK and way > 5 else ODD_VALUES)
    return lines
