"""Commands that need no game: rules, formats, simulated games and the dashboard."""

from typing import Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import pipe_is_closed, say, table, warn, write_data, write_json

commands = typer.Typer()


@commands.command()
def rules(
    name: Annotated[str | None, typer.Argument(help="Rules to spell out.")] = None,
    json: arg.Json = False,
) -> None:
    """List the presets and variants, or spell out every option of some rules."""
    from hearts_events.services.rules import OPTIONS, PRESETS, VARIANTS, rules_named, write_value

    if name is not None:
        parsed = rules_named(name)
        if json:
            return write_json(parsed.options())
        say(parsed.name, "bold")
        rows = [[key, OPTIONS[key].meaning, write_value(v)] for key, v in parsed.options().items()]
        return table(["Option", "Meaning", "Value"], rows)
    presets = {key: preset.summary for key, preset in PRESETS.items()}
    if json:
        meanings = {key: option.meaning for key, option in OPTIONS.items()}
        return write_json({"presets": presets, "variants": VARIANTS, "options": meanings})
    table(["Preset", ""], presets.items())
    say()
    table(["Variant", ""], [[f"+{key}", effect] for key, effect in VARIANTS.items()])
    say()
    say("Rules are named PRESET[+VARIANT...][,option=value...], as in standard+jd,target=50.")
    return say("`hearts-events rules standard` lists every option.")


@commands.command()
def formats(
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the events' JSON Schema.")
    ] = False,
    json: arg.Json = False,
) -> None:
    """List the formats that can be read."""
    from hearts_events.services.logs.files import format_summaries, json_schema

    summaries = format_summaries()
    if schema or json:
        write_json(json_schema() if schema else {"formats": summaries})
    else:
        table(["Format", ""], summaries.items())
        say()
        say("`hearts-events profile LOG` shows how a log is discovered, as a profile for --format.")


@commands.command()
def simulate(
    rules: arg.RulesOption = None,
    games: Annotated[int, typer.Option(min=1, help="How many games.")] = 1,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    hands: Annotated[int | None, typer.Option(min=1, help="Stop each after this many.")] = None,
    to: Annotated[str, typer.Option(help="events, notation, openspiel or csv.")] = "events",
    engine: Annotated[
        str | None,
        typer.Option(metavar="SEATS", help="Where the engine sits, such as 0,2 or all."),
    ] = None,
    level: Annotated[str, typer.Option(help="The engine's level: easy, medium or hard.")] = "hard",
) -> None:
    """Write seeded legal games to standard output."""
    from hearts_events.services.logs.simulating import simulated_logs

    for log in simulated_logs(rules, games, seed, hands, to, engine, level, warn):
        write_data(log)
        if pipe_is_closed():
            return


@commands.command()
def dashboard(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501 up.")] = None,
    address: Annotated[
        str, typer.Option(help="Where to listen. Anywhere but loopback needs keys.")
    ] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    demo: Annotated[bool, typer.Option("--demo", help="Add the demo games first.")] = False,
    db: arg.Db = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where people reach it, such as a proxy. Needs keys."),
    ] = None,
) -> None:
    """Start the dashboard."""
    from hearts_events.cli.serving import serve

    store = arg.open_store(db, may_be_new=True)
    if demo:
        from hearts_events.services.keeping.demo import add_demo_games

        add_demo_games(store)
    serve(store, address, port, public_url, browser)
