"""What every request and websocket passes first: the check of its host, its origin and its key."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from urllib.parse import quote, urlencode, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hearts_events.errors import HeartsError
from hearts_events.permission import Identify, calling_as
from hearts_events.services.access import keys
from hearts_events.services.access.site import Site
from hearts_events.services.keeping.store import Store
from hearts_events.wording import sentence

_COOKIE_SECONDS = 365 * 24 * 3600
_POLICY_VIOLATION = 1008
_NO_STORE = {"Cache-Control": "no-store"}
_WRONG_HOST = "the dashboard does not answer to this name; use the address that it printed"
_WRONG_ORIGIN = "the dashboard does not answer other websites"
_NO_PROXY = "to use the dashboard behind a proxy, start it with --public-url"
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def holder_of(site: Site, cookies: Mapping[str, str]) -> Identify:
    return partial(keys.caller_with, Store(), cookies.get(_cookie_name(site)))


def _cookie_name(site: Site) -> str:
    """Cookies ignore ports, and two dashboards on one machine must not share one."""
    return f"hearts_events_key_{urlsplit(site.url).port or 0}"


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        if answer := self._own_answer(request):
            if scope["type"] == "http":
                await answer(scope, receive, send)
            else:
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
            return
        if not self._site.needs_keys:
            await self._app(scope, receive, send)
            return
        identify = holder_of(self._site, request.cookies)
        if scope["type"] == "websocket":
            socket = _WatchedSocket(identify, receive, send)
            receive, send = socket.receive, socket.send
        # Routes and deferred downloads inherit this. A page's own thread does not: see `callers`.
        with calling_as(identify):
            await self._app(scope, receive, send)

    def _own_answer(self, request: HTTPConnection) -> Response | None:
        """A refusal, or the answer to a link. None lets the request in."""
        site, host = self._site, request.headers.get("host", "")
        if not site.answers_to(host):
            return _refusal(_WRONG_HOST)
        # Streamlit must never see a foreign origin, or it looks up the machine's public address.
        if not site.is_own_origin(request.headers.get("origin", site.url), host):
            return _refusal(_WRONG_ORIGIN)
        if not site.needs_keys:
            # Through a proxy, everybody would seem to be on this machine, and so be the director.
            is_proxied = any(header in request.headers for header in _PROXY_HEADERS)
            return _refusal(_NO_PROXY) if is_proxied else None
        try:
            if (secret := request.query_params.get(keys.PARAMETER)) is not None:
                keys.caller_with(Store(), secret)
                return self._key_moved_to_a_cookie(request, secret)
            holder_of(site, request.cookies)()
        except HeartsError:
            return _refusal(keys.NO_KEY)  # Nor is a stranger told where a damaged file is.
        return None

    def _key_moved_to_a_cookie(self, request: HTTPConnection, secret: str) -> Response:
        query = [pair for pair in request.query_params.multi_items() if pair[0] != keys.PARAMETER]
        # With two slashes, the path would name another site.
        path = "/" + quote(request.scope["path"].lstrip("/"))
        response = RedirectResponse(f"{path}?{urlencode(query)}".rstrip("?"), 303, _NO_STORE)
        response.set_cookie(
            _cookie_name(self._site),
            secret,
            max_age=_COOKIE_SECONDS,
            secure=self._site.url.startswith("https:"),
            httponly=True,
            samesite="lax",  # A strict cookie is withheld when a link is followed from elsewhere.
        )
        return response


def _refusal(message: str) -> Response:
    return PlainTextResponse(sentence(message), 403, _NO_STORE)


class _WatchedSocket:
    """A websocket that passes nothing more, either way, once its key is revoked."""

    def __init__(self, identify: Identify, receive: Receive, send: Send) -> None:
        self._identify, self._receive, self._send = identify, receive, send
        self._is_closed = False

    async def receive(self) -> Message:
        message = await self._receive()
        if await self._is_still_allowed():
            return message
        return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}

    async def send(self, message: Message) -> None:
        if await self._is_still_allowed():
            await self._send(message)

    async def _is_still_allowed(self) -> bool:
        if not self._is_closed:
            try:
                self._identify()
            except HeartsError:
                self._is_closed = True
                with suppress(OSError, RuntimeError):  # The browser may have closed it first.
                    await self._send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        return not self._is_closed
