"""A game as a book and as data, and the check of its dice."""
