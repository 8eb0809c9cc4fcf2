"""Afraid: Teen Slasher. Rule numbers in refusals are those of docs/slasher.md."""
