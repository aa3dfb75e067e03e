"""From bytes as people save them to text, rows and JSON. Nothing here knows Hearts."""
