"""A log's fields, held against its plays: which role each has, and which are left unread."""
