"""The report that programs and pages are given."""
