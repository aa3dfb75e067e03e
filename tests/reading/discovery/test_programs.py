"""Real programs' logs, the small cases, and what discovery says of its own reading."""

import json
from random import Random

import pytest
from dialects import Dialect, play_hand
from helpers import FIXTURES, IS_LONG_RUN, audit_text, codes, games_of

from hearts_events import FormatError, audit, read

CASES = FIXTURES / "cases" / "logs"
SAMPLE = FIXTURES / "formats" / "my-program" / "game.log"
PROGRAMS = [
    "challenging",
    "chtenb",
    "danielcorin",
    "devking",
    "dpinto9",
    "gym-hearts-pypi",
    "hearts-engine",
    "jakoliver",
    "joeyhinckley",
    "jsilverman092",
    "nathansttt",
    "nwnorris",
    "psousa50",
    "t_games",
]
MORE_PROGRAMS = [
    "006fix",
    "ameyaki",
    "duck57",
    "dylanling",
    "harry-schlechter",
    "henhalpertt",
    "jhk",
    "saint2706",
]
RULES = "american,pass_cycle=hold,target=none"
NAMES = ["Ann", "Bo", "Cy", "Di"]


def hands(count, seed=0):
    rng = Random(seed)
    return [play_hand(rng, number, passing=False) for number in range(count)]


def lines_of(some, names=NAMES):
    return [
        f"{names[s]} plays {card}" for hand in some for trick in hand.tricks for s, card in trick
    ]


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS + MORE_PROGRAMS)
def test_a_real_program(corpus, program):
    (folder,) = corpus.glob(f"*programs/{program}")
    answer = json.loads((folder / "answer.json").read_text())
    points, faults, claimed = [], set(), False
    for game in read(folder / answer["file"], rules=answer["rules"]):
        report = audit(game)
        faults |= {(len(points) + found.hand, found.code) for found in report.findings}
        points += [hand.computed for hand in report.hands]
        claimed |= any(hand.reported for hand in report.hands)
        assert [entry.why for entry in report.unchecked if entry.unread] == []
    # Two of the answers list their players in another order than the logs' scores do.
    seats = (
        [report.players.index(name) for name in answer["players"]]
        if program in ("duck57", "dylanling")
        else range(4)
    )
    assert [row and [row[seat] for seat in seats] for row in points] == answer["points"]
    assert faults == {(fault["hand"], fault["code"]) for fault in answer["faults"]}
    assert claimed == answer["claims_scores"]
    for copy in answer.get("planted", ())[: None if IS_LONG_RUN else 1]:
        reports = [audit(game) for game in read(folder / copy["file"], rules=answer["rules"])]
        is_asked = any(entry.unread for each in reports for entry in each.unchecked)
        assert is_asked or sum(len(each.findings) for each in reports) > len(answer["faults"])


def test_cards_drawn_in_boxes_are_refused(corpus):
    with pytest.raises(FormatError, match=r"found no cards.*drawn over several lines"):
        list(read(corpus / "more-programs" / "alecbenson" / "console.log"))


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize(
    "log", ["trend-micro/contest.log", "heartsgym/console.log", "gym-hearts/console.txt"]
)
def test_a_known_program_with_its_own_reader_switched_off(corpus, log):
    def cards(**options):
        games = read(corpus / log, rules=log.partition("/")[0], **options)
        return [e.card for game in games for e in game.events if e.type == "card_played"]

    assert cards(format="discovered") == cards()


def test_a_crash_at_the_end_is_noted():
    log = "\n".join([*lines_of(hands(1)), "Traceback (most recent call last):", "KeyError: 7"])
    assert "the log ends in a traceback (line 53): 'KeyError: 7'" in audit_text(log).notes


@pytest.mark.parametrize("first_line", [0, 1])
def test_numbered_cards_by_seat_with_the_pass_among_them(first_line):
    rows = (CASES / "numbered-cards.csv").read_text().splitlines()[first_line:]
    rules = "american,pass_cycle=left/right/across,broken_by=point_card,heart_instead_of_queen=true"
    report = audit_text("\n".join(rows), rules=rules)
    assert (report.verdict, report.totals.computed) == ("clean", [103, 35, 48, 100])


def test_nested_names_do_not_collide():
    (game,) = read(CASES / "nested-names.jsonl")
    assert (len(game.players), codes(audit(game))) == (4, [])


