"""Parses dates, lengths of time, places and spreadsheets: text in, value out, and no Discord."""
