"""The parts that run in the browser, such as the card table and the score pad."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_FOLDER = files("hearts_events.dashboard") / "browser"
_ADDRESS = "/browser/{edition}/{name}"


@cache
def asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


_NAMES = sorted(each.name for each in _FOLDER.iterdir())
_SCRIPTS = {name: asset(name) for name in _NAMES if name.endswith(".js")}
# The address changes with the code, so a browser never mixes old modules with new ones.
_EDITION = hashlib.sha256("".join(_SCRIPTS.values()).encode()).hexdigest()[:12]


def address_of(script: str) -> str:
    return _ADDRESS.format(edition=_EDITION, name=script)


def component(script: str, *styles: str) -> Any:
    """The default export of the module `script` draws the component."""
    # Streamlit runs this from a blob, where only a whole URL can be imported.
    module = f'await import(location.origin + "{address_of(script)}")'
    return st.components.v2.component(
        f"hearts_{script.removesuffix('.js')}",
        css="".join(map(asset, styles)) or None,
        js=f"const module = {module};\nexport default module.default;",
    )


def state_of(key: str, name: str) -> Any:
    return (st.session_state.get(key) or {}).get(name)


def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if request.path_params["edition"] != _EDITION or name not in _SCRIPTS:
        return Response(status_code=404)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(_SCRIPTS[name], media_type="text/javascript", headers=headers)


SCRIPT_ROUTE = Route(_ADDRESS, _script)
