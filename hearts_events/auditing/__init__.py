"""The audit. `passes.py` names the passes in order, and each has a folder or module here."""
