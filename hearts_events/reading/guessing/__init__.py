"""What the readers of logs, tables and sheets share when a file does not say how to read it."""
