"""The computer as a player and as a reviewer."""
