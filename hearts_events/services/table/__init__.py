"""At the table: keeping score, playing the computer, and reviewing moves."""
