"""The commands that every game shares. Importing one hangs it on the tree."""

from bot.cogs import clock, help, lobby, mending, play, seats

__all__ = ["clock", "help", "lobby", "mending", "play", "seats"]
