"""Cards, options, presets and names of rules."""
