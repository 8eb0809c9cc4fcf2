"""The commands that every game shares. Importing one hangs it on the tree."""

from bot.cogs import (
    absence,
    catching_up,
    clock,
    damage,
    dice,
    export,
    fixing,
    help,
    lobby,
    mending,
    notify,
    play,
    privacy,
    seats,
    speaking,
)

__all__ = [
    "absence",
    "catching_up",
    "clock",
    "damage",
    "dice",
    "export",
    "fixing",
    "help",
    "lobby",
    "mending",
    "notify",
    "play",
    "privacy",
    "seats",
    "speaking",
]
