"""Whole games played against the real rules, to measure how hard they are."""
