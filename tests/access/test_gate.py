"""The gate, called as the server calls it, with no socket."""

import asyncio
import threading
from contextlib import closing
from http.client import HTTPConnection

import browsing
import pytest
from hearts_events.dashboard.shell import callers
from hearts_events.dashboard.shell.gate import Gate
from starlette.datastructures import Headers

import hearts_events as he
from hearts_events import permission
from hearts_events.errors import NotAllowedError
from hearts_events.services.access import keys
from hearts_events.services.access.site import site_at

LOOPBACK = site_at("127.0.0.1", 8501, None)
NETWORK = site_at("192.0.2.7", 8501, None)
PROXIED = site_at("127.0.0.1", 8501, "HTTPS://Hearts.example.org:443/")


def visit(site, kind="http", path="/", query="", inside=None, **headers):
    """The caller as the application saw them, or None, and the messages sent back."""
    seen, sent = [], []
    headers = {"host": "127.0.0.1:8501"} | headers
    scope = {"type": kind, "path": path, "query_string": query.encode()}

    async def application(scope, receive, send):
        seen.append(permission.caller())
        if inside:
            await inside(receive, send)

    async def receive():
        return {"type": "websocket.receive", "bytes": b"a tap"}

    async def send(message):
        sent.append(message)

    asyncio.run(Gate(application, site)(scope | {"headers": Headers(headers).raw}, receive, send))
    return (seen[0] if seen else None), sent


def follow(site, key, path="/", query=""):
    _, (start, _) = visit(site, path=path, query=f"{query}key={key.secret}")
    return Headers(raw=start["headers"])


def cookie_for(site, key):
    return follow(site, key)["set-cookie"].partition(";")[0]


@pytest.mark.parametrize(
    ("address", "needs_keys"),
    [
        *[(address, False) for address in ("127.0.0.1", "localhost", "::1")],
        *[(address, True) for address in ("0.0.0.0", "::", "", "192.0.2.7", "club-laptop")],
    ],
)
def test_only_loopback_needs_no_key(address, needs_keys):
    assert site_at(address, 8501, None).needs_keys == needs_keys


@pytest.mark.parametrize(
    "url", ["hearts.example.org", "https://a.example/hearts", "http://a:b", ""]
)
def test_a_public_url_is_a_whole_site(url):
    with pytest.raises(he.HeartsError, match="not the address of a site"):
        site_at("127.0.0.1", 8501, url)


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("site", "headers", "is_let_in"),
    [
        (LOOPBACK, {}, True),
        (LOOPBACK, {"host": "[::1]:9000", "origin": "http://[::1]:9000"}, True),
        (LOOPBACK, {"host": "other.example:8501"}, False),
        (LOOPBACK, {"host": "192.0.2.7:8501"}, False),
        (LOOPBACK, {"host": "["}, False),
        (LOOPBACK, {"origin": "http://other.example"}, False),
        (LOOPBACK, {"origin": "http://127.0.0.1:3000"}, False),
        (LOOPBACK, {"origin": "null"}, False),
        (LOOPBACK, {"x-forwarded-for": "192.0.2.9"}, False),
        (PROXIED, {"x-forwarded-for": "192.0.2.9"}, True),
        (NETWORK, {"host": "192.0.2.7:8501", "origin": "http://192.0.2.7:8501"}, True),
        (NETWORK, {"host": "192.0.2.7.other.example:8501"}, False),
        (PROXIED, {"host": "hearts.example.org", "origin": "https://hearts.example.org"}, True),
        (PROXIED, {"origin": "https://hearts.example.org"}, True),
        (PROXIED, {"host": "hearts.example.org", "origin": "https://blog.example.org"}, False),
    ],
)
def test_another_host_or_origin_is_refused_even_with_a_key(store, kind, site, headers, is_let_in):
    cookie = cookie_for(site, keys.key_for(store, "director")) if site.needs_keys else ""
    assert bool(visit(site, kind, cookie=cookie, **headers)[0]) == is_let_in


@pytest.mark.parametrize("site", [NETWORK, PROXIED])
def test_without_a_key_nothing_is_let_in(store, site):
    cookie = cookie_for(site, keys.key_for(store, "director"))
    for attempt in [{}, {"cookie": cookie[:-1]}, {"query": "key="}, {"query": "key=x"}]:
        caller, sent = visit(site, **attempt)
        assert (caller, sent[0]["status"]) == (None, 403)
        assert visit(site, "websocket", **attempt) == (
            None,
            [{"type": "websocket.close", "code": 1008}],
        )


def test_a_link_leaves_its_key_in_a_cookie_and_not_in_the_address(store):
    key = keys.key_for(store, "viewer")
    answer = follow(PROXIED, key, "/replay", "game=ab&")
    assert answer["location"] == "/replay?game=ab"
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(answer["set-cookie"].split("; "))
    assert "Secure" not in follow(NETWORK, key)["set-cookie"]
    assert follow(NETWORK, key, "//\\other.example")["location"] == "/%5Cother.example"
    assert visit(PROXIED, cookie=cookie_for(PROXIED, key))[0] == ("viewer", key.name, None)


@pytest.mark.parametrize("first", ["receive", "send"])
def test_an_open_websocket_passes_nothing_once_its_key_is_revoked(store, first):
    key, received = keys.key_for(store, "director"), []

    async def session(receive, send):
        received.append((await receive())["type"])
        await send({"type": "websocket.send"})
        keys.revoke(store, key.name)
        if first == "send":
            await send({"type": "websocket.send"})
        received.append((await receive())["type"])
        await send({"type": "websocket.send"})

    _, sent = visit(NETWORK, "websocket", inside=session, cookie=cookie_for(NETWORK, key))
    assert received == ["websocket.receive", "websocket.disconnect"]
    assert [message["type"] for message in sent] == ["websocket.send", "websocket.close"]


def test_a_thread_that_belongs_to_no_page_is_refused(store, monkeypatch):
    game, refused = store.new(["Ann", "Ben"]), []
    monkeypatch.setattr(permission, "_otherwise", permission._otherwise)
    monkeypatch.setattr(callers, "_site", None)
    callers.require_keys(NETWORK)

    def work():
        for attempt in (store.games, lambda: store.load(game), lambda: store.new(["Cat", "Dan"])):
            try:
                attempt()
            except NotAllowedError:
                refused.append(True)

    (thread := threading.Thread(target=work)).start()
    thread.join()
    assert len(refused) == 3


@pytest.mark.slow
def test_the_users_streamlit_settings_do_not_open_it_to_other_websites(store, tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text(
        '[server]\nenableCORS = false\nenableXsrfProtection = false\nbaseUrlPath = "elsewhere"\n'
    )
    with browsing.dashboard(store.path, cwd=tmp_path) as url:
        connection = HTTPConnection(url.removeprefix("http://"))
        connection.request("GET", "/_stcore/health")
        with closing(connection), connection.getresponse() as answer:
            assert (answer.status, answer.headers["Access-Control-Allow-Origin"]) == (200, None)
            assert "xsrf" in answer.headers["Set-Cookie"]
