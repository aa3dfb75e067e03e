"""Cards, rules, events, the reducer and scoring. Pure: no I/O, no clock."""