@pytest.mark.parametrize("seed", range(6))
def test_the_printed_profile_gives_the_same_games(cli, saved, seed):
    dialect = Dialect(seed)
    log = saved(dialect.write(dialect.hands(3, with_fault=True)))
    profile = log.with_name("found.toml")
    assert cli("profile", log, "--rules", dialect.rules, "--out", profile).exit_code == 0
    found, pinned = (read(log, rules=dialect.rules, format=f) for f in ("discovered", profile))
    assert [game.events for game in found] == [game.events for game in pinned]


def test_the_report_says_how_each_file_was_read(audit_json):
    (reading,) = audit_json(SAMPLE)["readings"]
    assert (reading["format"], reading["encoding"]) == ("discovered", "utf-8")
    assert "'Bob plays 2C' (line 8)" in reading["chosen"][0]
    unused = {(each["example"], each["line"], each["count"]) for each in reading["unused"]}
    assert ("Welcome to Hearts!", 1, 1) in unused


def test_a_refusal_says_what_was_seen(cli, saved):
    lines = lines_of(hands(10))
    Random(0).shuffle(lines)
    result = cli("audit", saved("\n".join(lines)))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "found 520 cards, but no order of play" in result.stderr


def test_scores_that_could_not_be_read_are_unchecked():
    lines = []
    for hand in hands(4):
        lines += [*lines_of([hand]), *(f"Score of {name}: 0" for name in NAMES)]
    report = audit_text("\n".join(lines), rules=RULES)
    assert (report.verdict, [each.what for each in report.unchecked]) == ("partial", ["score"])


def test_hands_that_may_be_many_games_are_not_played_past_the_end():
    report = audit_text("\n".join(lines_of(hands(30))), rules="american,pass_cycle=hold")
    assert (codes(report), [each.what for each in report.unchecked]) == ([], ["end"])


def test_a_rare_wording_far_past_the_sample_is_still_a_play():
    lines = lines_of(hands(60))
    lines[-100] += ", and sighs"
    assert audit_text("\n".join(lines), rules=RULES).verdict == "clean"


def test_other_players_far_past_the_sample_are_another_game():
    lines = lines_of(hands(40)) + lines_of(hands(3, seed=1), ["Eve", "Finn", "Gus", "Hal"])
    reports = [audit(game) for game in games_of("\n".join(lines), rules=RULES)]
    assert [(len(r.hands), r.verdict) for r in reports] == [(40, "clean"), (3, "clean")]


@pytest.mark.parametrize(("copies", "code"), [(0, "out-of-turn"), (2, "duplicate-card")])
def test_a_lost_or_doubled_line_is_not_explained_away(copies, code):
    lines = lines_of(hands(4))
    lines[70:71] *= copies
    report = audit_text("\n".join(lines), rules=RULES)
    assert [(found.hand, found.code) for found in report.findings] == [(2, code)]


def test_a_listing_of_the_deck_is_no_hand():
    deck = (f"deck.add('{rank}{suit}')" for suit in "CDHS" for rank in "23456789TJQKA")
    with pytest.raises(FormatError, match="found 52 cards, but no order of play"):
        games_of("\n".join(deck), rules=RULES)


def test_a_profile_takes_names_with_brackets():
    log = "\n".join(lines_of(hands(1), [f"bot({n})" for n in range(4)]))
    report = audit_text(log, profile='[patterns]\nplay = "{seat} plays {card}"', rules=RULES)
    assert (sorted(report.players), report.verdict) == ([f"bot({n})" for n in range(4)], "clean")


def test_a_profile_takes_a_winner_who_is_named_before_the_cards():
    (hand,) = hands(1)
    tricks = zip(hand.winners, hand.tricks, strict=True)
    log = "\n".join(f"Player {w} won the trick {' '.join(c for _, c in t)}" for w, t in tricks)
    profile = '[patterns]\ntrick_winner = "Player {seat} won"\nplay = "the trick {cards}"'
    report = audit_text(log, profile=profile, rules=RULES)
    assert (report.verdict, report.hands[0].computed) == ("clean", hand.points)


def test_a_profile_that_gives_nonsense_accuses_nobody_until_it_is_confirmed():
    tricks = (sorted(trick) for hand in hands(6) for trick in hand.tricks)
    log = "\n".join(f"{NAMES[seat]} plays {card}" for t in tricks for seat, card in t)
    options = {"profile": '[patterns]\nplay = "{seat} plays {card}"', "rules": RULES}
    report = audit_text(log, **options)
    (question,) = (entry for entry in report.unchecked if entry.unread)
    assert (codes(report), "make no sense" in question.why) == ([], True)
    assert "out-of-turn" in codes(audit_text(log, reading=1, **options))
