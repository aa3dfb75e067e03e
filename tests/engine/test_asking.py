"""Advice on a position from memory, and the `advise` command."""

import json
import shlex
from dataclasses import replace
from random import Random

import pytest
from helpers import simulated, small_game

import hearts_events as he
from hearts_events.engine.review.clashes import clashes
from hearts_events.engine.review.memory import Memory, read_memory
from hearts_events.engine.review.pasts import positions_for
from hearts_events.game.legality import legal_cards
from hearts_events.game.passing import direction_name
from hearts_events.game.reducer import empty_table, evolve
from hearts_events.kernel.deals import sample
from hearts_events.rules.cards import BIT, SUIT_OF, cards_in, mask_of, union
from hearts_events.rules.presets import PRESETS

FULL = "2C 5C 9C 3D 8D KD 4S QS AS 2H 7H JH AH"
HOUSE = ["standard+jd+spot", "standard,teams=opposite", "standard,opening=any_club"]
HOUSE += ["three-player,removed_cards=none,kitty=first_point", "standard,broken_by=discard"]


@pytest.fixture
def ask(cli):
    def run(line):
        result = cli("advise", *shlex.split(line), "--effort", "quick", "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


def points_in(rules, cards):
    return sum(points for card, points in rules.card_points if BIT[card] & cards)


def true_memories(name, seed):
    """All that the player to move knew before each card of a real hand, and their legal cards."""
    rules, passes = he.Rules.parse(name), []
    state, seats = empty_table(rules), rules.players
    for event in simulated(name, seed, 1):
        if isinstance(event, he.CardsPassed):
            passes.append(event)
        if isinstance(event, he.CardPlayed):
            voids, taken = [0] * seats, [0] * seats
            for trick in state.tricks:
                taken[(trick.winner - event.seat) % seats] += points_in(rules, trick.cards)
                led = SUIT_OF[trick.plays[0][1]]
                for seat, card in trick.plays:
                    if seat != event.seat and not BIT[card] & led:
                        voids[(seat - event.seat) % seats] |= led
            own = [each for each in passes if each.seat == event.seat]
            memory = Memory(
                rules=rules,
                holding=cards_in(state.held[event.seat]),
                trick=tuple(card for _, card in state.trick),
                gone=cards_in(union(trick.cards for trick in state.tricks)),
                voids=tuple(voids),
                passed=own[0].cards if len(own) == 1 else (),
                to=direction_name(own[0].to - event.seat, seats) if len(own) == 1 else None,
                taken=tuple(taken),
            )
            yield memory, legal_cards(rules, state, event.seat)
        state = evolve(rules, state, event)


def assert_fits(memory, position):
    rules, tricks = memory.rules, position.table.tricks
    gone = union(trick.cards for trick in tricks)
    assert [trick.cards.bit_count() for trick in tricks] == [rules.players] * memory.finished
    assert not mask_of(memory.gone) & ~gone
    assert not tricks or tricks[-1].winner == memory.leader
    if memory.taken:
        hauls = [union(t.cards for t in tricks if t.winner == s) for s in range(rules.players)]
        assert tuple(points_in(rules, cards) for cards in hauls) == memory.taken
    *dealt, dead = sample(position.dealer, 0, 1)[0].tolist()
    hands = [known | drawn for known, drawn in zip(position.table.held, dealt, strict=True)]
    assert sum([*hands, dead, gone, mask_of(memory.trick)]) == rules.table.deck
    assert not any(hand & void for hand, void in zip(hands, memory.voids, strict=True))
    holders = [s for s, hand in enumerate(hands) if hand & mask_of(memory.passed)]
    assert not memory.to or {direction_name(s, rules.players) for s in holders} <= {memory.to}


@pytest.mark.parametrize("name", [*PRESETS, *HOUSE])
def test_a_real_position_is_accepted_however_much_is_forgotten(name, monkeypatch):
    monkeypatch.setattr("hearts_events.engine.review.histories._TRIES", 2)  # For speed.
    luck = Random(name)
    for whole, legal in luck.sample(list(true_memories(name, 3)), 4):
        assert positions_for(whole, 0)[0].choices == legal
        hazy = replace(
            whole,
            gone=tuple(card for card in whole.gone if luck.random() < 0.3),
            taken=luck.choice([whole.taken, None]),
        )
        for position in positions_for(hazy, 0):
            assert_fits(hazy, position)


@pytest.mark.parametrize("name", [*PRESETS, *HOUSE])
def test_no_position_of_a_real_hand_clashes(name):
    for seed in range(3):
        assert [clash for whole, _ in true_memories(name, seed) for clash in clashes(whole)] == []


def test_the_first_trick_is_guessed_to_be_clubs_with_no_points():
    memory = read_memory(he.Rules(), "5C 9C 3D 8D KD 4S KS AS 2H 7H JH AH")
    for position in positions_for(memory, 0):
        assert {card[1] for card in cards_in(position.table.tricks[0].cards)} == {"C"}
        assert cards_in(position.choices) == memory.holding[:8]


@pytest.mark.parametrize(
    ("rules", "holding"),
    [
        ("standard", "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"),  # It was dealt only points.
        ("standard,opening=left_of_dealer", FULL.replace("QS ", "")),  # She was a lone spade.
    ],
)
def test_points_may_be_gone_from_the_first_trick_where_they_can_be_forced(rules, holding):
    memory = read_memory(he.Rules.parse(rules), holding, gone="QS", taken="13,0,0,0")
    assert_fits(memory, positions_for(memory, 0)[0])


AFTER_TWO = "5C 9C 3D 8D KD 4D 5D 2H 7H JH AH"


@pytest.mark.parametrize(
    ("spades", "passed", "trick", "taken", "fits"),
    [
        ("2S 3S 4S QS", "QS", "6D 7D 9D", "0,13,0,0", True),  # The queen won her own trick.
        ("2S 3S 4S QS", "QS", "", "13,0,0,0", False),
        ("2S 3S KS QS", "QS", "", "13,0,0,0", True),  # The asker had the king.
        ("2S 3S KS QS", "KS", "", "13,0,0,0", False),
        ("2S 3S 4S AS", "AS", "", "0,0,0,0", False),  # The ace would be on lead.
    ],
)
def test_the_points_and_the_lead_must_fit_the_ranks(spades, passed, trick, taken, fits):
    """The asker passed A♣ to the left too, so that player followed every club lead."""
    told = {"gone": f"2C 3C 4C 6C {spades}", "passed": f"AC {passed}"}
    memory = read_memory(he.Rules(), AFTER_TWO, to="left", trick=trick, taken=taken, **told)
    if fits:
        assert_fits(memory, positions_for(memory, 0)[0])
    else:
        with pytest.raises(he.RefusedError, match="no way of playing the first 2 tricks"):
            positions_for(memory, 0)


def test_it_says_so_if_it_gives_up_checking_the_earlier_tricks(ask, monkeypatch):
    line = "--holding 'AS 3S 4D' --trick '5S QS 9S' --taken 0,5,2,2"
    monkeypatch.setattr("hearts_events.engine.review.histories._TRIES", 0)
    assert any("too many ways to check" in said for said in ask(line)["assumed"])


def test_the_totals_give_a_chance_of_winning(cli, ask):
    """If the player on the right takes the queen, the game ends with the asker ahead."""
    line = "--holding 'AS 3S' --trick '5S 9S QS' --taken 0,5,5,3"
    assert "Win game" not in cli("advise", *shlex.split(line)).stdout
    line += " --totals 50,55,70,90"
    duck, ace = ask(line)["options"]
    assert duck["win"] == 1 > 0.6 > ace["win"]
    assert "100.0%" in cli("advise", *shlex.split(line)).stdout


def test_the_last_to_play_ducks_the_queen(ask):
    answer = ask("--holding 'A♠, three of spades, 4d' --trick '5S QS 9S' --taken 0,5,3,1")
    duck, ace = answer["options"]
    assert (answer["advice"], answer["trick"], duck["cards"]) == (1, 11, ["3S"])
    assert duck["reason"].startswith("3♠ ducks under Q♠.")
    assert ace["reason"].startswith("A♠ wins the trick, with 13 points in it.")
    assert ace["points"] > duck["points"] + 10
    assert duck["moon"] == ace["moon"] == 0


def test_a_moon_that_cannot_be_stopped(ask):
    ace, king = ask("--holding 'AH KH' --taken 24,0,0,0")["options"]
    assert (ace["moon"], ace["points"], king["moon"]) == (1, -26, 1)
    assert "comes to the same as" in king["reason"]


def test_it_says_what_it_assumed_and_the_seed_decides_the_rest(ask):
    line = "--holding 'KS 3S 4D 9D 5H 6H 8C' --trick 5S --void 'left=clubs, across=♦'"
    answer = ask(line)
    assert "Q♠ is taken to be still unplayed." in answer["assumed"]
    assert "Of the 24 cards in earlier tricks, 23 had to be made up." in answer["assumed"][0]
    assert answer == ask(line) != ask(f"{line} --seed 1")
    assert not any("Q♠" in said for said in ask(f"{line} --gone QS")["assumed"])


def test_a_full_hand_and_a_direction_ask_for_the_pass(ask):
    answer = ask(f"--holding '{FULL}' --to left")
    assert answer["kind"] == "pass"
    assert all(len(set(each["cards"]) & set(FULL.split())) == 3 for each in answer["options"])
    (opening,) = ask(f"--holding '{FULL}' --to left --passed 'KS KH QH'")["options"]
    assert opening["cards"] == ["2C"]


@pytest.mark.parametrize(
    ("line", "clash"),
    [
        (
            "--holding 'QS 3D' --gone QS",
            "Q♠ is both in your hand and among the cards that are gone",
        ),
        ("--holding 'QS qs'", "Q♠ is in your hand twice"),
        ("--holding 'QS 1X'", "'1X' is not a card"),
        ("--holding ''", "name the cards that you hold"),
        (f"--holding '{FULL} KS'", "you hold 14 cards, but a hand has only 13"),
        (f"--holding '{FULL}' --gone KS", "so 0 went in earlier tricks, but you name 1"),
        (f"--holding '{FULL}' --trick 3C", "the first trick opens with 2♣, not 3♣"),
        (f"--holding '{FULL[3:]} KS'", "you do not hold 2♣"),
        (f"--holding '{FULL[3:]}' --trick 3H --taken 0,0,0,0", "nothing that is gone has broken"),
        (f"--holding '{FULL[3:]}' --taken 0,1,0,0", "no cards that could have gone in 1 trick"),
        (f"--holding '{FULL[3:]}' --gone 3H", "3♥ cannot have gone in 1 trick"),
        (f"--holding '{FULL[3:]}' --gone '3C 4C' --passed '3C 4C' --to left", "played them all"),
        (f"--holding '{FULL[3:]}' --gone '2D 4D 5D'", "failed to follow a suit"),
        (f"--holding '{FULL[6:]}' --gone '2D 4D 5D 6D 2S 3S 5S'", "cannot make 2 tricks"),
        ("--holding '2C 3D'", "2♣ opens the hand, so it cannot be in your hand at trick 12"),
        ("--holding 3D --trick '4D 5D 6D 7D'", "at most 3 can come before yours"),
        ("--holding 3D --trick 4D --void right=D", "no diamonds, but played 4♦ to this trick"),
        ("--holding 3D --void left=CDSH", "the player on your left must have 1 card"),
        ("--holding 3D --void behind=C", "unknown player 'behind'"),
        ("--holding 3D --void left=X", "'X' is not a suit"),
        ("--holding 3D --trick 4D --passed 4D --to left", "it comes from the player on your right"),
        ("--holding 3D --passed '4D 5D 6D 7D' --to left", "a pass is 3 cards, but you name 4"),
        ("--holding 3D --to up", "these rules have no pass 'up'"),
        ("--holding 'QS 3D' --taken 0,14,0,0", "worth at most 13"),
        ("--holding 3D --gone QS --taken 1,0,0,0", "worth at least 13"),
        ("--holding 3D --gone QS --taken 8,8,8,0", "give the points taken, 8, 8, 8, 0"),
        ("--holding 3D --taken 0,0,0,0", "leaves 26 in the cards that you cannot see"),
        ("--holding 3D --taken 1,2", "give 4 numbers"),
        ("--holding 3D --rules standard,removed_cards=3D", "take it out of the deck"),
        ("game.hearts --holding 3D", "not both"),
        ("", "name a game or a log"),
    ],
)
def test_an_impossible_position_names_the_clash(cli, line, clash):
    result = cli("advise", *shlex.split(line))
    assert (result.exit_code, result.stdout) == (2, "")
    assert clash in result.stderr


def test_the_seat_to_move_in_a_log_is_advised(cli, saved):
    deal = "2C 5D 2H / 3C 6D QS / AC 7D 3H / 4C 4H 2S"
    log = saved(small_game(deal, "A: 2C 3C AC 4C; C: 7D"), "game.hearts")
    answer = json.loads(cli("advise", log, "--json").stdout)
    assert (answer["player"], answer["trick"]) == ("D", 2)
    assert sorted(each["cards"] for each in answer["options"]) == [["2S"], ["4H"]]
    assert "4♥ loses the trick and gets rid of your last heart." in cli("advise", log).stdout
