"""A guess never becomes a verdict: what a log states is checked, or asked about."""

import json
import re
from itertools import count
from random import Random

import dialects
import pytest
from dialects import RANKS, SUITS, Dialect, play_hand
from helpers import FIXTURES, codes, games_of, seeds
from hypothesis import Phase, assume, example, given, settings
from hypothesis import strategies as st

from hearts_events import FormatError, audit, read

CASES = FIXTURES / "cases" / "verdicts"
HOLD = "american,pass_cycle=hold"
NAMES = ["Ann", "Bo", "Cy", "Di"]
# A smaller seed is no simpler a log, so failures are not shrunk.
fewer = settings(max_examples=settings().max_examples // 4, phases=[Phase.generate])


def reports_of(text, rules, **options):
    return [audit(game) for game in games_of(text, rules=rules, **options)]


def questions_in(reports):
    return [entry for report in reports for entry in report.unchecked if entry.unread]


def status(text, rules, **options):
    """The exit status of `audit`."""
    try:
        reports = reports_of(text, rules, **options)
    except FormatError:
        return 2
    return 1 if any(report.findings for report in reports) else 2 if questions_in(reports) else 0


def case(name, rules="american"):
    return [audit(game) for game in read(CASES / name, rules=rules)]


def test_a_winner_who_is_right_half_the_time_is_a_winner_with_faults():
    (report,) = case("half-the-winners-wrong.log", HOLD)
    assert codes(report) == ["wrong-trick-winner"] * 26


def test_points_beside_each_play_are_read():
    (report,) = case("wrong-points-column.csv", HOLD)
    assert [(found.hand, found.code) for found in report.findings] == [(2, "wrong-score")]


def test_a_field_has_one_role():
    (report,) = case("leader-as-winner.json", f"{HOLD},target=none")
    assert [(f.code, f.hand, f.trick) for f in report.findings] == [("revoke", 1, 9)]


def test_scores_keyed_by_player_are_read_in_any_order():
    log = json.loads((CASES / "leader-as-winner.json").read_text(encoding="utf-8"))
    for deal in log["match"]["deals"]:
        deal["result"] = dict(reversed(deal["result"].items()))
    (report,) = reports_of(json.dumps(log), f"{HOLD},target=none")
    assert (codes(report), report.totals.reported) == (["revoke"], [94, 109, 34, 127])


@pytest.mark.parametrize("name", ["table-with-footer.csv", "table-cut-in-last-row.csv"])
def test_an_odd_last_row_invents_nothing(name):
    (report,) = case(name)
    assert (codes(report), questions_in([report])) == ([], [])


@pytest.mark.parametrize("marks", ["New game|wins the game", "New game", "wins the game", "^$"])
def test_a_second_game_that_has_just_begun(marks):
    lines = (CASES / "second-game-just-begun.log").read_text().splitlines()
    text = "\n".join(line for line in lines if not re.search(marks, line))
    reports = reports_of(text, "american,target=50")
    assert [(len(report.hands), codes(report)) for report in reports] == [(2, []), (1, [])]


def test_a_rank_written_as_two_is_a_two(audit_json):
    found = audit_json(CASES / "numbered-ranks.log", "--rules", HOLD)
    findings = found["games"][0]["findings"]
    assert [f["trick"] for f in findings if f["code"] == "wrong-trick-winner"] == [1, 2, 11]
    assert {f["code"] for f in findings} == {"wrong-trick-winner", "wrong-score"}
    assert [each["code"] for each in found["diagnoses"]] == ["aces-low"]


def test_seats_and_cards_in_pairs():
    (report,) = case("seat-card-pairs.log")
    assert [(f.code, f.hand, f.trick) for f in report.findings] == [("revoke", 1, 4)]
    assert (report.totals.computed, questions_in([report])) == ([101, 42, 81, 62], [])


def console(hands, after_a_trick=lambda hand, n: [], after_a_hand=lambda hand: [], names=NAMES):
    lines = []
    for hand in hands:
        for number, trick in enumerate(hand.tricks):
            lines += [f"{names[seat]} plays {card}" for seat, card in trick]
            lines += after_a_trick(hand, number)
        lines += after_a_hand(hand)
    return "\n".join(lines)


def some_hands(count, seed=0):
    rng = Random(seed)
    return [play_hand(rng, number, passing=False) for number in range(count)]


def answered(question, label):
    (choice,) = (each for each in question.choices if label in each.label)
    if choice.option == "column":
        return {"columns": (tuple(choice.value.split("=", 1)),)}
    return (
        {"ignore": (choice.value,)} if choice.option == "ignore" else {"reading": int(choice.value)}
    )


def test_winners_who_are_all_wrong_are_asked_about_and_each_answer_settles_it():
    log = console(some_hands(2), lambda hand, n: [f"{NAMES[(hand.winners[n] + 2) % 4]} scoops"])
    (question,) = questions_in(reports_of(log, HOLD))
    assert (question.line, question.what) == (5, "play")
    assert status(log, HOLD, **answered(question, "nothing")) == 0
    (report,) = reports_of(log, HOLD, **answered(question, "winner"))
    assert codes(report) == ["wrong-trick-winner"] * 26


def test_scores_that_are_all_wrong_are_asked_about_and_each_answer_settles_it():
    log = console(
        some_hands(3),
        after_a_hand=lambda h: [
            f"{n} has {30 + s * (s + 4 + h.points[0])}" for s, n in enumerate(NAMES)
        ],
    )
    (question,) = questions_in(reports_of(log, HOLD))
    assert (question.line, question.what) == (53, "score")
    assert status(log, HOLD, **answered(question, "nothing")) == 0
    (report,) = reports_of(log, HOLD, **answered(question, "points"))
    assert codes(report) == ["wrong-score"] * 3


def test_what_a_profile_leaves_out_is_still_held_to_the_cards():
    hands, profile = some_hands(2), '[patterns]\nplay = "{seat} plays {card}"'

    def log():
        return console(hands, lambda hand, n: [f"{NAMES[hand.winners[n]]} scoops"])

    assert status(log(), HOLD, profile=profile) == 0
    hands[1].winners[4] = (hands[1].winners[4] + 1) % 4
    assert [each.line for each in questions_in(reports_of(log(), HOLD, profile=profile))] == [90]


def test_a_claim_that_first_comes_past_the_sample_is_accounted_for():
    hands = some_hands(60)
    late = console(hands[58:], after_a_hand=lambda hand: ["Tally: 9 9 30 1"])
    assert status(console(hands[:58]) + "\n" + late, f"{HOLD},target=none") == 2


def test_a_trick_that_is_told_twice_in_two_ways_is_asked_about():
    log = console(some_hands(3), lambda hand, n: ["Pile " + " ".join(c for _, c in hand.tricks[n])])
    lines = log.split("\n")
    lines[14] = lines[14][:-2] + lines[60][-2:]
    assert (status(log, HOLD), status("\n".join(lines), HOLD) != 0) == (0, True)


def test_suits_that_nothing_tells_apart_are_asked_about(cli, saved):
    hands = some_hands(6)
    numbers = {
        rank + suit: 13 * s + r for s, suit in enumerate(SUITS) for r, rank in enumerate(RANKS)
    }
    log = re.sub(r"\b\w[CDHS]\b", lambda card: str(numbers[card[0]]), console(hands))
    (question,) = questions_in(reports_of(log, HOLD))
    (report,) = reports_of(log, HOLD, **answered(question, "clubs, diamonds, hearts and spades"))
    assert [hand.computed for hand in report.hands] == [hand.points for hand in hands]
    assert questions_in([report]) == []
    assert cli("import", saved(log), "--rules", HOLD).exit_code == 2


def match_log(names, seed, wrong=0):
    hands = some_hands(3, seed)
    totals = [sum(points) for points in zip(*(hand.points for hand in hands), strict=True)]
    winner = names[totals.index(min(totals))]
    totals[1] += wrong
    row = " ".join(map(str, totals))
    plays = console(hands, names=names)
    return f"Players: {', '.join(names)}\n{plays}\nTotals: {row}\nWinner: {winner}\n"


def test_a_saved_profile_reads_players_totals_and_winners_of_other_bots(cli, saved):
    rules, bots = f"{HOLD},target=none", ["rex", "ada", "kit", "bob"]
    log = saved(match_log(bots, 1) + match_log(bots[::-1], 2) + match_log(bots, 3))
    profile = cli("profile", log, "--rules", rules).stdout
    others = ["zed", "max 2", "eve", "ivy"]
    (report,) = reports_of(match_log(others, 4), rules, profile=profile)
    assert (report.players, report.verdict, report.finished) == (others, "clean", True)
    assert status(match_log(others, 4, wrong=3), rules, profile=profile) == 1


def test_a_card_miskeyed_as_the_opening_lead_begins_no_hand():
    lines = console(some_hands(3)).split("\n")
    for line in (48, 51):
        damaged = [*lines[:line], lines[line][:-2] + "2C", *lines[line + 1 :]]
        (report,) = reports_of("\n".join(damaged), HOLD)
        assert (len(report.hands), codes(report)) == (3, ["duplicate-card"])


def _change_a_card(dialect, hands, rng):
    trick, turn = rng.choice(rng.choice(hands).tricks), rng.randrange(4)
    others = [
        rank + suit for rank in RANKS for suit in SUITS if rank + suit not in dict(trick).values()
    ]
    trick[turn] = (trick[turn][0], rng.choice(others))


def _change_winners(dialect, hands, rng, share):
    tricks = [(hand, number) for hand in hands for number in range(13)]
    for hand, number in rng.sample(tricks, max(1, round(share * len(tricks)))):
        hand.winners[number] = (hand.winners[number] + rng.randrange(1, 4)) % 4


def _change_scores(dialect, hands, rng, share):
    cells = [(hand, seat) for hand in hands for seat in range(4)]
    for hand, seat in rng.sample(cells, max(1, round(share * len(cells)))):
        hand.reported[seat] += rng.choice([1, 2, 5, 13])


shares = st.sampled_from([0, 0.25, 0.5, 0.75, 1])


@pytest.mark.slow
@fewer
@given(seeds, shares, shares, st.sampled_from(["winners", "scores", "both"]))
@example(38821, 0.75, 1, "scores")  # A table's unnamed columns, filled in each hand's last row.
def test_no_damage_to_winners_or_scores_passes_however_much_there_is(seed, few, many, kind):
    dialect, rng = Dialect(seed), Random(seed)
    hands = dialect.hands(4, with_fault=False)
    changes = [_change_winners] if dialect.winners and kind != "scores" else []
    changes += [_change_scores] if dialect.scores != "none" and kind != "winners" else []
    assume(changes)
    for change, share in zip(changes, (few, many), strict=False):
        change(dialect, hands, rng, share)
    assert status(dialect.write(hands), dialect.rules) != 0, dialect


@pytest.mark.slow
@fewer
@given(seeds)
def test_one_changed_card_is_one_finding(seed):
    dialect = Dialect(seed)
    # In these, the card that is played is not stated, or may be one that was refused.
    assume(dialect.layout not in ("hands", "you"))
    hands = dialect.hands(5, with_fault=False)
    _change_a_card(dialect, hands, Random(seed))
    reports = reports_of(dialect.write(hands), dialect.rules)
    found = [code for report in reports for code in codes(report)]
    assert found in (["duplicate-card"], ["card-not-held"], ["out-of-turn"]) or (
        not found and questions_in(reports)
    ), dialect


def assert_accuses_nobody_when_cut(text, rules, rng, faults=()):
    lines = text.splitlines(keepends=True)
    cut = rng.randrange(1, len(lines) + 1)
    try:
        reports = reports_of("".join(lines[:cut]), rules)
    except FormatError:
        return
    assert {code for report in reports for code in codes(report)} <= set(faults), cut


@pytest.mark.slow
@fewer
@given(seeds)
def test_a_legal_log_that_is_cut_accuses_nobody(seed):
    dialect = Dialect(seed)
    text = dialect.write(dialect.hands(3, with_fault=False))
    assert_accuses_nobody_when_cut(text, dialect.rules, Random(seed))


def real_logs(corpus):
    for path in sorted(corpus.glob("*programs/*/answer.json")):
        if path.parent.name != "alecbenson":
            answer = json.loads(path.read_text())
            yield (path.parent / answer["file"]).read_text(encoding="utf-8"), answer


@pytest.mark.slow
@pytest.mark.parametrize(("program", "lines"), [("challenging", 990), ("jsilverman092", 420)])
def test_real_logs_that_are_cut_in_a_pass(corpus, program, lines):
    answer = json.loads((corpus / "programs" / program / "answer.json").read_text())
    whole = (corpus / "programs" / program / answer["file"]).read_text().splitlines()
    assert status("\n".join(whole[:lines]), answer["rules"]) == 0


def played(hands, card=str):
    return "".join(
        f"{NAMES[seat]} plays {card(each)}\n" for h in hands for t in h.tricks for seat, each in t
    )


def test_a_table_of_scores_after_the_game_is_checked_and_does_not_end_it():
    hands = [play_hand(Random(seed), seed, False) for seed in range(4)]
    rows = [[number, *hand.points] for number, hand in enumerate(hands, 1)]
    totals = ["Sum", *map(sum, zip(*(hand.points for hand in hands), strict=True))]

    def log():
        table = [["Hand", *NAMES], *rows, totals]
        return played(hands) + "".join(f"| {' | '.join(map(str, row))} |\n" for row in table)

    assert status(log(), f"{HOLD},target=500") == 0
    rows[2][4] += 1
    assert status(log(), f"{HOLD},target=500") != 0


def test_a_list_of_scores_in_a_record_that_is_not_marked_as_another_kind():
    records = []
    for hand in (hands := [play_hand(Random(seed), seed, False) for seed in range(3)]):
        records += [{"p": seat, "a": card} for trick in hand.tricks for seat, card in trick]
        records.append({"r": hand.points})
    (report,) = reports_of("\n".join(map(json.dumps, records)), HOLD)
    assert [each.reported for each in report.hands] == [hand.points for hand in hands]


@pytest.mark.parametrize(("seed", "wrong"), [(0, [5]), (54, [7, 10])])
def test_leads_out_of_turn_in_a_table_by_seat_accuse_nobody_of_revoking(monkeypatch, seed, wrong):
    true_winner, numbers = dialects._winner, count(1)

    def wrong_at_times(trick, trumps=None):
        return (true_winner(trick, trumps) + (next(numbers) in wrong)) % 4

    monkeypatch.setattr(dialects, "_winner", wrong_at_times)
    tricks = play_hand(Random(seed), 0, False).tricks
    cards = ([card for _, card in sorted(trick)] for trick in tricks)
    table = "\n".join(map(",".join, [NAMES, *cards]))
    (report,) = reports_of(table, HOLD)
    leads = " and ".join(f"trick {n + 1}" for n in wrong)
    assert report.findings == [] and f"led {leads} out of turn" in questions_in([report])[0].why
    assert "revoke" in codes(reports_of(table, HOLD, reading=1)[0])


def test_cards_that_are_named_in_one_word():
    ranks = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()  # noqa: SIM905
    suits = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
    hands = [play_hand(Random(1), 0, False)]
    text = played(hands, lambda card: f"{ranks[RANKS.index(card[0])]}Of{suits[card[1]]}")
    (report,) = reports_of(text, HOLD)
    assert (report.findings, sorted(report.totals.computed)) == ([], sorted(hands[0].points))


def test_a_miskeyed_card_in_a_reprinted_hand_begins_no_game():
    dialect = next(each for each in map(Dialect, count()) if each.layout == "hands")
    lines = dialect.write(hands := dialect.hands(4, with_fault=False)).splitlines()
    early, late = (dialect._card(hands[0].tricks[n][0][1]) for n in (0, 12))
    at = [n for n, line in enumerate(lines) if late in line][5]
    lines[at] = lines[at].replace(late, early)
    (report,) = reports_of("\n".join(lines), dialect.rules)
    assert [(found.code, found.line) for found in report.findings] == [("unreadable", at + 1)]


@pytest.mark.slow
def test_real_logs_that_are_cut_or_miskeyed(corpus):
    rank = re.compile(r'(?<![\d.])[3-9](?=[CDHScdhs]\b|[♣♦♥♠♢♡]| of )|(?<="rank":)[3-9]')
    rounds = settings().max_examples // 200  # A quick run takes every sixth log, once.
    for seed in range(1 + rounds):
        for text, answer in list(real_logs(corpus))[:: 1 if rounds else 6]:
            rng, faults = Random(seed), [fault["code"] for fault in answer["faults"]]
            assert_accuses_nobody_when_cut(text, answer["rules"], rng, faults)
            for found in rng.sample(ranks := list(rank.finditer(text)), min(1, len(ranks))):
                other = "3" if found[0] != "3" else "4"
                miskeyed = text[: found.start()] + other + text[found.end() :]
                found = [
                    code for each in reports_of(miskeyed, answer["rules"]) for code in codes(each)
                ]
                assert len(set(found) - set(faults)) <= 1, answer["repo"]
