"""The time of day, from discord.py so that a simulated Discord can move it."""

import discord

from dreadpost_rules.model import Instant


def now() -> Instant:
    return int(discord.utils.utcnow().timestamp())
