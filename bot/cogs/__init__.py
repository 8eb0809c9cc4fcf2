"""The commands that every game shares. Importing one hangs it on the tree."""

from bot.cogs import clock, dice, export, help, lobby, mending, play, seats

__all__ = ["clock", "dice", "export", "help", "lobby", "mending", "play", "seats"]
