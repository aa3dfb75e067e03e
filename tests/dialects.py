"""Games written out as programs write them, in dialects that are composed at random."""

import json
from dataclasses import dataclass, field
from random import Random

RANKS, SUITS = "23456789TJQKA", "CDHS"
_RANK_WORDS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split()  # noqa: SIM905
_SUIT_WORDS = dict(zip(SUITS, ["Clubs", "Diamonds", "Hearts", "Spades"], strict=True))
_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
FAULTS = ("revoke", "early-point-lead", "wrong-trick-winner", "wrong-score")


@dataclass
class Hand:
    """`tricks` are lists of (seat, card); `winners` and `reported` are what the program says."""

    dealt: list
    passes: list = field(default_factory=list)
    held: list = field(default_factory=list)
    tricks: list = field(default_factory=list)
    winners: list = field(default_factory=list)
    points: list = field(default_factory=list)
    reported: list = field(default_factory=list)
    fault: str | None = None


def _winner(trick, trumps=None):
    led = trick[0][1][1]
    return max(trick, key=lambda p: (p[1][1] == trumps, p[1][1] == led, RANKS.index(p[1][0])))[0]


def _value(card):
    return 13 if card == "QS" else int(card[1] == "H")


def _legal(held, trick, first, broken):
    if not trick:
        return ["2C"] if first else [c for c in held if broken or c[1] != "H"] or held
    cards = [card for card in held if card[1] == trick[0][1][1]] or held
    return [card for card in cards if not (first and _value(card))] or cards


def play_hand(rng, number, passing, fault=None, trumps=None):
    """American rules, from an engine that shares nothing with the product. With trumps, whist."""
    deck = [rank + suit for suit in SUITS for rank in RANKS]
    rng.shuffle(deck)
    hand = Hand([sorted(deck[n::4], key=lambda c: (c[1], RANKS.index(c[0]))) for n in range(4)])
    held = [list(cards) for cards in hand.dealt]
    if step := passing and (1, 3, 2, 0)[number % 4]:
        hand.passes = [(n, (n + step) % 4, rng.sample(held[n], 3)) for n in range(4)]
        for seat, to, cards in hand.passes:
            held[seat] = [card for card in held[seat] if card not in cards]
            held[to] += cards
    hand.held = [list(cards) for cards in held]
    seat = rng.randrange(4) if trumps else next(n for n in range(4) if "2C" in held[n])
    broken, hand.points = bool(trumps), [0] * 4
    for turn in range(13):
        trick = []
        for player in ((seat + n) % 4 for n in range(4)):
            cards = _legal(held[player], trick, turn == 0 and not trumps, broken)
            barred = [card for card in held[player] if card not in cards]
            is_due = fault == ("revoke" if trick else "early-point-lead")
            if is_due and barred and turn > 1 and not hand.fault and rng.random() < 0.3:
                cards, hand.fault = barred, fault
            held[player].remove(card := rng.choice(cards))
            trick.append((player, card))
            broken |= card[1] == "H"
        seat = _winner(trick, trumps)
        hand.points[seat] += sum(_value(card) for _, card in trick)
        is_blank = not any(_value(card) for _, card in trick)
        if fault == "wrong-trick-winner" and 3 < turn < 10 and is_blank and not hand.fault:
            seat, hand.fault = (seat + 1) % 4, fault
        hand.tricks.append(trick)
        hand.winners.append(seat)
    if 26 in hand.points:
        hand.points = [26 - points for points in hand.points]
    hand.reported = list(hand.points)
    if fault == "wrong-score":
        hand.reported[rng.randrange(4)] += rng.choice([1, 2, 13])
        hand.fault = fault
    return hand


def _spellings(rng):
    def ten(card):
        return card[0].replace("T", "10")

    def number(card):
        return RANKS.index(card[0]) + 2

    suits = rng.choice(["CDHS", "CDSH", "SHDC", "HDCS"])
    first = rng.randrange(2)
    return {
        "short": lambda c: c,
        "small suit": lambda c: ten(c) + c[1].lower(),
        "suit first": lambda c: c[1] + ten(c),
        "symbol": lambda c: ten(c) + _SYMBOLS[c[1]],
        "symbol first": lambda c: _SYMBOLS[c[1]] + ten(c),
        "words": lambda c: f"{_RANK_WORDS[number(c) - 2]} of {_SUIT_WORDS[c[1]]}",
        "constant": lambda c: f"{_RANK_WORDS[number(c) - 2]}_{_SUIT_WORDS[c[1]]}".upper(),
        "dash": lambda c: f"{c[1]}-{c[0]}",
        "numbered rank": lambda c: f"{number(c)}{c[1]}",
        "call": lambda c: f"Card(suit={_SUIT_WORDS[c[1]].lower()} rank={number(c)})",
        "code": lambda c: first + 13 * suits.index(c[1]) + number(c) - 2,
        "object": lambda c: {"suit": _SUIT_WORDS[c[1]], "rank": number(c)},
    }


