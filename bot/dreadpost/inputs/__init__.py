"""Dates, lengths of time and places, as people type them."""
