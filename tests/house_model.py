"""Hearts with house rules, written from the rule book. It shares no code with the product."""

from dataclasses import dataclass, field
from random import Random

RANKS = "23456789TJQKA"


@dataclass
class House:
    """`american` rules, but for these. `name` is what the product is told."""

    name: str
    seats: int = 4
    removed: tuple = ()
    jack: bool = False
    moon: str = "add"
    cycle: tuple = ("left", "right", "across", "hold")
    opening: str = "lowest_club"
    kitty: str | None = None
    needs: tuple = ()
    floor: int | None = None
    exact: dict = field(default_factory=dict)
    teams: bool = False
    team_moon: bool = False

    @property
    def sides(self):
        half = self.seats // 2
        return [[s, s + half] for s in range(half)] if self.teams else [[s] for s in self.table]

    @property
    def table(self):
        return range(self.seats)

    def worth(self, card):
        if card == "JD":
            return -10 if self.jack else 0
        return 13 if card == "QS" else int(card[1] == "H")


def legal(house, held, trick, first, broken, must_lead):
    if must_lead:
        return [must_lead]
    allowed = [card for card in held if trick and card[1] == trick[0][1]] or held
    if not trick and not broken:
        barred = [c for c in allowed if c[1] == "H" or (first and house.worth(c) > 0)]
    else:
        barred = [card for card in allowed if first and house.worth(card) > 0]
    return [card for card in allowed if card not in barred] or allowed


def kitty_winner(house, tricks):
    pointed = [winner for winner, cards in tricks if any(house.worth(c) > 0 for c in cards)]
    last = tricks[-1][0]
    return {"first_trick": tricks[0][0], "last_trick": last, "first_point": [*pointed, last][0]}[
        house.kitty
    ]


def shooter(house, piles):
    points = [card for pile in piles for card in pile if house.worth(card) > 0]
    for group in house.sides if house.team_moon else [[seat] for seat in house.table]:
        cards = [card for seat in group for card in piles[seat]]
        if all(card in cards for card in [*points, *house.needs]):
            return max(group, key=lambda s: sum(max(0, house.worth(c)) for c in piles[s]))
    return None


def score(house, piles, subtract):
    who = shooter(house, piles)
    row = [sum(house.worth(c) for c in pile if who is None or c == "JD") for pile in piles]
    if who is not None and not subtract:
        friends = next(side for side in house.sides if who in side)
        row = [own if seat in friends else own + 26 for seat, own in enumerate(row)]
    floored = [own if house.floor is None else max(own, house.floor) for own in row]
    if who is not None and subtract:
        floored[who] = row[who] - 26
    return floored


def after(house, totals, row):
    """The sides' totals after a hand, and the sides that have won."""
    moves = [sum(row[seat] for seat in side) for side in house.sides]
    landed = [total + move for total, move in zip(totals, moves, strict=True)]
    fate = [house.exact.get(t) if move else None for t, move in zip(landed, moves, strict=True)]
    totals = [t if new in (None, "win") else new for t, new in zip(landed, fate, strict=True)]
    if "win" in fate:
        return totals, [side for side, new in enumerate(fate) if new == "win"]
    is_over = max(totals) >= 100 and totals.count(min(totals)) == 1
    return totals, [totals.index(min(totals))] if is_over else []


def row_for(house, piles, totals):
    added, subtracted = score(house, piles, False), score(house, piles, True)
    if house.moon != "safety":
        return subtracted if house.moon == "subtract" else added
    winners = [seat for side in after(house, totals, added)[1] for seat in house.sides[side]]
    loses = winners and shooter(house, piles) not in winners
    return subtracted if loses and not after(house, totals, subtracted)[1] else added


def pass_cards(house, hands, way, rng):
    distance = {"left": 1, "right": -1, "across": house.seats // 2, "left2": 2, "right2": -2}
    events = []
    for seat in house.table if way != "hold" else ():
        if way == "scatter":
            cards = rng.sample(hands[seat], house.seats - 1)
            gifts = [(step, [card]) for step, card in enumerate(cards, start=1)]
        else:
            gifts = [(distance[way], rng.sample(hands[seat], 3))]
        for step, cards in gifts:
            to = (seat + step) % house.seats
            events.append({"type": "cards_passed", "seat": seat, "to": to, "cards": cards})
    for event in events:
        hands[event["seat"]] = [c for c in hands[event["seat"]] if c not in event["cards"]]
        hands[event["to"]] = hands[event["to"]] + event["cards"]
    return events


def play_hand(house, number, dealer, rng):
    """The hand's events, and the cards that each seat took."""
    deck = [rank + suit for suit in "CDHS" for rank in RANKS if rank + suit not in house.removed]
    rng.shuffle(deck)
    size, greedy = len(deck) // house.seats, rng.choice([*house.table, *[None] * house.seats])
    if greedy is not None:  # Stacks the deck for one seat, or moons would be too rare to test.
        deck.sort(key=lambda card: -RANKS.index(card[0]) + 3 * rng.random())
    hands = [deck[(s - (greedy or 0)) % house.seats * size :][:size] for s in house.table]
    dead = deck[size * house.seats :]
    events = [{"type": "hand_dealt", "hands": list(hands)}]
    events += pass_cards(house, hands, house.cycle[number % len(house.cycle)], rng)
    club = next(r + "C" for r in RANKS if any(r + "C" in held for held in hands))
    leader = next(seat for seat in house.table if club in hands[seat])
    leader = (dealer + 1) % house.seats if house.opening == "left_of_dealer" else leader
    tricks, broken = [], False
    while hands[leader]:
        trick = []
        for seat in [(leader + step) % house.seats for step in house.table]:
            opens = house.opening == "lowest_club" and not tricks and not trick
            cards = legal(house, hands[seat], trick, not tricks, broken, opens and club)
            card = (
                max(cards, key=lambda c: RANKS.index(c[0])) if seat == greedy else rng.choice(cards)
            )
            hands[seat] = [other for other in hands[seat] if other != card]
            trick.append(card)
            broken = broken or card[1] == "H"
            events.append({"type": "card_played", "seat": seat, "card": card})
        best = max((c for c in trick if c[1] == trick[0][1]), key=lambda c: RANKS.index(c[0]))
        leader = (leader + trick.index(best)) % house.seats
        tricks.append((leader, trick))
    piles = [[c for winner, cards in tricks if winner == s for c in cards] for s in house.table]
    if house.kitty:
        piles[kitty_winner(house, tricks)] += dead
    return events, piles


@dataclass
class Played:
    hands: list
    rows: list
    totals: list
    shooters: list
    winners: list


def play_game(house, seed, most_hands=14):
    rng, game = Random(seed), Played([], [], [], [], [])
    totals, dealer = [0] * len(house.sides), rng.randrange(house.seats)
    while not game.winners and len(game.rows) < most_hands:
        events, piles = play_hand(house, len(game.rows), dealer + len(game.rows), rng)
        row = row_for(house, piles, totals)
        totals, won = after(house, totals, row)
        game.hands.append(events)
        game.rows.append(row)
        game.totals.append(totals)
        game.shooters.append(shooter(house, piles))
        game.winners = sorted(seat for side in won for seat in house.sides[side])
    return game
