"""Rule inference, the causes behind findings, and repairs for score sheets."""
