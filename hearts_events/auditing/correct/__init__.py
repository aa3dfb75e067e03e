"""The record as it stands, after every decision that changes what was logged."""
