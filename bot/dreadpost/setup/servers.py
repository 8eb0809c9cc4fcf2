"""Checks the bot's application and servers on Discord."""

from collections.abc import AsyncIterator, Iterator

import discord

from dreadpost.interactions import permissions
from dreadpost.setup.account import PORTAL
from dreadpost.setup.findings import Finding
from dreadpost_rules.names import capped, counted, listed

# Looking at a server takes three requests, out of the running bot's allowance.
MOST_SERVERS = 100
NAMED = 5
MEND = "Open the invite link below again, or turn them on in Server Settings, Roles."
TWO_FACTOR = (
    "it requires two-factor authentication for moderation. Unless the account that owns the bot has that on, "
    "/say cannot post under a character's name. --channel tries it."
)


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
    assert client.user
    joined = [server.id async for server in client.fetch_guilds(limit=MOST_SERVERS + 1, with_counts=False)]
    if not joined:
        yield Finding("note", "Servers: the bot is on none yet. Add it with the invite link below.")
    for guild_id in joined[:MOST_SERVERS]:
        try:
            guild = await client.fetch_guild(guild_id, with_counts=False)
            me, found = await guild.fetch_member(client.user.id), await guild.fetch_channels()
        except (discord.Forbidden, discord.NotFound):
            continue
        channels = {
            f"#{each.name}": each.permissions_for(me) for each in found if isinstance(each, discord.TextChannel)
        }
        # Anyone can name a server, and this goes to a terminal.
        name = f"Server {guild.name!r}"
        for finding in _server(name, me.guild_permissions, channels):
            yield finding
        if guild.mfa_level is not discord.MFALevel.disabled:
            yield Finding("note", f"{name}: {TWO_FACTOR}")
    if len(joined) > MOST_SERVERS:
        yield Finding("note", f"Servers: only {MOST_SERVERS} were looked at. --channel tries a channel of any other.")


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
