"""Turns a command, button or form into a move or a page, and answers it."""
