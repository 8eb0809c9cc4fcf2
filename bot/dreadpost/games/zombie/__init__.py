"""Zombie survival on Discord."""
