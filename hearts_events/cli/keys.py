"""The command for the links that open a dashboard."""

from typing import Annotated

import typer

from hearts_events.cli import arguments as arg
from hearts_events.cli.output import say, warn, write_data

commands = typer.Typer()


@commands.command("keys")
def manage_keys(
    director: Annotated[bool, typer.Option("--director", help="The director's link.")] = False,
    viewer: Annotated[bool, typer.Option("--viewer", help="The link that only reads.")] = False,
    scorer: Annotated[
        str | None, typer.Option(metavar="GAME", help="The link that keeps this game's score.")
    ] = None,
    revoke: Annotated[
        str | None, typer.Option(metavar="NAME", help="First stop this key from working.")
    ] = None,
    db: arg.Db = None,
) -> None:
    """List the dashboard's links, revoke one, or print one, which is made if there is none."""
    from hearts_events.services.access import keys
    from hearts_events.services.keeping.store import Store

    store = Store(db)
    if revoke is not None:
        keys.revoke(store, revoke)
        warn(f"The key {revoke} is revoked.")
    asked: list[keys.Key] = []
    if director:
        asked.append(keys.key_for(store, "director"))
    if viewer:
        asked.append(keys.key_for(store, "viewer"))
    if scorer is not None:
        asked.append(keys.key_for(store, "scorer", scorer))
    for key in asked:
        write_data(f"{keys.link_to(store, key)}\n")
    if asked or revoke is not None:
        return
    in_use = keys.keys_in_use(store)
    for key in in_use:
        game = f"  for game {key.game[:8]}" if key.game else ""
        write_data(f"{key.name:<16} {keys.link_to(store, key)}{game}\n")
    if not in_use:
        say("No key is in use. The dashboard needs keys only with --address or --public-url.")
