"""Zombie survival. docs/zombie.md has the rules, under the headings that name these files."""
