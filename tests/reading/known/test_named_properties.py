"""What holds for every format with a reader of its own, on a sound log of each."""

from functools import cache
from itertools import islice
from random import Random

import pytest
import regex
from helpers import games_of
from samples import samples

from hearts_events import FormatError, audit

TRIES = 12
RANK = r"[2-9TJQKA]"
CARD = rf"\b{RANK}(?=[CDHScdhs]\b)"
# Where each format states a card's rank, a seat that wins, and a score.
STATED = {
    "notation": (CARD, None, r"(?<=Score: )\d+|(?<=Totals: )\d+"),
    "trajectories": (r"(?<= )\d+", None, None),
    "serialized": (r"(?<=\d\n)\d+(?=\n)", None, None),
    "playthrough": (
        r"(?<=\d\naction: )\d+|(?<=\naction: )\d\d",
        None,
        r"(?<=Re(?:turn|ward)s\(\) = \[)[1-9]\d*",
    ),
    "state text": (CARD, None, r"(?<=[NESW]: )\d+$"),
    "state json": (CARD, None, r"\d+(?=\.0)"),
    "fit2102": (rf"(?<=\b[CDHS]){RANK}\b", None, r"(?<=^\d{10},\d,)\d+"),
    "trend-micro": (
        # What the bot was offered or asked for is no account of the game.
        rf"(?:candidateCards': \[[^]]*|INFO (?:Pick|Cand|Send).*|Pass Cards:.*)(*SKIP)(*F)|{CARD}",
        r"(?<=roundPlayer': u')[^']+",
        r"(?<=[sS]core'?: ?-?)\d+",
    ),
    "cardstock": (
        r"(?<=^M:)\w+(?=-RANK.*(?:HAND|TRICK))",
        r"(?<=^M:.*TRICK )p\d",
        r"(?<=^s:| SCORE )\d+",
    ),
    "cards-with-cats": (
        CARD,
        r'(?<="winner": ?)\d',
        r'(?<="initialScores": ?\[(?!0, ?0, ?0)[\d, ]*)\b\d+',
    ),
    "gym-hearts": (
        rf"choose card:.*(?:\nMust|\nHearts)(*SKIP)(*F)|{CARD}",
        r"(?<=Winner'?: '?)\w+",
        r"(?<=score': |^(?!Round)\w+: |reward: .*)\b\d+\b",
    ),
    "heartsgym": (
        r"(?<=plays: (?:\x1b\[91m)?)(?:10|[2-9jqka])",
        r"(?<=Over: Player )\d",
        r"(?<=gets )\d+|(?<=Reward: \[)[\d.]+",
    ),
}
# The start of a real log, up to where a hand or a game ends.
REAL = {
    "playthrough": ("openspiel/playthrough.txt", None),
    "state text": ("openspiel/state.txt", None),
    "state json": ("openspiel/state.json", None),
    "serialized": ("openspiel/serialized.txt", None),
    "trajectories": ("openspiel/xinxin-train.txt", 2),
    "fit2102": ("fit2102/clean/a/1571661548.csv", None),
    "trend-micro": ("trend-micro/contest.log", 305),
    "cardstock": ("cardstock/transcript.txt", 835),
    "cards-with-cats": ("cards-with-cats/default-midhand.json", None),
    "gym-hearts": ("gym-hearts/console.txt", 1247),
    "heartsgym": ("heartsgym/console.log", 138),
}
LOGS = [*((name, "made") for name in STATED), *((name, "real") for name in REAL)]


@pytest.fixture(params=LOGS, ids=" ".join)
def log(request):
    name, origin = request.param
    if origin == "made":
        text = samples()[name][0].decode()
    else:
        path, lines = REAL[name]
        with (request.getfixturevalue("corpus") / path).open(encoding="utf-8") as file:
            text = "".join(islice(file, lines))
    assert outcome(text) == ([], False)
    return name, text


@cache
def outcome(text, format=None):
    """The findings' codes, and whether the audit asks. With neither, it exits 0."""
    reports = [audit(game) for game in games_of(text, format=format)]
    asks = any(entry.unread for report in reports for entry in report.unchecked)
    return [found.code for report in reports for found in report.findings], asks


def changes(text, pattern):
    """Copies in which one match gives way to another value that the log has in such a place."""
    rng, found = Random(pattern), list(regex.finditer(pattern, text, regex.MULTILINE))
    values = sorted({match[0] for match in found})
    assert values, pattern
    for match in rng.sample(found, min(TRIES, len(found))):
        other = rng.choice([value for value in values if value != match[0]] or ["5"])
        place = text[max(match.start() - 40, 0) : match.end() + 20]
        yield text[: match.start()] + other + text[match.end() :], f"{other} in {place!r}"


def test_a_changed_card_is_one_finding_or_a_question(log):
    name, text = log
    for damaged, place in changes(text, STATED[name][0]):
        codes, asks = outcome(damaged)
        assert len(codes) == 1 or (asks and not codes), (place, codes)


def test_a_changed_winner_or_score_never_passes(log):
    name, text = log
    for pattern in filter(None, STATED[name][1:]):
        for damaged, place in changes(text, pattern):
            assert outcome(damaged) != ([], False), place


def test_a_log_cut_at_any_line_accuses_nobody(log):
    _, text = log
    lines, (whole, *_) = text.splitlines(keepends=True), games_of(text)
    for end in Random(0).sample(range(1, len(lines)), min(TRIES, len(lines) - 1)):
        try:
            codes, _ = outcome("".join(lines[:end]), whole.format)
        except FormatError:
            continue  # Too little is left to be a game.
        assert codes == [], end


@pytest.mark.parametrize(
    ("name", "before", "inserted"),
    [
        ("gym-hearts", "{'event_name': 'RoundEnd'", "reward: {'Ann': 99}\n"),
        ("trend-micro", "u'cards': [", "u'scoreCards': [u'QS'], "),
    ],
)
def test_the_option_that_a_question_names_settles_it(name, before, inserted):
    sound = samples()[name][0].decode()
    text = sound.replace(before, inserted + before, 1)
    (game,) = games_of(text)
    ((choice,),) = (question.choices for question in game.questions)
    (settled,) = games_of(text, **{choice.option: (choice.value,)})
    assert (settled.questions, audit(settled).verdict) == ((), "clean")
    assert game.id == settled.id == games_of(sound)[0].id
