"""What people are shown: states of the table, frames, sentences and pages."""
