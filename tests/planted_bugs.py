"""A Hearts engine written from the manual alone, into which bugs can be planted by name."""

RANKS = "23456789TJQKA"


class Engine:
    """Call it with a case. `options` are those of `Rules.options()`."""

    def __init__(self, options, *bugs):
        self.o, self.bugs, self.n = options, bugs, options["players"]
        self.values = dict(options["card_points"]) | ({"QS": 1} if "queen is 1" in bugs else {})
        self.sides = self.n // 2 if options["teams"] == "opposite" else self.n

    def __call__(self, case):
        return getattr(self, "answer_" + case["ask"])(case)

    def has(self, bug):
        return bug in self.bugs

    def is_point(self, card):
        return self.values.get(card, 0) > 0

    def tricks(self, case):
        plays = case["plays"]
        return [plays[at : at + self.n] for at in range(0, len(plays), self.n)]

    def winner(self, trick):
        suit = trick[0][1][1]
        if (self.o["hearts_trump"] or self.has("hearts trump")) and any(
            card[1] == "H" for _, card in trick
        ):
            suit = "H"
        order = "A" + RANKS[:-1] if self.has("aces low") else RANKS
        order = "23456789JTQKA" if self.has("ten beats jack") else order
        rivals = [play for play in trick if play[1][1] == suit or self.has("any suit wins")]
        return max(rivals, key=lambda play: order.index(play[1][0]))[0]

    def lowest_club(self, case):
        clubs = [card for hand in case["hands"] for card in hand if card[1] == "C"]
        return min(clubs, key=lambda card: RANKS.index(card[0]), default=None)

    def broken(self, case):
        held, broken = [set(hand) for hand in case["hands"]], False
        tricks = self.tricks(case)
        for number, trick in enumerate(tricks[-1:] if self.has("break forgotten") else tricks):
            led = trick[0][1][1]
            for seat, card in trick:
                breaks = card[1] == "H"
                if self.o["broken_by"] == "point_card" and not self.has("queen never breaks"):
                    breaks |= self.is_point(card)
                if self.o["broken_by"] == "discard":
                    breaks |= card[1] != led or all(own[1] == "S" for own in held[seat])
                breaks |= self.has("queen breaks") and card == "QS"
                breaks |= self.has("jack breaks") and card == "JD"
                breaks &= not (self.has("lead never breaks") and led == "H")
                breaks &= not (self.has("discard never breaks") and led != "H")
                breaks &= not (self.has("first trick never breaks") and number == 0)
                broken |= breaks
                held[seat].discard(card)
        return broken

    def answer_legal(self, case):
        played = [card for _, card in case["plays"]]
        dealt = case["hands"][case["seat"]]
        held = [card for card in dealt if card not in played]
        if len(played) % self.n:
            cards = self.follows(case, held)
        elif played:
            cards = self.leads(case, held)
        else:
            cards = self.openings(case, held)
        if self.has("played cards stay"):
            cards += [card for card in dealt if card in played[-self.n :]]
        return cards

    def openings(self, case, held):
        club, opening = self.lowest_club(case), self.o["opening"]
        is_hold = self.direction(case) == "hold"
        if not club or (self.has("free opening on hold hands") and is_hold):
            opening = "any_card"
        if opening == "lowest_club":
            return [club]
        if opening == "any_club":
            return [card for card in held if card[1] == "C"]
        return self.leads(case, held)

    def leads(self, case, held):
        o, broken, first = self.o, self.broken(case), not case["plays"]
        heart_waits = {"when_broken": not broken, "after_first_trick": first, "any_time": False}[
            o["hearts_lead"]
        ]
        heart_waits |= self.has("hearts never led") or (self.has("hearts wait") and not broken)
        heart_waits &= not self.has("hearts led at once")
        queen_waits = (o["queen_lead"] == "when_broken" or self.has("queen waits")) and not broken
        if o["heart_instead_of_queen"] and all(c[1] == "H" or c == "QS" for c in held):
            return held
        cards = [
            card
            for card in held
            if not (heart_waits and card[1] == "H")
            and not (queen_waits and card == "QS")
            and not (first and not o["points_on_first_trick"] and self.is_point(card))
        ]
        if self.has("same suit again"):
            cards = [c for c in cards if c[1] == case["plays"][-self.n][1][1]] or cards
        return cards if cards or self.has("no forced lead") else held

    def follows(self, case, held):
        trick, first = self.tricks(case)[-1], len(case["plays"]) < self.n
        led = trick[-1 if self.has("follows the last card") else 0][1][1]
        cards = [card for card in held if card[1] == led]
        if self.has("must beat"):
            best = max(RANKS.index(card[0]) for _, card in trick if card[1] == led)
            cards = [card for card in cards if RANKS.index(card[0]) > best] or cards
        if self.has("need not follow hearts") and led == "H":
            cards = held
        if not cards:
            cards = held
            if self.has("must dump the queen") and not first and "QS" in held:
                cards = ["QS"]
            if self.has("no early heart discard") and not self.broken(case):
                cards = [card for card in cards if card[1] != "H"] or cards
            if self.has("no early queen discard") and not self.broken(case):
                cards = [card for card in cards if card != "QS"] or cards
        if not first or self.has("points on trick 1"):
            return cards
        if self.o["points_on_first_trick"] and not self.has("no points on trick 1"):
            return cards
        if self.has("only points on trick 1"):
            return [card for card in cards if self.is_point(card)] or cards
        safe = [
            card
            for card in cards
            if not (self.is_point(card) or (self.has("jack barred on trick 1") and card == "JD"))
            or (self.has("queen on trick 1") and card == "QS")
        ]
        return safe if safe or self.has("no forced discard") else cards

    def answer_turn(self, case):
        plays = case["plays"]
        if not plays:
            club = "2C" if self.has("always the two") else self.lowest_club(case)
            return next((seat for seat, hand in enumerate(case["hands"]) if club in hand), 0)
        if len(plays) % self.n:
            return (plays[-1][0] + (-1 if self.has("play goes right") else 1)) % self.n
        return self.winner(plays[-self.n :])

    def taken(self, case):
        taken, tricks = [[] for _ in range(self.n)], self.tricks(case)
        for trick in tricks[:-1] if self.has("last trick unscored") else tricks:
            taken[self.winner(trick)] += [card for _, card in trick]
        winners = [self.winner(trick) for trick in tricks]
        if self.o["kitty"] != "none":
            scoring = [t for t in tricks if any(self.is_point(card) for _, card in t)]
            trick = {
                "first_trick": tricks[0],
                "last_trick": tricks[-1],
                "first_point": (scoring or tricks[-1:])[0],
            }[self.o["kitty"]]
            gone = [*self.o["removed_cards"], *(card for _, card in case["plays"])]
            deck = [rank + suit for rank in RANKS for suit in "CDSH"]
            taken[self.winner(trick)] += [card for card in deck if card not in gone]
        return taken, winners

    def worth(self, cards):
        points = sum(self.values.get(card, 0) for card in cards)
        return points * 2 if self.o["doubling_card"] in cards else points

    def floored(self, points):
        return points if self.o["hand_floor"] is None else max(points, self.o["hand_floor"])

    def shooters(self, taken):
        """The seats that shot the moon together, the shooter first."""
        points = [sum(self.values[c] for c in cards if self.is_point(c)) for cards in taken]
        if self.has("moon on 16") and 16 in points:
            return [points.index(16)]
        if self.has("moon without the queen"):
            return [s for s, cards in enumerate(taken) if sum(c[1] == "H" for c in cards) == 13]
        if self.has("moon by net points"):
            return [seat for seat, cards in enumerate(taken) if self.worth(cards) == 26]
        takers = sorted((s for s in range(self.n) if points[s]), key=lambda s: -points[s])
        if not takers or self.o["moon"] == "none" or self.has("no moons"):
            return []
        if self.has("last trick unscored") and sum(points) < 26:
            return []
        if self.has("seat 0 never shoots") and takers == [0]:
            return []
        team = takers[:1]
        if self.o["team_moon"] == "team":
            team.append((team[0] + self.sides) % self.n)
        has_all = all(any(card in taken[s] for s in team) for card in self.o["moon_needs"])
        return team if has_all and set(takers) <= set(team) else []

    def answer_score(self, case):
        taken, winners = self.taken(case)
        if team := self.shooters(taken):
            points = self.moon(case, taken, winners, team)
        else:
            points = [
                self.floored(self.worth(cards) if seat in winners else self.o["no_trick_points"])
                for seat, cards in enumerate(taken)
            ]
        if self.has("columns swapped"):
            points[1], points[3] = points[3], points[1]
        if self.has("totals for points"):
            return self.after(case, points)
        return points

    def moon(self, case, taken, winners, team):
        o, shooter = self.o, team[0]
        is_sun = o["sun_points"] is not None and set(winners) <= set(team)
        size = o["sun_points"] if is_sun and not self.has("no sun") else o["moon_points"]
        own = [self.worth([c for c in cards if not self.is_point(c)]) for cards in taken]
        if self.has("jack lost in a moon"):
            own = [0] * self.n
        if self.has("no-trick bonus in a moon"):
            own = [p + o["no_trick_points"] * (s not in winners) for s, p in enumerate(own)]
        if o["moon"] == "multiply":
            return [
                p + (self.worth(taken[s]) - p) * o["moon_multiplier"] for s, p in enumerate(own)
            ]
        added = [
            self.floored(p + size * (s % self.sides != shooter % self.sides))
            for s, p in enumerate(own)
        ]
        subtracted = [p - size if s == shooter else self.floored(p) for s, p in enumerate(own)]
        if o["moon"] == "safety" and not self.has("no safety"):
            won = self.winners(case, added)
            if self.has("safety whenever it ends") and won:
                return subtracted
            loses = won and shooter not in won and not self.winners(case, subtracted)
            return subtracted if loses else added
        return subtracted if o["moon"] == "subtract" or self.has("subtracts") else added

    def after(self, case, points):
        return [total + own for total, own in zip(case["totals"], points, strict=True)]

    def winners(self, case, points):
        def by_side(row):
            return [sum(row[side :: self.sides]) for side in range(self.sides)]

        def seats(sides):
            return [seat for seat in range(self.n) if seat % self.sides in sides]

        o, before, totals = self.o, by_side(case["totals"]), by_side(self.after(case, points))
        if self.has("totals not carried"):
            totals = by_side(points)
        exact, exactly = dict(pair.split(":") for pair in o["exact_totals"]), []
        for side, total in enumerate(totals):
            becomes = exact.get(str(total)) if total != before[side] else None
            if becomes == "win":
                exactly.append(side)
            elif becomes:
                totals[side] = int(becomes)
        if exactly:
            return seats(exactly)
        target = (o["target"] or 10**12) + (o["end_at"] == "exceed" or self.has("must pass 100"))
        tested = before if self.has("end tested first") else totals
        if self.has("end tested before the moon") and points.count(26) == 3:
            tested = by_side(self.after(case, [26 - own for own in points]))
        is_due = max(tested) == target if self.has("exactly 100") else max(tested) >= target
        if not is_due and case["hand"] < (o["hands"] or 10**12):
            return []
        best = max(totals) if self.has("highest wins") else min(totals)
        lowest = [side for side, total in enumerate(totals) if total == best]
        if self.has("tie to the first seat"):
            return seats(lowest[:1])
        if o["ties"] == "shared":
            return seats(lowest)
        if self.has("any tie plays on") and len(set(totals)) < len(totals):
            return []
        if o["ties"] == "both_over" and min(totals) >= target > max(before):
            return []
        return seats(lowest) if len(lowest) == 1 else []

    def answer_end(self, case):
        return self.winners(case, case["points"])

    def direction(self, case):
        cycle, passes = self.o["pass_cycle"], case["hand"] - 1
        if self.has("always left"):
            cycle = ["left"]
        if self.has("right, across, left"):
            cycle = ["right", "across", "left", "hold"]
        if self.has("cycle stops"):
            passes = min(passes, len(cycle) - 1)
        return cycle[passes % len(cycle)]

    def answer_pass(self, case):
        ways = {"left": 1, "right": -1, "across": self.n // 2, "hold": 0, "left2": 2, "right2": -2}
        return (case["seat"] + ways[self.direction(case)]) % self.n
