"""Zombie games set up through the bot's own commands."""

import discord

TRAITS = "Strong, Quick, Clever, Calm"


async def open_game(server, names="Ann Bob Cy Di Ed", threats=(("physical", "Horde", 10),), start=True, **options):
    """A GM, and players whose survivors have their own names, facing threats that the GM typed."""
    gm, players = server.person("Gil"), server.people(names)
    await gm.slash("game new", **{"game": "zombie", "scenario": "blank", "pace": "manual", **options})
    for player in players:
        await player.slash("game join", name=player.name, traits=TRAITS, tools="Axe, Rope")
    for stack, name, level in threats:
        await gm.slash("gm threat add", stack=stack, name=name, level=level)
    if start:
        await gm.slash("game start")
    return gm, players


async def act(player, against, what="Strong", narration="I do my best.", where=None):
    tagged = await player.slash("tag", what=what, against=against, where=where)
    assert "with this roll" in tagged, tagged
    return await player.slash("roll", narration=narration, where=where)


async def end_day(gm):
    said = await gm.slash("gm day")
    return await gm.click("Confirm", said) if "Confirm" in said.labels else said


async def split_into_teams(server, gm, players, names):
    """Gives each team a channel that only its members can read, and an equal run of the players."""
    names, channels = names.split(), []
    size = len(players) // len(names)
    for number, name in enumerate(names):
        members = players[number * size : (number + 1) * size]
        readers = {who: discord.PermissionOverwrite(view_channel=True) for who in (server.guild.me, gm.member)}
        readers |= {member.member: discord.PermissionOverwrite(view_channel=True) for member in members}
        hidden = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        channels.append(server.guild.create_text_channel(name.lower(), overwrites=hidden | readers))
        await gm.slash("gm team add", name=name, channel=channels[-1])
        for member in members:
            await gm.slash("gm team assign", player=member, team=name)
    return channels
