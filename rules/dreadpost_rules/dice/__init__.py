"""Dice: those of the games, which can be checked afterwards, and free rolls."""
