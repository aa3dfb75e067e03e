"""The Streamlit dashboard. It calls the same API as the commands: no rule, no SQL."""
