"""What comes in: a command, button or form becomes a move or a page, and is answered."""
