"""The record cut into hands, with what it says of the score and the time of each."""
