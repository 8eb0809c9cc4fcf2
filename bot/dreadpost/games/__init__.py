"""Each game as it appears on Discord."""
