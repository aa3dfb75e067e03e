"""Many games at once: pieces of input, workers, and the report on them all."""
