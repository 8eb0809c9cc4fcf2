"""Afraid: Teen Slasher on Discord."""
