import random

import pytest
from helpers import FIXTURES, audit_text, codes, games_of, plays_of, simulated

import hearts_events as he
from hearts_events import audit, limits, read
from hearts_events.errors import FormatError
from hearts_events.events import observations as ev
from hearts_events.rules.cards import DECK

FOLDER = FIXTURES / "formats" / "my-program"
LOG, PROFILE = (FOLDER / "game.log").read_text(), (FOLDER / "my-program.toml").read_text()
PLAY_ONLY = '[patterns]\nplay = "Player {seat} plays: {card}"\n'
NAMES = ["Zoë", "Mary Ann", "李", "Bob"]
FULL = """
rules = "standard,target=100"
[patterns]
players = "Table: {names}"
hand_start = "Hand {hand}"
deal = "{seat} holds {cards}"
pass = "{seat} passes {cards} to {to}"
play = ["{seat} plays {card}", "{seat} leads {card}"]
trick_winner = "{seat} wins"
scores = "{seat} scores {points} (total {totals})"
game_end = "{seat} wins the game"
[cards]
suits = "CDSH"
first = 1
"""


def console(events):
    def codes_of(cards):
        return str([DECK.index(card) + 1 for card in cards])

    lines, hand = ["Table: " + ", ".join(NAMES)], 0
    for e in events:
        if isinstance(e, ev.HandDealt):
            lines.append(f"Hand {(hand := hand + 1)}")
            lines += [f"{NAMES[n]} holds {codes_of(cards)}" for n, cards in enumerate(e.hands)]
        elif isinstance(e, ev.CardsPassed):
            lines.append(f"{NAMES[e.seat]} passes {codes_of(e.cards)} to {NAMES[e.to]}.")
        elif isinstance(e, ev.CardPlayed):
            lines.append(f"12:00:01 INFO {NAMES[e.seat]} plays {DECK.index(e.card) + 1}.")
        elif isinstance(e, ev.TrickReported):
            lines[-1] += f" {NAMES[e.winner]} wins"
        elif isinstance(e, ev.ScoreReported):
            rows = zip(NAMES, e.points, e.totals, strict=True)
            lines += [f"{name} scores {points} (total {total})" for name, points, total in rows]
        elif isinstance(e, ev.EndReported):
            lines.append(f"{NAMES[e.winners[0]]} wins the game!")
    return "\n".join(lines) + "\n"


def bare_plays(rules="standard", first=0):
    return [f"Player {p.seat + first} plays: {p.card}" for p in plays_of(simulated(rules, 2, 3))]


def test_the_sample_has_one_revoke(audit_json):
    (game,) = audit_json(FOLDER / "game.log", "--format", FOLDER / "my-program.toml")["games"]
    assert (game["format"], [found["code"] for found in game["findings"]]) == (
        "my-program",
        ["revoke"],
    )


def test_heartsgym_never_awards_a_moon(corpus):
    games = list(read(corpus / "heartsgym" / "console.log"))
    assert [codes(audit(game)) for game in games] == [[]] * 18 + [["wrong-score"]] * 2
    assert not any(game.notes for game in games)


def test_heartsgym_is_detected():
    (game,) = read(FIXTURES / "formats" / "heartsgym" / "console.log")
    assert (game.format, audit(game).verdict) == ("heartsgym", "clean")


def test_whole_games_with_every_kind_of_line():
    games = games_of(console(simulated(seed=1)) + console(simulated(seed=2)), profile=FULL)
    for seed, game in enumerate(games, 1):
        assert [e.type for e in game.events] == [e.type for e in simulated(seed=seed)]
        assert (audit(game).verdict, audit(game).finished, game.notes) == ("clean", True, ())
    assert len(games) == 2


@pytest.mark.parametrize(("rules", "first"), [("standard", 0), ("three-player", 1)])
def test_a_play_pattern_is_enough(rules, first):
    report = audit_text("\n".join(bare_plays(rules, first)), profile=PLAY_ONLY)
    assert (len(report.hands), codes(report)) == (3, [])


@pytest.mark.parametrize("copies", [0, 2])
def test_a_lost_or_doubled_line_spoils_one_hand(copies):
    lines = bare_plays()
    lines[21:22] *= copies
    report = audit_text("\n".join(lines), profile=PLAY_ONLY)
    assert (len(report.hands), [found.hand for found in report.findings]) == (3, [1])


@pytest.mark.parametrize("card", ["1X", ""])
def test_a_bad_card_is_unreadable(card):
    lines = bare_plays()
    lines[9] = lines[9][:-2] + card
    assert codes(audit_text("\n".join(lines), profile=PLAY_ONLY)) == ["unreadable"]


def test_lines_that_match_nothing():
    (game,) = games_of("Shuffling\n\n" + LOG, profile=PROFILE)
    assert game.notes == ("1 line matched nothing (line 1: 'Shuffling')",)
    with pytest.raises(FormatError, match="no line matches"):
        games_of("Shuffling", profile=PROFILE)


def test_an_unstated_target_is_assumed():
    assert games_of(LOG, profile=PROFILE)[0].start.assumed == ("target",)


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        ("[", "not valid TOML"),
        ('play = "{card}"', "go under [patterns]"),
        ('[patterns]\nplay = "{seat} plays"', "needs {card}"),
        ('[patterns]\nplay = "{crad}"', "did you mean card"),
        ('rules = "nonsense"\n' + PLAY_ONLY, "nonsense"),
        (PLAY_ONLY + '[cards]\nsuits = "CCHS"', "twice"),
    ],
)
def test_a_bad_profile_is_refused_in_one_line(cli, saved, profile, cause):
    result = cli("audit", FOLDER / "game.log", "--format", saved(profile, "bad.toml"))
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert cause in result.stderr


def test_a_slow_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "PATTERN_SECONDS", 0.05)
    with pytest.raises(FormatError, match="too long"):
        games_of("a " * 5000, profile='[patterns]\nplay = "' + "{*}a" * 9 + '{card}{hand}"')


@pytest.mark.parametrize("seed", range(40))
def test_damage_raises_only_format_errors(seed):
    chance = random.Random(seed)
    lines = console(simulated(hands=2)).splitlines()[seed % 2 :]
    lines = chance.choices(lines, k=chance.randrange(1, 150))
    lines = [line[: chance.randrange(30)] if chance.random() < 0.1 else line for line in lines]
    try:
        reports = [audit(game) for game in games_of("\n".join(lines), profile=FULL)]
    except FormatError:
        return
    assert reports


def test_a_score_that_is_no_number_is_unreadable_and_an_idle_pattern_is_named():
    profile = PLAY_ONLY + '\nscores = "score of {seat}: {points}"\ngame_end = "Game ovre"'
    log = "\n".join([*bare_plays(), "score of 1: NaN", "Game over"])
    report = audit_text(log, profile=profile)
    assert codes(report) == ["unreadable"]
    assert report.notes[-1] == "no line matched the pattern for scores or game_end"


def test_words_before_a_name_are_no_part_of_it():
    plays = [event for event in simulated(hands=1) if isinstance(event, he.CardPlayed)]
    log = (
        f"T{n // 4} {['Ann', 'Bo', 'Cy', 'Di'][e.seat]} -> {e.card}" for n, e in enumerate(plays)
    )
    report = audit_text("\n".join(log), profile='[patterns]\nplay = "{seat} -> {card}"')
    assert (sorted(report.players), codes(report)) == (["Ann", "Bo", "Cy", "Di"], [])
