"""What each seat must have held, and the findings where no deal or pass fits the record."""
