"""The operations that commands and pages call, by what the user does."""
