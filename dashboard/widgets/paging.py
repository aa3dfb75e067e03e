"""The one place that pages a long list, so that no list stops without a word."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from ..shell import kept

T = TypeVar("T")


@contextmanager
def page_of(total: int, size: int, key: str) -> Iterator[range]:
    """Gives the places of the items on the chosen page, and draws the pager below them."""
    pages, key = -(-total // size), f"page-{key}"
    if kept.value(key, 1) > max(1, pages):
        kept.put(key, 1)
    start = (kept.value(key, 1) - 1) * size
    shown = range(start, min(total, start + size))
    yield shown
    if pages > 1:
        with st.container(horizontal=True, vertical_alignment="center"):
            kept.kept(st.pagination, pages, key=key, max_visible_pages=5)
            st.caption(f"{shown.start + 1:,} to {shown.stop:,} of {total:,}", width="content")


@contextmanager
def paged(items: Sequence[T], size: int, key: str) -> Iterator[Sequence[T]]:
    with page_of(len(items), size, key) as shown:
        yield items[shown.start : shown.stop]
