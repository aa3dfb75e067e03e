"""A log that is read while it is still being written."""
