"""Random work on a store, held to a plain model that knows only what people said."""

import json
import shutil
from dataclasses import dataclass, field
from itertools import accumulate, count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from dialects import play_hand
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from typer.testing import CliRunner

from hearts_events import Store, audit
from hearts_events.cli import app
from hearts_events.services.keeping.store import audited
from hearts_events.services.table import live_game

RULES = "american,pass_cycle=hold,target=none"
randoms = st.integers(0, 10**6).map(Random)


def plus(row, other):
    return [a + b for a, b in zip(row, other, strict=True)]


def possible_row(rng):
    hearts = sorted(rng.randrange(1, 13) for _ in range(3))
    row = [b - a for a, b in zip([0, *hearts], [*hearts, 13], strict=True)]
    row[rng.randrange(4)] += 13
    return row


def typed(row, between=" "):
    return between.join(map(str, row))


@dataclass
class Said:
    hand: int
    kind: str
    row: list | None


@dataclass
class Evening:
    """One game as its file has it, and the decisions in force by their reasons."""

    kind: str
    players: list
    path: Path
    rows: list = field(default_factory=list)
    tricks: list = field(default_factory=list)
    decisions: dict = field(default_factory=dict)
    id: str = ""

    def write_hand(self, number, rng):
        hand = play_hand(rng, number, passing=False)
        row = hand.points if self.kind == "cards" else possible_row(rng)
        if self.kind != "cards" and number > 1 and rng.random() < 0.2:
            row[rng.randrange(4)] += 2  # A slip of the scorer's.
        self.rows[number : number + 1], self.tricks[number : number + 1] = [row], [hand.tricks]

    def text(self):
        if self.kind != "cards":
            rows = accumulate(self.rows, plus) if self.kind == "totals" else self.rows
            return "".join(typed(row, ",") + "\n" for row in [self.players, *rows])
        lines = [f"Players: {typed(self.players, ', ')}"]
        for number, tricks in enumerate(self.tricks, 1):
            lines.append(f"Hand {number}")
            lines += [f"{self.players[t[0][0]]}: {typed(card for _, card in t)}" for t in tricks]
        return "\n".join(lines) + "\n"

    def about(self, hand, *kinds):
        return [
            said for said in self.decisions.values() if said.hand == hand and said.kind in kinds
        ]

    def official(self, hand):
        row = [self.rows[hand], *(said.row for said in self.about(hand, "score"))][-1]
        for said in self.about(hand, "adjust", "void"):
            row = plus(row, said.row) if said.kind == "adjust" else [0, 0, 0, 0]
        return row


