"""What each seat must have held, and how far the record can be trusted."""