_NAMES = (
    [0, 1, 2, 3],
    ["North", "East", "South", "West"],
    ["Player 1", "Player 2", "Player 3", "Player 4"],
    ["Zoë", "Mary Ann", "Li", "Bob"],
    ["bot(7)", "bot(8)", "bot(9)", "bot(10)"],
    ["Greedy_v2", "MCTS[500]", "rand-1", "Day"],
)


class Dialect:
    """Every choice is made from the seed."""

    def __init__(self, seed):
        rng = self._rng = Random(seed)
        self.container = rng.choice(["text", "text", "text", "html", "jsonl", "json", "table"])
        is_text = self.container in ("text", "html")
        layouts = ["play", "play", "leader", "winner", "by seat", "by seat and leader"]
        self.layout = rng.choice(layouts + ["turn", "table", "hands", "you"] * is_text)
        spellings = _spellings(rng)
        kinds = [kind for kind in spellings if kind != "object" or "json" in self.container]
        self.spelling = rng.choice([k for k in kinds if k != "code" or self.layout in layouts])
        self._card, self._names = spellings[self.spelling], rng.choice(_NAMES)
        self.scores = rng.choice(
            ["points", "totals", "both"] + ["none"] * (self.spelling != "code")
        )
        self.passing = self.container != "table" and self.layout != "hands" and rng.random() < 0.6
        self.deals = self.container != "table" and self.layout != "hands" and rng.random() < 0.5
        self.winners = self.layout == "winner" or (self.layout != "hands" and rng.random() < 0.6)
        self._marks_hands, self._noise = rng.random() < 0.6, rng.random() < 0.5
        self._prefix = rng.choice(["", "", "12:00:{:02} INFO ", "\x1b[32m"])
        self._between = rng.choice([" ", ", ", " | "])
        self._verbs = rng.choice([("plays", "wins"), ("spielt", "gewinnt"), ("->", "<=")])
        self.rules = "american,target=none" + ",pass_cycle=hold" * (not self.passing)

    def __repr__(self):
        return repr({name: value for name, value in vars(self).items() if not callable(value)})

    def hands(self, count, with_fault):
        """With a fault that this dialect can show, in one hand, if one is wanted."""
        unseen = {"wrong-trick-winner": not self.winners, "wrong-score": self.scores == "none"}
        # Where the leader is only worked out, a trick given to the wrong seat hides who led next.
        unseen["wrong-trick-winner"] |= self.layout == "by seat"
        fault = self._rng.choice([each for each in FAULTS if not unseen.get(each)])
        hands = [play_hand(self._rng, number, self.passing) for number in range(count)]
        faulty = self._rng.randrange(count)
        while with_fault and not hands[faulty].fault:
            hands[faulty] = play_hand(self._rng, faulty, self.passing, fault)
        return hands

    def write(self, hands):
        totals, rows = [0] * 4, []
        for hand in hands:
            totals = [a + b for a, b in zip(totals, hand.reported, strict=True)]
            both = {"points": hand.reported, "totals": totals}
            rows.append({k: row for k, row in both.items() if self.scores in (k, "both")})
        writers = {"jsonl": self._json_lines, "json": self._nested, "table": self._table}
        return writers.get(self.container, self._text)(list(zip(hands, rows, strict=True)))

    def _cards(self, cards):
        return [self._card(card) for card in cards]

    def _listed(self, trick):
        return self._cards(card for _, card in (sorted(trick) if "seat" in self.layout else trick))

    def _text(self, hands):
        lines = []
        for number, (hand, scores) in enumerate(hands, 1):
            lines += [f"=== Deal {number} ==="] * self._marks_hands
            for seat in range(4 * self.deals):
                lines.append(f"{self._names[seat]} got {self._join(hand.dealt[seat])}")
            for seat, to, cards in hand.passes:
                lines.append(f"{self._names[seat]} gives {self._join(cards)} to {self._names[to]}")
            held = [list(cards) for cards in hand.held]
            for turn, (trick, winner) in enumerate(zip(hand.tricks, hand.winners, strict=True), 1):
                lines += self._trick_lines(turn, trick, held)
                lines += [f"{self._names[winner]} {self._verbs[1]} #{turn}"] * self.winners
            for kind, row in scores.items():
                lines += [f"{kind.title()}:", *map("{}: {}".format, self._names, row)]
        lines = [self._prefix.format(n % 60) + line for n, line in enumerate(lines)]
        if self.container == "html":
            return "".join(f"<p>{line.replace('<', '&lt;')}</p>\n" for line in lines)
        return (
            "\n".join(lines) + "\nTraceback (most recent call last):\nKeyError: 7\n" * self._noise
        )

    def _join(self, cards):
        return self._between.join(map(str, self._cards(cards)))

    def _trick_lines(self, turn, trick, held):
        names, rng, table = self._names, self._rng, ["--"] * 4
        if self.layout in ("leader", "winner", "by seat", "by seat and leader"):
            leader = f" from {names[trick[0][0]]}" * ("leader" in self.layout)
            yield f"Trick {turn}{leader}: [{self._between.join(map(str, self._listed(trick)))}]"
            return
        for seat, card in trick:
            if self._noise:
                yield f"  weighing {self._card(rng.choice(held[seat]))} for {rng.random():.3f}s"
            table[seat] = str(self._card(card))
            if self.layout == "you" and seat == 0:
                following = [c for c in held[0] if c[1] == trick[0][1][1]]
                barred = [c for c in held[0] if c not in following]
                for refused in (
                    barred[:2] if following and trick[0][0] and rng.random() < 0.4 else ()
                ):
                    yield from (f"Your card? {self._card(refused)}", "Not allowed.")
                yield f"Your card? {self._card(card)}"
            elif self.layout == "turn":
                yield from (f"Now it is {names[seat]}", f"chosen: {self._card(card)}")
            elif self.layout == "table":
                yield "Table: " + ", ".join(table)
            elif self.layout == "hands":
                yield from (f"{names[n]} has {self._join(held[n])}" for n in range(4))
            else:
                yield f"{names[seat]} {self._verbs[0]} {self._card(card)}"
            held[seat] = [each for each in held[seat] if each != card]

    def _tricks(self, hand):
        """The objects of each trick: one, or one a play and one for the winner."""
        for trick, winner in zip(hand.tricks, hand.winners, strict=True):
            won = {"taker": self._names[winner]} if self.winners else {}
            if self.layout == "play":
                yield [{"who": self._names[s], "what": self._card(c)} for s, c in trick], won
            else:
                leader = {"first": self._names[trick[0][0]]} if "leader" in self.layout else {}
                yield [], leader | {"pile": self._listed(trick)} | won

    def _by_player(self, values):
        return dict(zip(map(str, self._names), values, strict=True))

    def _opening(self, hand):
        deal = {"dealt": self._by_player(map(self._cards, hand.dealt))} if self.deals else {}
        given = [self._cards(cards) for _, _, cards in hand.passes]
        return deal | ({"given": self._by_player(given)} if given else {})

    def _json_lines(self, hands):
        events = []
        for hand, scores in hands:
            events.append(("begin", self._opening(hand)))
            for plays, trick in self._tricks(hand):
                events += [("move", play) for play in plays] + [("trick", trick)] * bool(trick)
            events.append(("finish", {k: self._by_player(row) for k, row in scores.items()}))
        return "\n".join(json.dumps({"n": n, "k": k, "data": e}) for n, (k, e) in enumerate(events))

    def _nested(self, hands):
        rounds = [
            scores
            | self._opening(hand)
            | {"tricks": [t | ({"moves": p} if p else {}) for p, t in self._tricks(hand)]}
            for hand, scores in hands
        ]
        return json.dumps({"seed": 5, "rounds": rounds}, indent=2 if self._noise else None)

    def _table(self, hands):
        rows = []
        for number, (hand, scores) in enumerate(hands):
            for turn, (plays, trick) in enumerate(self._tricks(hand)):
                pile = trick.pop("pile", [])
                for play in plays or [{}]:
                    is_last = turn == 12 and (not plays or play is plays[-1])
                    said = [n if is_last else "" for row in scores.values() for n in row]
                    rows.append([number, turn, *play.values(), *pile, *trick.values(), *said])
        header = [[f"spalte {chr(97 + n)}" for n in range(len(rows[0]))]] * self._noise
        return "\n".join(";".join(map(str, row)) for row in header + rows)


def other_game(seed):
    """Whist with trumps, in any dialect."""
    dialect, rng = Dialect(seed), Random(seed)
    dialect.passing, dialect.scores = False, "none"
    return dialect.write([play_hand(rng, n, False, trumps="S") for n in range(5)])
