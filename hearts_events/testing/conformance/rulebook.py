"""The rules that an answer can break, each with a code. Where the audit has one, it is the same."""

from hearts_events.rules.cards import pretty
from hearts_events.rules.model import Rules
from hearts_events.rules.words import option_in_words
from hearts_events.wording import sentence

# In a statement, {option} stands for that option of the rules, in words.
STATEMENTS = {
    "bad-answer": "An answer has the form that its question asks for",
    # Cards that are wrongly allowed
    "card-not-held": "A player may play only the cards that it still holds",
    "wrong-opening": "{opening}",
    "revoke": "A player who holds the suit led must follow it",
    "points-on-first-trick": "A point card falls on the first trick only if there is no choice",
    "early-point-lead": "Unless the leader has no choice, {hearts_lead}, and {queen_lead}",
    # Cards that are wrongly refused
    "follow-refused": "A player may follow with any card of the suit led",
    "discard-refused": "A player who cannot follow suit may discard from any suit",
    "forced-discard-refused": "A player with only point cards may discard any on the first trick",
    "no-first-trick-points": "A point card may be discarded on the first trick",
    "no-early-heart-discard": "A heart may be discarded before hearts are broken",
    "no-early-queen-discard": "The queen of spades may be discarded before hearts are broken",
    "lead-refused": "The leader may lead any card that no rule holds back",
    "forced-lead-refused": "A leader with only cards that may not be led yet may lead any of them",
    "no-change-of-suit": "The leader may change to another suit",
    "no-early-heart-lead": "A heart may be led before hearts are broken",
    "no-early-queen-lead": "The queen of spades may be led before hearts are broken",
    "no-heart-lead-after-break": "A heart may be led once hearts are broken",
    "no-heart-lead-after-discard": "A discard can break hearts, and then a heart may be led",
    "no-heart-lead-after-lead": "Leading a heart breaks hearts, and then another may be led",
    "no-heart-lead-after-queen": "The queen of spades breaks hearts, and then a heart may be led",
    "no-queen-lead-after-break": "The queen of spades may be led once hearts are broken",
    # Turns
    "out-of-turn": "Within a trick, play goes to the left",
    "wrong-trick-winner": "{winning_card} takes the trick, and its player leads to the next",
    # Scores
    "wrong-score": "With no moon, each player scores the cards that it took{no_tricks}",
    "false-moon": "It is a moon only if the shooter takes every point card{moon_needs}",
    "wrong-moon": "Taking every point card is a moon, and {moon}{no_tricks_in_a_moon}",
    "wrong-moon-with-bonus": "A moon is still a moon if the shooter takes a bonus card, "
    "which scores as usual",
    "wrong-moon-without-bonus": "A bonus card that another player takes scores as usual in a moon",
    "wrong-moon-by-partners": "{team_moon}",
    "wrong-moon-with-undealt-points": "A moon needs only the point cards that were dealt",
    "wrong-sun": "Taking every trick is shooting the sun, and {sun_points}",
    "wrong-safety-shoot": "A moon is subtracted if, and only if, adding it would end the game "
    "with the shooter losing and subtracting it would not",
    # The game
    "ended-early": "Play goes on until the rules end the game, and {ties}",
    "played-past-end": "The game is over as soon as the rules end it",
    "wrong-winner": "The lowest total wins{exact_win}",
    "wrong-pass-direction": "{pass_cycle}",
}
_OPTIONS = ("opening", "hearts_lead", "queen_lead", "moon", "team_moon", "sun_points", "ties")


def statement(rules: Rules, code: str) -> str:
    words = {
        name: option_in_words(name, getattr(rules, name)) for name in (*_OPTIONS, "pass_cycle")
    }
    has_bonus, trumps = rules.no_trick_points != 0, rules.hearts_trump
    words |= {
        "winning_card": f"the highest {'heart, or else the highest ' * trumps}card of the suit led",
        "no_tricks": f", or {rules.no_trick_points} if it took no trick" if has_bonus else "",
        "no_tricks_in_a_moon": "; taking no trick then earns nothing" if has_bonus else "",
        "moon_needs": "".join(f" and {pretty(card)}" for card in rules.moon_needs),
        "exact_win": ", unless another lands exactly on a total that wins"
        if any(pair.endswith("win") for pair in rules.exact_totals)
        else "",
    }
    return sentence(STATEMENTS[code].format_map(words))
