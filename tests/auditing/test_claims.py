from helpers import audit_text, codes, hidden, places, seeds, simulated, small_game, unchecked
from hypothesis import given, settings
from hypothesis import strategies as st

import hearts_events as he
from hearts_events import limits
from hearts_events.auditing.check.claims import ClaimSearch
from hearts_events.game.legality import legal_cards
from hearts_events.game.reducer import HandState, Trick, play_card
from hearts_events.rules.cards import DECK, cards_in, mask_of

DEAL = "2C 5D 2H / 3C 6D QS / AC AD {} / 4C 4H 2S"


def test_a_sound_claim_takes_the_rest():
    report = audit_text(small_game(DEAL.format("AH"), "A: 2C 3C AC 4C; Claim: C", "moon=none"))
    assert (report.verdict, report.hands[0].computed) == ("clean", [0, 0, 16, 0])


def test_a_false_claim_comes_with_the_line_that_refutes_it():
    report = audit_text(small_game(DEAL.format("3H"), "A: 2C 3C AC 4C; Claim: C"))
    assert places(report) == [("false-claim", 1, 2, 2)]
    assert "C 3♥, D 4♥" in report.findings[0].message


def test_a_claim_is_unchecked_with_hands_hidden_or_past_the_limit(monkeypatch):
    text = small_game(DEAL.format("3H"), "A: 2C 3C AC 4C; Claim: C")
    assert unchecked(audit_text(hidden(text))) == ["claim"]
    monkeypatch.setattr(limits, "CLAIM_POSITIONS", 2)
    assert (codes(audit_text(text)), unchecked(audit_text(text))) == ([], ["claim"])


def test_a_hand_that_stops_with_no_scoring_card_left_is_scored():
    deal = "2C 5D 8D / 3C QS 4S / AC AD 7D / 4C 4H 2S"
    play = "A: 2C 3C AC 4C; C: AD 4H 5D QS"
    stopped = audit_text(small_game(deal, play, "moon=none"))
    assert (stopped.verdict, stopped.hands[0].computed) == ("partial", [0, 0, 14, 0])
    assert audit_text(small_game(deal, f"{play}; Score: 0 0 14 0", "moon=none")).verdict == "clean"


def holds_by_brute_force(rules, state, claimer):
    if not any(state.held):
        return True
    outcomes = (
        (after.trick or after.turn == claimer) and holds_by_brute_force(rules, after, claimer)
        for card in cards_in(legal_cards(rules, state, state.turn))
        for after in [play_card(rules, state, state.turn, card)]
    )
    return (any if state.turn == claimer else all)(outcomes)


@settings(max_examples=15 * settings.default.max_examples)
@given(
    st.sampled_from(["standard", "openspiel", "three-player", "two-player", "black-maria"]),
    st.randoms(use_true_random=True),
)
def test_the_search_agrees_with_brute_force(name, rng):
    rules = he.Rules.parse(name)
    size = rng.randint(1, 7 - rules.players)
    # The claimer gets high cards, so that many claims are sound or nearly so.
    cards = rng.sample(DECK, size * rules.players)
    cards.sort(key=lambda card: rng.gauss(-(DECK.index(card) % 13), 2))
    held = tuple(mask_of(cards[seat * size : (seat + 1) * size]) for seat in range(rules.players))
    leader = rng.choice([0, 0, rng.randrange(rules.players)])
    state = HandState(
        held,
        tuple(map(int.bit_count, held)),
        tricks=(Trick((), 0, leader),),
        turn=leader,
        broken=rng.random() < 0.5,
    )
    for _ in range(rng.choice([0, 0, rng.randrange(rules.players)])):
        card = rng.choice(cards_in(legal_cards(rules, state, state.turn)))
        state = play_card(rules, state, state.turn, card)
    sound = ClaimSearch(rules, 0).refutation(state) is None
    assert sound == holds_by_brute_force(rules, state, 0)


@given(st.sampled_from(["standard", "two-player", "black-maria"]), seeds, st.integers(6, 27))
def test_claims_at_any_point_are_settled_within_the_limit(rules, seed, length):
    events = simulated(rules, seed, 1)[:length]
    report = he.audit([*events, he.RestClaimed(seat=list(he.replay(events))[-1].to_move or 0)])
    assert set(codes(report)) <= {"false-claim"}
    assert "claim" not in unchecked(report)
