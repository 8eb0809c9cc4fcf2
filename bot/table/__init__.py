"""Runs the games: the referee, the courier and the clock. Nothing here knows Discord."""
