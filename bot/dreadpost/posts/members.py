"""People call each other by their names on Discord, which the bot does not store."""

import asyncio
import re

from dreadpost.client import Bot
from dreadpost.store.games import Record
from dreadpost_rules.model import Unknown
from dreadpost_rules.names import fold

_WORD = re.compile(r"[^\W\d_]+")


async def character_meant(bot: Bot, record: Record, unknown: Unknown) -> str | None:
    """The one character among its choices whose player goes by that name. It costs a request for each of them."""
    players = record.rules.players(record.state)
    users = {name: record.seats[seat] for seat, name in players.items() if name in unknown.choices}
    known_as = await asyncio.gather(*(_names(bot, record.guild_id, user_id) for user_id in users.values()))
    wanted = fold(unknown.typed).removeprefix("@")
    found = [character for character, names in zip(users, known_as, strict=True) if wanted in names]
    return found[0] if len(found) == 1 else None


async def _names(bot: Bot, guild_id: int, user_id: int) -> set[str]:
    """Each whole, and its first word, for the likes of "bob_92" and "Bob (he/him)"."""
    async with bot.limiter.optional():
        if guild := bot.get_guild(guild_id):
            member = await guild.fetch_member(user_id)
            names = {fold(name) for name in (member.nick, member.global_name, member.name) if name}
            return names | {word for name in names for word in _WORD.findall(name)[:1]}
    return set()
