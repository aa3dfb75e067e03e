"""What each hand scores: as computed, as reported, and as ruled."""
