"""The SQLite store: the only place with SQL."""

from hearts_events import starting

with starting.without("pandas", "numpy"):  # They would be most of the time of a command.
    import sqlite_utils  # noqa: F401
