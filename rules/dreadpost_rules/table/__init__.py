"""What every game has: a lobby, a host, a clock, votes, undo and an end."""