class Club(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.numbers = TemporaryDirectory(), count()
        self.db, self.games, self.old_backup = self.new_path("db"), [], None

    def teardown(self):
        self.folder.cleanup()

    def new_path(self, suffix):
        return Path(self.folder.name, f"{next(self.numbers)}.{suffix}")

    def run(self, *arguments, db=None):
        arguments = [*map(str, arguments), "--db", str(db or self.db)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    def json(self, *arguments, db=None):
        return json.loads(self.run(*arguments, "--json", db=db).stdout)

    def store_file(self, game):
        game.path.write_text(game.text(), encoding="utf-8")
        scores = () if game.kind == "cards" else ("--scores", game.kind)
        (report,) = self.json("import", game.path, "--rules", RULES, *scores)["games"]
        game.id = report["id"]

    def decide(self, game, said, *arguments):
        reason = f"reason {next(self.numbers)}"
        done = self.run(*arguments, "--hand", said.hand + 1, "--by", "D", "--reason", reason)
        assert done.exit_code == 0, done.output
        game.decisions[reason] = said

    def pick(self, rng, *kinds):
        game = rng.choice([each for each in self.games if each.kind in kinds or not kinds])
        return game, rng.randrange(len(game.rows))

    @initialize(rng=randoms)
    def import_a_game_of_each_kind(self, rng):
        for kind in ("points", "totals", "cards"):
            players = rng.sample(["Ann", "Bob", "Cat", "Dan", "Eve", "Flo"], 4)
            game = Evening(kind, players, self.new_path("hearts" if kind == "cards" else "csv"))
            for number in range(4):
                game.write_hand(number, rng)
            self.store_file(game)
            self.games.append(game)

    @rule(rng=randoms)
    def correct_points(self, rng):
        game, hand = self.pick(rng, "points", "totals")
        if (row := possible_row(rng)) not in (game.rows[hand], game.official(hand)):
            self.decide(game, Said(hand, "score", row), "correct", game.id, "--points", typed(row))

    @rule(rng=randoms)
    def state_what_is_so(self, rng):
        game, hand = self.pick(rng, "points", "totals")
        if not game.about(hand, "score"):
            signed = ("--by", "D", "--reason", "as it is")
            self.run(
                "correct", game.id, "--hand", hand + 1, "--points", typed(game.rows[hand]), *signed
            )

    @rule(rng=randoms)
    def adjust(self, rng):
        (game, hand), seat, points = self.pick(rng), rng.randrange(4), rng.choice([-5, 3, 10])
        said = Said(hand, "adjust", [points * (each == seat) for each in range(4)])
        self.decide(game, said, "ruling", game.id, "--adjust", f"{game.players[seat]}={points}")

    @rule(rng=randoms)
    def void(self, rng):
        game, hand = self.pick(rng)
        self.decide(game, Said(hand, "void", None), "ruling", game.id, "--void")

    @rule(rng=randoms)
    def change_a_row_on_the_pad(self, rng):
        (game, hand), row, store = self.pick(rng), possible_row(rng), Store(self.db)
        if row != game.official(hand) and not game.about(hand, "adjust", "void"):
            reason = f"reason {next(self.numbers)}"
            events = live_game.score(audited(store, game.id), row, hand + 1, True)
            store.append(game.id, [each.model_copy(update={"reason": reason}) for each in events])
            game.decisions[reason] = Said(hand, "score", row)

    @precondition(lambda self: any(game.decisions for game in self.games))
    @rule(rng=randoms)
    def withdraw(self, rng):
        game = rng.choice([each for each in self.games if each.decisions])
        del game.decisions[reason := rng.choice(list(game.decisions))]
        history = self.json("history", game.id)["decisions"]
        (seq,) = [each["seq"] for each in history if each["reason"] == reason]
        assert self.run("withdraw", game.id, seq, "--by", "D", "--reason", "no").exit_code == 0

    @rule(rng=randoms)
    def import_a_longer_file(self, rng):
        game, _ = self.pick(rng)
        game.write_hand(len(game.rows), rng)
        was = game.id
        self.store_file(game)
        assert game.id == was

    @rule(rng=randoms)
    def import_a_mended_file(self, rng):
        game, hand = self.pick(rng)
        if not game.about(hand, "score", "adjust", "void"):
            game.write_hand(hand, rng)
            self.store_file(game)

    def results(self, db):
        kept = ("players", "hands", "totals", "decisions", "verdict")
        reports = [self.json("show", game.id, db=db)["games"][0] for game in self.games]
        return [[report[name] for name in kept] for report in reports], self.json(
            "standings", db=db
        )

    @rule(suffix=st.sampled_from(["jsonl", "zip"]))
    def export_and_import(self, suffix):
        file, other = self.new_path(suffix), self.new_path("db")
        self.run("export", "--all", "--out", file)
        self.run("import", file, db=other)
        assert self.results(other) == self.results(self.db)

    @rule()
    def back_up_and_merge_twice(self):
        self.old_backup, other = self.new_path("db"), self.new_path("db")
        assert self.run("backup", self.old_backup).exit_code == 0
        for _ in range(2):
            self.run("import", self.old_backup, db=other)
            assert self.results(other) == self.results(self.db)
        self.db = other

    @precondition(lambda self: self.old_backup)
    @rule()
    def merge_an_old_backup(self):
        before = self.results(self.db)
        self.run("import", self.old_backup)
        assert self.results(self.db) == before

    @rule()
    def copy_the_file(self):
        self.db = shutil.copy(self.db, self.new_path("db"))

    @invariant()
    def the_official_scores_are_what_was_said(self):
        for game in self.games:
            hands = audit(Store(self.db).load(game.id)).hands
            due = [game.official(hand) for hand in range(len(game.rows))]
            assert [hand.official for hand in hands] == due, game

    @invariant()
    def each_game_counts_once_and_the_store_is_intact(self):
        assert self.json("standings")["games"] == sum(
            any(not game.about(hand, "void") for hand in range(len(game.rows)))
            for game in self.games
        )
        assert not Store(self.db).verify().problems


TestClub = pytest.mark.slow(Club.TestCase)
TestClub.settings = settings(
    max_examples=settings().max_examples // 20, stateful_step_count=25, phases=[Phase.generate]
)
