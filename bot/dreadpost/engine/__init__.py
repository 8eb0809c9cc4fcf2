"""Runs the games: the one writer and the clock. Nothing here knows Discord."""
