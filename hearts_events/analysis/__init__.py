"""What goes beyond findings: causes, rules that fit, disputes and simulated games."""
