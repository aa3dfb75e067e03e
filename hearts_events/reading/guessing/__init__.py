"""What the readers of logs, tables and sheets share when a file does not say how to read it.

Records that look alike share a shape, which has fields. Generators propose a role for each field,
and never choose. The builder makes events of each proposal, and `cost` ranks those readings. Each
that survives is audited. One reading holds for the whole file, so that a fault in one hand cannot
change it.

A role that would accuse the log must save a whole margin, or its field is left unread. An unread
field is a question if it has the shape of a claim: a player once a trick, a number for each player
once a hand, cards that echo nothing, or a row of numbers among a sheet's hands.

The opening lead and the breaking of hearts are what programs get wrong, so they count for little.
Words decide only what arithmetic cannot, because it is said once: a game's winner, the start of a
game that has no totals, and a table's headings.

To read a new kind of field in logs, write a function from a `Proposal` to the same proposal with
one more field read, and list it in `discovery/search.py`. `marks.rosters` is a short example.
"""
