"""Commands that read logs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, warn, write_data, write_json
from hearts_events.cli.reading_options import reads_files
from hearts_events.wording import count

if TYPE_CHECKING:
    from hearts_events.services.logs.auditing import Batch
    from hearts_events.services.logs.files import ReadOptions

commands = typer.Typer()


@contextmanager
def _reporting(
    json: bool, summary: bool = False, unfolded: bool = False, untested: bool = False
) -> Iterator[tuple["Batch", dict[str, Any]]]:
    from hearts_events.cli.report_json import json_report
    from hearts_events.cli.report_text import GAMES_SHOWN, show_batch, show_errors, show_questions
    from hearts_events.services.logs.auditing import Batch

    if json:
        with json_report(0 if summary else None) as (batch, more):
            yield batch, more
        show_questions(list(batch.questions.values()), warn)
        show_errors(batch)
    else:
        batch = Batch(0 if summary else None if unfolded else GAMES_SHOWN)
        yield batch, {}
        show_batch(batch, brief=summary, unfolded=unfolded, untested=untested)


@commands.command()
@reads_files()
def audit(
    paths: arg.Paths,
    options: "ReadOptions",
    json: arg.Json = False,
    summary: Annotated[bool, typer.Option("--summary", help="Report faulty games only.")] = False,
    require_complete: Annotated[
        bool,
        typer.Option(
            "--require-complete",
            help="Fail unless every game is finished, scored and wholly checked.",
        ),
    ] = False,
    fail_on_hints: Annotated[
        bool, typer.Option("--fail-on-hints", help="Fail if there is a hint.")
    ] = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the result as JUnit XML.")
    ] = None,
    unfolded: Annotated[
        bool,
        typer.Option("--all", help="List every game, explained finding and untested situation."),
    ] = False,
    screen: Annotated[
        bool, typer.Option(help="Let compiled code pass the clean games of a large input.")
    ] = True,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=61, help="Processes. Default: one a core, up to 8.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    follow: arg.Follow = False,
) -> None:
    """Check logs against the rules. Stores nothing."""
    from hearts_events.cli.progress import progress_bar
    from hearts_events.cli.report_text import why_incomplete
    from hearts_events.services.logs.auditing import audit_sources

    tests = None
    if junit:
        from hearts_events.services.logs.audit_junit import AuditJUnit

        tests = AuditJUnit(junit, paths)
    on_faulty = tests.add_faulty if tests else None
    if follow:
        from hearts_events.cli.following import follow_log

        batch = follow_log(paths, options, json, unfolded=unfolded, on_faulty=on_faulty)
    else:
        with (
            arg.sources_from(paths) as sources,
            _reporting(json, summary, unfolded, untested=True) as (batch, _),
            progress_bar(paths, batch) as advance,
        ):
            batch.on_faulty = on_faulty
            audit_sources(
                sources,
                options,
                batch,
                advance,
                screen=screen,
                processes=jobs,
                scheduler=scheduler,
                say=warn,
            )
    lacks = why_incomplete(batch) if require_complete else []
    for reason in lacks:
        (warn if json else say)(f"incomplete: {reason}")
    hints = batch.hints() if fail_on_hints else []
    if hints:
        (warn if json else say)(f"failed: {count(len(hints), 'hint')}, with --fail-on-hints")
    if tests:
        tests.write(batch, lacks, hints)
    if batch.errors or (batch.questions and not batch.findings):
        raise typer.Exit(2)
    raise typer.Exit(1 if batch.findings or lacks or hints else 0)


@commands.command("import")
@reads_files()
def import_(
    paths: arg.Paths,
    options: "ReadOptions",
    json: arg.Json = False,
    db: arg.Db = None,
    follow: arg.Follow = False,
    theirs: Annotated[
        list[str] | None,
        typer.Option(
            metavar="GAME", help="In a merge, append the other store's decisions on this game too."
        ),
    ] = None,
) -> None:
    """Store the games in logs, faulty or not, or merge another store. Reports as `audit` does."""
    from hearts_events.cli.progress import progress_bar
    from hearts_events.cli.report_text import show_imported
    from hearts_events.services.keeping.importing import import_sources

    store = arg.open_store(db, may_be_new=True)
    if follow:
        from hearts_events.cli.following import follow_log

        raise typer.Exit(2 if follow_log(paths, options, json, store.path).errors else 0)
    with arg.sources_from(paths) as sources, _reporting(json) as (batch, more):
        with progress_bar(paths, batch) as advance:
            imported = import_sources(
                store.path,
                sources,
                options,
                batch,
                lambda: advance(None),
                theirs=theirs or (),
                say=warn,
            )
        more["imported"] = imported.as_json()
    show_imported(imported, store.path, json)
    raise typer.Exit(2 if batch.errors else 0)


@commands.command()
@reads_files("rules")
def infer(paths: arg.Paths, options: "ReadOptions", json: arg.Json = False) -> None:
    """Say which rules the logs fit."""
    from hearts_events.cli.inference_text import show_inference
    from hearts_events.services.logs.inferring import infer_from

    with arg.sources_from(paths) as sources:
        inference, failures = infer_from(sources, options, warn)
    if inference and json:
        write_json(inference.model_dump() | {"errors": [each.as_json() for each in failures]})
    elif inference:
        show_inference(inference)
    for failure in failures:
        warn(f"error: {failure.source}: {failure.message}")
    raise typer.Exit(2 if failures else 0)


@commands.command()
@reads_files("format", "row", "cell", "layout", "scores")
def profile(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A log; - is standard input.")],
    options: "ReadOptions",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it here.")] = None,
) -> None:
    """Print the profile that reads a log, to edit or to give as --format."""
    from hearts_events.services.logs.files import write_whole
    from hearts_events.services.logs.profiling import profile_of

    with arg.sources_from([path]) as (source,):
        text = profile_of(source, options)
    if out:
        write_whole(out, text.encode())
    else:
        write_data(text)
