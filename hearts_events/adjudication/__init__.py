"""The fold over hands: corrections, rulings, the three scores and the report."""
