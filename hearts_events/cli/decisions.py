"""Commands that append decisions, and the history of them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, table, write_json
from hearts_events.errors import RefusedError
from hearts_events.wording import excerpt

if TYPE_CHECKING:
    from hearts_events.services.logs.games import AuditedGame

commands = typer.Typer()

By = Annotated[str, typer.Option(metavar="NAME", help="Who decides.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the effect, and store nothing.")]
Hand = Annotated[int | None, typer.Option(min=1, help="A hand's number.")]


def _load(game: str, db: Path | None) -> "AuditedGame":
    from hearts_events.services.logs.games import adjudicate

    return adjudicate(arg.open_store(db).load(game))


def _decide(
    game: "AuditedGame",
    decisions: dict[str, dict[str, Any]],
    by: str,
    reason: str,
    dry_run: bool,
    db: Path | None,
) -> None:
    from hearts_events.services.adjudicating.deciding import make_event
    from hearts_events.services.adjudicating.fixes import after_admitting
    from hearts_events.services.league.standings import effect_on_standings
    from hearts_events.views.effects import effects

    events = [make_event(kind, by=by, reason=reason, **given) for kind, given in decisions.items()]
    seen, store = game.record.game, arg.open_store(db)
    in_the_standings = effect_on_standings(store, game, after_admitting(game, events))
    # The hand numbers were read from this version of the game, so it must still be the last.
    change = store.append(seen.id, events, expect=len(seen.events), dry_run=dry_run)
    done = "Would store" if dry_run else "Stored"
    for decision in change.after.decisions[-len(events) :]:
        say(f"{done}: {decision.summary} [seq {decision.seq}]", "bold")
    for effect in filter(None, [*effects(change.before, change.after), in_the_standings]):
        say(f"  {effect}")
    if dry_run:
        say("This was a dry run; nothing was stored.")


@commands.command()
def correct(
    game: arg.GameId,
    by: By,
    reason: Reason,
    replace: Annotated[
        list[str] | None,
        typer.Option(metavar="SEQ=EVENT", help="EVENT is JSON, a card, or SEAT:CARD."),
    ] = None,
    insert: Annotated[
        list[str] | None, typer.Option(metavar="SEQ=EVENT", help="Insert an event after SEQ.")
    ] = None,
    strike: Annotated[
        list[str] | None, typer.Option(metavar="SEQ", help="Strike an event.")
    ] = None,
    finding: Annotated[
        str | None, typer.Option(metavar="KEY", help="Make the correction that a finding offers.")
    ] = None,
    hand: Hand = None,
    points: Annotated[
        str | None, typer.Option(metavar="ROW", help="The hand's true points; later totals follow.")
    ] = None,
    totals: Annotated[
        str | None, typer.Option(metavar="ROW", help="The true totals after the hand.")
    ] = None,
    stands: Annotated[
        bool, typer.Option("--stands", help="The score is official, whatever the cards give.")
    ] = False,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Store the score even if no hand can give it.")
    ] = False,
    rules: arg.RulesOption = None,
    date: Annotated[str | None, typer.Option(help="The day on which it was played.")] = None,
    title: Annotated[str | None, typer.Option(help="A new title.")] = None,
    rename: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Rename a player in this game.")
    ] = None,
    substitute: Annotated[
        str | None, typer.Option(metavar="OLD=NEW", help="NEW takes OLD's seat from --hand on.")
    ] = None,
    dry_run: DryRun = False,
    db: arg.Db = None,
) -> None:
    """Correct the record, the rules, the date, the title or the players of a stored game.

    A --substitute may begin at the next hand to be dealt. The player who left can come back, but
    only to the same seat.
    """
    from hearts_events.services.adjudicating import deciding, relabelling, substituting
    from hearts_events.services.logs.games import rules_name

    judged = _load(game, db)
    edits = [
        deciding.make_edit(judged, op, *arg.split_pair(text, f"--{op} SEQ=EVENT"))
        for op, texts in (("replace", replace), ("insert", insert))
        for text in texts or ()
    ] + [deciding.make_edit(judged, "strike", place) for place in strike or ()]
    edits += deciding.offered_edits(judged, finding) if finding else []
    has_a_score = points is not None or totals is not None
    if (hand is not None) != (has_a_score or substitute is not None):
        raise RefusedError("--hand goes with --points, --totals or --substitute")
    if not has_a_score and (stands or anyway):
        raise RefusedError("--stands and --anyway go with --hand and its score")
    decisions: dict[str, dict[str, Any]] = {"record_corrected": {"edits": edits}} if edits else {}
    if rules is not None:
        decisions["rules_corrected"] = {"rules": rules_name(rules)}
    if hand is not None and has_a_score:
        seats, sides = judged.record.rules.players, judged.record.rules.table.sides
        typed = (points, totals)
        rows = [None if row is None else deciding.parse_row(row, seats, sides) for row in typed]
        score = deciding.stated_score(judged, hand, *rows, stands=stands, anyway=anyway)
        decisions[score.pop("kind")] = score
    people = [name for _, name in judged.record.seating.places()]
    if date is not None or title is not None or rename:
        names = dict(arg.split_names(text, "--rename OLD=NEW", people) for text in rename or ())
        decisions["details_corrected"] = relabelling.details(judged, arg.day(date), title, names)
    if hand is not None and substitute is not None:
        old, new = arg.split_names(substitute, "--substitute OLD=NEW", people)
        decisions["player_substituted"] = substituting.substitution(judged, old, new, hand)
    if not decisions:
        options = (
            "--replace, --insert, --strike, --finding, --hand, --rules, --date, --title, --rename "
            "or --substitute"
        )
        raise RefusedError(f"say what to correct: {options}")
    _decide(judged, decisions, by, reason, dry_run, db)


@commands.command()
def ruling(
    game: arg.GameId,
    by: By,
    reason: Reason,
    hand: Hand = None,
    finding: Annotated[str | None, typer.Option(metavar="KEY", help="A key from `show`.")] = None,
    stand: Annotated[bool, typer.Option("--stand", help="Let it stand as recorded.")] = False,
    adjust: Annotated[
        list[str] | None, typer.Option(metavar="SEAT=POINTS", help="Add points to a seat.")
    ] = None,
    void: Annotated[bool, typer.Option("--void", help="The hand does not count.")] = False,
    pass_moves_on: Annotated[
        bool | None,
        typer.Option(
            "--pass-moves-on/--pass-repeats",
            help="The pass after a void hand. Default: as the next hand shows, else it repeats.",
        ),
    ] = None,
    revoke_penalty: Annotated[
        bool, typer.Option("--revoke-penalty", help="Replace the hand's score with a penalty.")
    ] = False,
    seat: Annotated[str | None, typer.Option(help="The offender, if no finding says.")] = None,
    penalty: Annotated[
        int | None, typer.Option(help="The offender's points. Default: the hand's whole points.")
    ] = None,
    others: Annotated[int, typer.Option(help="Each other seat's points.")] = 0,
    end: Annotated[
        bool, typer.Option("--end", help="End the game where it stands, or after --hand.")
    ] = False,
    dry_run: DryRun = False,
    db: arg.Db = None,
) -> None:
    """Rule on a finding or a hand of a stored game, or end the game.

    If several seats get --revoke-penalty in one hand, each pays its own in full, and the rest get
    the latest ruling's --others. A second penalty on a seat replaces its first.

    With --end, the lowest total wins and a tie is shared. Its --hand may be still to come. If the
    rules or another ruling end the game sooner, that end stands.
    """
    from hearts_events.services.adjudicating.deciding import parse_row, pass_moved_on, seat_of
    from hearts_events.views.replay.moments import hand_numbered

    actions = {"stand": stand, "adjust": adjust, "void": void, "revoke_penalty": revoke_penalty}
    chosen = [action for action, given in (actions | {"end": end}).items() if given]
    if len(chosen) != 1:
        raise RefusedError("give one of --stand, --adjust, --void, --revoke-penalty and --end")
    if pass_moves_on is not None and not void:
        raise RefusedError("--pass-moves-on and --pass-repeats go with --void")
    if (seat, penalty, others) != (None, None, 0) and not revoke_penalty:
        raise RefusedError("--seat, --penalty and --others go with --revoke-penalty")
    if end and finding is not None:
        raise RefusedError("--end takes no --finding")
    judged = _load(game, db)
    if end:
        ending = {"action": "end", "last_hand": hand}
        return _decide(judged, {"ruling_made": ending}, by, reason, dry_run, db)
    record = judged.record
    row = [0] * record.rules.players
    for text in adjust or ():
        who, points = arg.split_pair(text, "--adjust SEAT=POINTS", at_last=True)
        try:
            row[seat_of(judged, who)] += parse_row(points, 1)[0]
        except RefusedError as error:
            raise RefusedError(f"--adjust {excerpt(text)}: {error}") from None
    if void and pass_moves_on is None:
        pass_moves_on = pass_moved_on(judged, hand, finding)
    fields = {
        "action": chosen[0],
        "hand": None if hand is None else record.addresses[hand_numbered(judged, hand).log.start],
        "finding": finding,
        "adjust": row if adjust else None,
        "pass_moves_on": bool(pass_moves_on),
        "seat": None if seat is None else seat_of(judged, seat),
        "penalty": penalty,
        "others": others,
    }
    return _decide(judged, {"ruling_made": fields}, by, reason, dry_run, db)


@commands.command()
def withdraw(
    game: arg.GameId,
    seq: Annotated[int, typer.Argument(help="The decision's seq, from `history`.")],
    by: By,
    reason: Reason,
    dry_run: DryRun = False,
    db: arg.Db = None,
) -> None:
    """Undo a decision. Both stay in the history."""
    _decide(_load(game, db), {"decision_withdrawn": {"seq": seq}}, by, reason, dry_run, db)


@commands.command()
def archive(
    game: arg.GameId, by: By, reason: Reason, dry_run: DryRun = False, db: arg.Db = None
) -> None:
    """Hide a game from lists. `withdraw` brings it back."""
    _decide(_load(game, db), {"game_archived": {}}, by, reason, dry_run, db)


@commands.command()
def history(
    game: arg.GameId,
    events: Annotated[
        bool, typer.Option("--events", help="List the record's events, with the seq of each.")
    ] = False,
    json: arg.Json = False,
    db: arg.Db = None,
) -> None:
    """List a game's decisions."""
    from hearts_events.services.logs.games import decision_reports
    from hearts_events.views.replay.moments import listed_events

    judged = _load(game, db)
    decisions = decision_reports(judged)
    if json:
        listed = {"events": [row._asdict() for row in listed_events(judged)]} if events else {}
        write_json({"decisions": [decision.model_dump() for decision in decisions], **listed})
    elif events:
        for row in listed_events(judged):
            say(f"{row.seq!s:>6}  hand {row.hand:<3} {row.description}")
    elif decisions:
        by = {d.seq: f"{d.by} (key {d.access_key})" if d.access_key else d.by for d in decisions}
        rows = [
            [str(d.seq), d.at or "", by[d.seq], d.status, d.summary, d.reason] for d in decisions
        ]
        table(["Seq", "When", "By", "Status", "Decision", "Reason"], rows, right=[0])
    else:
        say("No decisions have been made on this game.")
