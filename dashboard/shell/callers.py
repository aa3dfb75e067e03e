"""Whose key a page runs with. Streamlit runs pages in threads that the gate does not reach."""

from contextlib import AbstractContextManager, nullcontext

import streamlit as st

from hearts_events.permission import calling_as, identify_by_default
from hearts_events.services.access.site import Site

from .gate import holder_of

_site: Site | None = None


def require_keys(site: Site) -> None:
    """Callbacks run before the page, so they go by the session's cookies, like the page.

    Any other thread has no cookies, and is refused.
    """
    global _site
    _site = site
    identify_by_default(lambda: holder_of(site, st.context.cookies)())


def for_this_run() -> AbstractContextManager[None]:
    """The cookies go if the connection drops, which must not refuse a tap that has arrived."""
    return calling_as(holder_of(_site, st.context.cookies)) if _site else nullcontext()
