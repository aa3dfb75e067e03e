"""The fold over hands: findings, rulings, the three scores and the report."""
