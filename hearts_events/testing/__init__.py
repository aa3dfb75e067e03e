"""Testing a program that plays Hearts: cases for its rules, and matches for its strength."""
