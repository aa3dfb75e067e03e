"""The operations that the commands and the dashboard share."""
