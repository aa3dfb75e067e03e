"""A browser and an empty store for each file of tests, so that their order cannot matter."""

import os
import re
from contextlib import ExitStack
from functools import cache

import browsing
import pytest
from playwright.sync_api import expect

import hearts_events as he

expect.set_options(timeout=20_000)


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


@pytest.fixture
def new_device(site, request):
    """Opens a page with its own cookies. An error, or a request to another host, fails."""
    url, chromium, _ = site
    pages, complaints = [], []

    def note_if_foreign(sent):
        if not sent.url.startswith((f"{url}/", f"blob:{url}/", "data:")):
            complaints.append(sent.url)

    def open_page(width=1280, height=720):
        context = chromium.new_context(base_url=url, viewport={"width": width, "height": height})
        # Not `route`, which turns the browser's cache off and so slows every page.
        context.on("request", note_if_foreign)
        pages.append(page := context.new_page())
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        return page

    yield open_page
    for page in pages:
        expect(page.get_by_test_id("stException")).to_have_count(0)
        page.context.close()
    expected = "WebSocket|disconnected"
    if getattr(request.module, "NEEDS_KEYS", False):
        expected += "|403|does not seem to exist"
    assert [said for said in complaints if not re.search(expected, said)] == []


@pytest.fixture
def page(new_device):
    return new_device()
