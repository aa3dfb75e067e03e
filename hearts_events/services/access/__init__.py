"""Who may use a shared dashboard, and the keys that let them in."""
