"""Reading and auditing files, with nothing stored."""
