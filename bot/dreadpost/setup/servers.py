"""What is wrong with the bot on Discord's side."""

from collections.abc import AsyncIterator, Iterator
from typing import Any

import discord

from dreadpost.interactions import permissions
from dreadpost.setup.account import PORTAL
from dreadpost.setup.findings import Finding
from dreadpost_rules.names import capped, counted, listed

PAGE = 200
# Looking at a server's channels takes three requests, so past this many only the bot's roles are read.
IN_DETAIL = 25
NAMED = 5
MEND = "Open the invite link below again, or turn them on in Server Settings, Roles."


def application(app: discord.AppInfo) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        yield Finding(
            "WRONG",
            "Application: it has an Interactions Endpoint URL, so Discord sends commands there and not to the bot. "
            f"Empty that field at {PORTAL}/{app.id}/information",
        )
    if app.bot_require_code_grant:
        yield Finding(
            "WRONG",
            f"Application: the invite link needs Requires OAuth2 Code Grant turned off at {PORTAL}/{app.id}/bot",
        )


async def servers(client: discord.Client) -> AsyncIterator[Finding]:
    joined: list[Any] = []
    while len(page := await client.http.get_guilds(PAGE, after=joined[-1]["id"] if joined else None)) == PAGE:
        joined += page
    joined += page
    if not joined:
        yield Finding("note", "Servers: the bot is on none yet. Add it with the invite link below.")
    for number, server in enumerate(joined):
        channels = await _channels(client, int(server["id"])) if number < IN_DETAIL else {}
        # Anyone can name a server, and this goes to a terminal.
        for finding in _server(f"Server {server['name']!r}", discord.Permissions(int(server["permissions"])), channels):
            yield finding


async def _channels(client: discord.Client, guild_id: int) -> dict[str, discord.Permissions]:
    assert client.user
    try:
        guild = await client.fetch_guild(guild_id)
        me, channels = await guild.fetch_member(client.user.id), await guild.fetch_channels()
    except (discord.Forbidden, discord.NotFound):
        return {}
    return {f"#{each.name}": each.permissions_for(me) for each in channels if isinstance(each, discord.TextChannel)}


def _server(name: str, by_role: discord.Permissions, channels: dict[str, discord.Permissions]) -> Iterator[Finding]:
    shut = {place: lacks for place, has in channels.items() if (lacks := permissions.lacking(has, thread=False))}
    lacking, usable = permissions.lacking(by_role, thread=False), len(channels) - len(shut)
    if lacking and not usable:
        yield Finding("WRONG", f"{name}: the bot's role lacks {listed(lacking)}, so no game can run. {MEND}")
        return
    if shut:
        # Without View Channel, Discord takes every other permission away.
        named = [f"{place} ({lacks[0]})" for place, lacks in shut.items()]
        yield Finding(
            "note" if usable else "WRONG",
            f"{name}: a missing permission keeps games out of {listed(capped(named, NAMED))}. "
            "To play there, allow it for the bot in Edit Channel, Permissions.",
        )
    missed = permissions.missed(by_role)
    if not (by_role.administrator or by_role.send_messages_in_threads):
        missed.append("Send Messages in Threads (to play in threads and forum posts)")
    if missed:
        yield Finding("note", f"{name}: games work better with {listed(missed)}. {MEND}")
    if usable or not channels:
        yield Finding("ok", f"{name}: games can run" + (f" in {counted(usable, 'channel')}." if channels else "."))
