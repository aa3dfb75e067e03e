"""Events and decisions, their bytes, and the games that they make up."""
