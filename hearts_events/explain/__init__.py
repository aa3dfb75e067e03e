"""Why a game has its findings. Nothing here changes a verdict.

An audit never explains itself. `explained_report` adds house rules and a sheet's repairs, at the
cost of up to six more audits, so ask for it once, and only where they are shown.
"""
