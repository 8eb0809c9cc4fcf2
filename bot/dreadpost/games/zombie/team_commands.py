"""Making teams, and finding each a channel that its rivals cannot read."""

import asyncio
from contextlib import suppress
from typing import Final

import discord
from discord import app_commands

from dreadpost.plugin import (
    AMBER,
    MOSS,
    Answer,
    Cog,
    GameChannel,
    Line,
    Post,
    Request,
    Submit,
    bold,
    group,
    lines,
    names,
    permissions,
    places,
    room_link,
    slash,
    small,
    suggestions,
)
from dreadpost_rules.game import Command
from dreadpost_rules.model import MAIN_ROOM, OverLimit, Unavailable
from dreadpost_rules.names import listed
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.teams import AddTeam, Assign, DealTeams, RemoveTeam, RenameTeam
from dreadpost_rules.zombie.view import TeamView, ZombieView

TOO_MANY_THREADS = 160006
ONE_WEEK_IN_MINUTES: Final = 10080


class TeamCommands(Cog):
    group("gm team", "Split the survivors into teams")

    @slash("gm team add", "Add a team, with a channel of its own")
    @app_commands.describe(name="The team's name", channel="Where it plays. Without this, I make a private thread")
    async def add_team(self, request: Request, name: Line, channel: GameChannel | None = None) -> Answer:
        request.check(AddTeam(name=name, channel=0))
        if channel:
            places.require_usable(request.interaction, channel)
        return _checked(AddTeam(name=name, channel=channel.id if channel else await _new_thread(request, name)))

    @slash("gm team rename", "Give a team another name")
    @app_commands.describe(team="Which team", name="Its new name")
    @app_commands.autocomplete(team=suggestions("team"))
    def rename_team(self, request: Request, team: Line, name: Line) -> Answer:
        return RenameTeam(team=team, name=name)

    @slash("gm team remove", "Disband a team. Its channel is left as it is")
    @app_commands.describe(team="Which team")
    @app_commands.autocomplete(team=suggestions("team"))
    def remove_team(self, request: Request, team: Line) -> Answer:
        return RemoveTeam(team=team)

    @slash("gm team assign", "Put a player on a team")
    @app_commands.describe(player="Who", team="Which team")
    @app_commands.autocomplete(team=suggestions("team"))
    def assign(self, request: Request, player: discord.User, team: Line) -> Answer:
        return _checked(Assign(seat=request.seat_of(player.id), team=team))

    @slash("gm team unassign", "Take a player off their team")
    @app_commands.describe(player="Who")
    def unassign(self, request: Request, player: discord.User) -> Answer:
        return _checked(Assign(seat=request.seat_of(player.id), team=None))

    @slash("gm team deal", "Deal the survivors evenly over the teams")
    def deal(self, request: Request) -> Answer:
        return _checked(DealTeams())


def _checked(command: Command) -> Submit:
    return Submit(command, then=_report)


async def _new_thread(request: Request, name: str) -> int:
    guild, place = request.interaction.guild, request.record.rooms[MAIN_ROOM]
    assert guild
    try:
        home = guild.get_channel_or_thread(place) or await guild.fetch_channel(place)
        parent = home.parent if isinstance(home, discord.Thread) else home
        if isinstance(parent, discord.TextChannel) and not parent.is_news():
            thread = await parent.create_thread(
                name=f"Team {' '.join(name.split())}",
                type=discord.ChannelType.private_thread,
                invitable=False,
                auto_archive_duration=ONE_WEEK_IN_MINUTES,
            )
            return thread.id
    except (discord.Forbidden, discord.NotFound):
        pass
    except discord.HTTPException as error:
        if error.code != TOO_MANY_THREADS:
            raise
        raise OverLimit("This server has all the open threads that it may. Close one, or name a channel.") from None
    raise Unavailable(
        "I cannot make a private thread here: that takes a text channel and Create Private Threads. "
        "Give me that permission, or name a channel for the team."
    )


async def _report(request: Request) -> Post:
    view = request.view_of(ZOMBIE)
    guild = request.interaction.guild
    assert guild
    found = await asyncio.gather(*(_member(guild, request.record.seats[sheet.seat]) for sheet in view.sheets))
    members = {sheet.name: member for sheet, member in zip(view.sheets, found, strict=True) if member}
    warnings = [w for team in view.teams for w in _warnings(team, guild, request.record.rooms[team.room], members)]
    teams = [f"{bold(t.name)} plays in {room_link(t.room)}: {names(t.members) or 'nobody yet'}." for t in view.teams]
    text = lines(*teams, *(f"**Warning:** {warning}" for warning in warnings), small(_next(view)))
    return Post(text, AMBER if warnings else MOSS)


def _next(view: ZombieView) -> str:
    if len(view.teams) < 2:
        return "A mission takes two teams: `/gm team add` makes another."
    if not all(team.members for team in view.teams):
        return "`/gm team deal` shares the survivors out, and `/gm team assign` places one."
    return "During play, `/gm mission` sets the teams against each other."


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    with suppress(discord.HTTPException):
        return await guild.fetch_member(user_id)
    return None


def _warnings(team: TeamView, guild: discord.Guild, place: int, members: dict[str, discord.Member]) -> list[str]:
    where, channel = room_link(team.room), guild.get_channel_or_thread(place)
    thread = channel if isinstance(channel, discord.Thread) else None
    parent = thread.parent if thread else channel
    if parent is None:
        return [f"I cannot see {where}, so I cannot tell who can read it."]
    readers = set()
    for name, member in members.items():
        granted = parent.permissions_for(member)
        # The bot fills a private thread itself, and only moderators can look in from outside.
        let_in = not (thread and thread.is_private()) or name in team.members or granted.manage_threads
        if granted.view_channel and let_in:
            readers.add(name)
    rivals, shut_out = sorted(readers - set(team.members)), sorted(members.keys() & set(team.members) - readers)
    lacking = permissions.lacking(parent.permissions_for(guild.me), thread=thread is not None)
    return [
        *([f"I cannot write in {where} without {listed(lacking)}."] if lacking else []),
        *(
            [f"{names(rivals)} can read {where}, and would see its mission rolls without being on its team."]
            if rivals
            else []
        ),
        *([f"{names(shut_out)} cannot read {where}, and so cannot roll there."] if shut_out else []),
    ]
