"""A browser and an empty store for each file of tests, so that their order cannot matter."""

import os
import re
from contextlib import ExitStack
from functools import cache

import browsing
import pytest
from hearts_events.dashboard.shell import kept
from playwright.sync_api import expect

import hearts_events as he

expect.set_options(timeout=20_000)


@pytest.fixture
def one_browser(monkeypatch):
    """The test and its pages share what is kept, such as an unsaved game."""
    browser = kept._Browser({})
    monkeypatch.setattr(kept, "_browser", lambda: browser)


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """A dashboard takes seconds to start, so there is one with keys and one without."""
    with ExitStack() as running:

        @cache
        def serve(keys):
            path = tmp_path_factory.mktemp("site") / "hearts.db"
            return running.enter_context(browsing.dashboard(path, keys=keys)), path

        yield serve


@pytest.fixture(scope="module")
def site(served, request):
    if not browsing.CHROMIUM:
        required = os.environ.get("HEARTS_EVENTS_REQUIRE_BROWSER")
        (pytest.fail if required else pytest.skip)("Chromium is not on the PATH")
    url, path = served(getattr(request.module, "NEEDS_KEYS", False))
    store = he.Store(path)
    with browsing.browser() as chromium:
        yield url, chromium, store
    path.unlink(missing_ok=True)


@pytest.fixture(scope="module")
def open_tab(site):
    """A tab that stays open keeps Streamlit's scripts loaded, which halves the time of a visit."""
    tab = site[1].new_context(base_url=site[0]).new_page()
    tab.goto("/_stcore/health")
    return tab


@pytest.fixture
def new_device(site, open_tab, request):
    """Opens a page with its own cookies. An error, or a request to another host, fails."""
    url, chromium, _ = site
    pages, complaints = [], []

    def note_if_foreign(sent):
        if not sent.url.startswith((f"{url}/", f"blob:{url}/", "data:")):
            complaints.append(sent.url)

    def open_page(width=1280, height=720):
        context = chromium.new_context(base_url=url) if pages else open_tab.context
        # Not `route`, which turns the browser's cache off and so slows every page.
        context.on("request", note_if_foreign)
        pages.append(page := context.new_page())
        page.set_viewport_size({"width": width, "height": height})
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        return page

    yield open_page
    for page in pages:
        complaints += page.get_by_test_id("stException").all_inner_texts()
        page.context.remove_listener("request", note_if_foreign)
    for context in {page.context for page in pages} - {open_tab.context}:
        context.close()
    for tab in set(open_tab.context.pages) - {open_tab}:
        tab.close()
    open_tab.context.clear_cookies()
    open_tab.evaluate("localStorage.clear()")
    expected = "WebSocket|disconnected"
    if getattr(request.module, "NEEDS_KEYS", False):
        expected += "|403|does not seem to exist"
    assert [said for said in complaints if not re.search(expected, said)] == []


@pytest.fixture
def page(new_device):
    return new_device()
