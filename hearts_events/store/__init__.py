"""The SQLite store: the only place with SQL.

Triggers keep these tables append-only:

    events               a row an event, with its hash and its line in the source
    streams              a row a game: when it was added, and from where
    heads                a row an append: the seq and hash that it ended at, which show lost events
    replacements         a row each time that one game supersedes another; the latest counts
    origins, file_parts  the bytes of each imported file, and the games read from it

`games`, `reviews`, `checkpoints`, `file_names` and `openings` are caches, made again where they
fail a check.
`calls`, `practice` and `club` are no part of the record, and may change.
"""

from hearts_events import starting

with starting.without("pandas", "numpy"):  # They would be most of the time of a command.
    import sqlite_utils  # noqa: F401
