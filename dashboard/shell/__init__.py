"""What is around every page: the server, keys, navigation and kept input."""
