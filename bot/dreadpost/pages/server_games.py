"""The page of /games server:True. Every game on it is read as an outsider would read it."""

import discord

from dreadpost import access
from dreadpost.client import Interaction
from dreadpost.interactions.request import Request
from dreadpost.messages.board import END
from dreadpost.messages.post import AMBER, NIGHT, Button, Choice, Menu, Post
from dreadpost.messages.text import bold, lines, paragraphs, plain, small, when
from dreadpost.store import directory, games
from dreadpost.wallclock import now
from dreadpost_rules.model import DAY, MAIN_ROOM, Forbidden, Stale, Unavailable
from dreadpost_rules.names import capped, counted, true_keys
from dreadpost_rules.table import admission, clock, presence

PAGE = 20
# An archived thread is in no cache, so whether the asker can see it costs a request.
MOST_LOOKED_UP = 40
STALLED = "stalled"


async def server_page(request: Request) -> Post:
    """A button's `arg` is where the page begins, after `STALLED` if it lists only those."""
    if not isinstance(member := request.interaction.user, discord.Member):
        raise Unavailable("A DM has no server's games to list. Use that in a server, or leave it out for your own.")
    only, _, begins = request.arg.partition("/")
    start = directory.Position(*request.numbers(len(directory.FIRST))) if begins else directory.FIRST
    found, more = await _find(request.interaction, member, start, stalled=only == STALLED)
    sections: dict[str, list[str]] = {}
    for record, may in found:
        heading = "Lobbies" if record.state.table.phase == "lobby" else "Under way"
        sections.setdefault(heading, []).append(_entry(record, moderator=may.moderate))
    text = paragraphs(*(lines(f"### {heading}", *entries) for heading, entries in sections.items()))
    nothing = "None has stalled." if only else "You can see no game here. `/game new` opens one in any channel."
    managed = [Choice(str(record.id), record.state.table.title) for record, may in found if may.moderate]
    buttons = {
        Button("More", "server games", arg=f"{only}/{' '.join(map(str, more or ()))}", style="primary"): more,
        Button("Only the stalled", "server games", arg=STALLED): managed and not only,
        Button("Back to the top", "server games"): request.arg,
    }
    text = text or ("None so far." if more else "No more." if begins else nothing)
    return Post(text, NIGHT, buttons=true_keys(buttons), menus=[Menu("Pause, export or end a game", "manage", managed)])


async def _find(
    interaction: Interaction, member: discord.Member, position: directory.Position, *, stalled: bool
) -> tuple[list[tuple[games.Record, access.Access]], directory.Position | None]:
    """A page of the games that the member can see, and where the next begins."""
    bot, guild = interaction.client, member.guild
    found: list[tuple[games.Record, access.Access]] = []
    looked_up = 0
    while len(found) < PAGE and looked_up < MOST_LOOKED_UP:
        listed = await bot.database.read(directory.after, guild.id, position, 5 * PAGE, now() if stalled else None)
        ids: list[int] = []
        for position, place in listed.items():
            channel = guild.get_channel_or_thread(place)
            looked_up += channel is None
            # Only to spare reading it. A thread has rules of its own, which `access` knows.
            if not isinstance(channel, discord.abc.GuildChannel) or channel.permissions_for(member).view_channel:
                ids.append(position.game_id)
            if len(found) + len(ids) == PAGE:
                break
        records = await bot.database.read(games.by_id, bot.books, ids)
        seen = await access.visible(interaction, [records[id_] for id_ in ids if id_ in records and records[id_].loads])
        found += [(record, may) for record, may in seen if may.moderate or not stalled]
        if len(listed) < 5 * PAGE and position == next(reversed(listed), position):
            return found, None
    return found, position


def _entry(record: games.Record, *, moderator: bool) -> str:
    table, players = record.state.table, record.rules.players(record.state)
    taken = admission.seats_taken(table, players)
    free = (table.seats or record.rules.most_players) - taken
    way_in = {"ask": ", by request", "closed": ", closed to newcomers"}.get(table.joining or "", "")
    seats = f"{counted(free, 'seat')} free" if free > 0 and table.joining != "closed" else "no seats free"
    facts = (record.rules.title, f"{taken} playing", seats + way_in, f"pace: {table.pace}")
    return lines(
        f"{bold(table.title)} in <#{record.rooms[MAIN_ROOM]}>",
        small(plain(" · ".join(facts)) + (" · paused" if table.paused else "")),
        _stall(record) if moderator else "",
    )


def _stall(record: games.Record) -> str:
    table, players = record.state.table, record.rules.players(record.state)
    if presence.stalls_at(table) > now():
        return ""
    if table.lost_rooms:
        return (
            f"**Stalled** since {when(table.paused.since if table.paused else table.last_move)}: nobody can post there."
        )
    awaited = [seat for wait in clock.waits(record.rules, record.state) for seat in wait.seats] or [table.host]
    people = {seat: f"<@{record.seats[seat]}>" for seat in awaited if record.seats.get(seat)}
    on = [
        f"{plain(players.get(seat, 'the GM' if table.has_gm else 'the host'))} ({who})" for seat, who in people.items()
    ]
    days = (now() - table.last_move) // DAY
    return f"**Stalled** for {counted(days, 'day')}, on {', '.join(capped(on, 3))}"


async def manage_page(request: Request) -> Post:
    """Its buttons are that game's own, and check the presser's rights again."""
    record = await request.bot.loader.game(int(request.text())) if request.text().isdecimal() else None
    if not record or record.guild_id != request.interaction.guild_id:
        raise Stale("That game is gone. /games server:True lists those that there are.")
    await request.enter(record)
    if not request.moderator:
        raise Forbidden("Only a member with Manage Channels in a game's channel can do that.")
    table = record.state.table
    buttons = {
        Button("Resume", "resume") if table.paused else Button("Pause", "pause"): table.phase == "playing",
        Button("Export", "export"): True,
        END: table.phase != "closed",
        Button("All games", "server games"): True,
    }
    return Post(_entry(record, moderator=True), AMBER, buttons=true_keys(buttons))
