"""The script that Streamlit runs."""

from importlib import import_module

# By name, because this folder is a package only once it is installed.
import_module("hearts_events.dashboard.shell.frame").run()
