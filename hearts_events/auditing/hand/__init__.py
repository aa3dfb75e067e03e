"""One hand's cards: who held what, each step checked, and slips in the record mended."""
