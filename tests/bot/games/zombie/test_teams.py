import discord

from tests.bot.games.zombie.party import act, end_day, open_game, split_into_teams
from tests.bot.games.zombie.test_bad_input import refused
from tests.bot.server import text_of

TWELVE = "Ann Bob Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou"


async def test_twelve_players_in_three_channels_go_through_every_outcome_and_an_attack(server):
    gm, players = await open_game(server, TWELVE, [("science", "Serum", 99)])
    red, blue = await split_into_teams(server, gm, players, "Red Blue")
    reds, blues, everywhere = players[:6], players[6:], (server.channel, red, blue)

    async def day(turn, red_face, blue_face):
        server.dice["action"] = red_face
        await act(reds[turn], "mission", where=red)
        server.dice["action"] = blue_face
        await act(blues[turn], "mission", where=blue)
        await end_day(gm)

    def told_everywhere(*results):
        return all("\n".join(results) in server.story(channel) for channel in everywhere)

    question = await gm.slash("gm mission", name="The drop", stack="material", level=15)
    assert "Red (6 survivors) passes 100% of the time." in question
    await gm.click("Confirm", question)
    assert all("## Mission: The drop" in server.story(channel) for channel in everywhere)
    assert server.pinged(red.last_message) == {player.id for player in reds}

    await reds[0].slash("tag", what="Strong")
    await refused(server, reds[0].slash("roll", narration="In the open."), f"Go to <#{red.id}>", "elsewhere")
    await refused(server, reds[0].click("Act"), f"Go to <#{red.id}>", "elsewhere")
    await day(0, 3, 2)
    assert told_everywhere(
        "**Red**, with **12**, fails, but no team did better, and it is spared.",
        "**Blue**, with **8**, fails, and suffers the consequence.",
    )
    assert "Mission, again: The drop" in server.story(blue)

    await server.restart()
    await day(1, 4, 1)
    assert told_everywhere("**Red**, with **16**, passes, and wins the reward.", "**Blue**, with **0**")
    assert server.story().rpartition("Dusk falls")[2].count("a tool") == 1
    assert "Rolled" not in server.story()

    await end_day(gm)
    await gm.confirmed("gm mission", name="The vigil", stack="psychological", level=15)
    await day(2, 5, 6)
    assert told_everywhere(
        "**Red**, with **20**, passes, but is outdone, and gets nothing.", "**Blue**, with **24**, passes"
    )

    await gm.confirmed("gm mission", name="The wall", stack="physical", level=15)
    await day(3, 1, 1)
    assert server.story(red).count("with **4**, fails, but no team did better") == 2

    server.dice |= {"action": 3, "defence": 2}
    await reds[4].slash("attack", target="Kit", what="Strong", where=red)
    assert server.pinged(blue.last_message) == {blues[4].id}
    await server.restart()
    await blues[4].submit(await blues[4].click("Defend", where=blue), trait="Quick")
    await act(blues[5], "Defence", "Strong", where=blue)
    await day(0, 5, 5)
    assert "**Ed** (12) fights **Kit** (18).\n\n**Ed** is **Wounded**" in server.story()
    assert server.story(blue).count("with **20**, passes, and wins") == 2
    assert not any("infection roll for **Ed**" in dm for dm in gm.dms)


async def test_a_defender_answers_with_tag_and_roll(server):
    gm, players = await open_game(server, "Ann Bob")
    _, blue = await split_into_teams(server, gm, players, "Red Blue")
    ann, bob = players
    await ann.slash("attack", target=f"<@{bob.id}>")
    assert "to put this side ahead" in await bob.slash("tag", what="Strong, Axe", where=blue)
    await bob.slash("roll", where=blue)
    assert "**Bob** stands in the **Defence of Bob against Ann**" in server.story()
    assert not (await bob.slash("rest")).private


async def test_the_bot_makes_private_threads_and_keeps_them_to_their_teams(server):
    gm, (ann, bob, cy) = await open_game(server, "Ann Bob Cy")
    for name in ("Red", "Blue"):
        await gm.slash("gm team add", name=name)
    assert "Warning" not in await gm.slash("gm team deal")
    red, blue = server.channel.threads

    async def members(thread):
        found = await (await server.bot.fetch_channel(thread.id)).fetch_members()
        return {member.id for member in found} - {server.bot.user.id}

    assert await members(red) == {gm.id, ann.id, cy.id}
    assert await members(blue) == {gm.id, bob.id}
    sub = server.person("Sub")
    await gm.confirmed("game replace", player=bob, substitute=sub)
    await gm.slash("gm team unassign", player=cy)
    assert await members(red) == {gm.id, ann.id}
    assert await members(blue) == {gm.id, sub.id}
    assert gm.dms == []


async def test_the_gm_is_told_privately_whom_to_take_out_of_a_channel_that_the_server_made(server):
    gm, players = await open_game(server, "Ann Bob Cy Di")
    red, blue = await split_into_teams(server, gm, players, "Red Blue")
    (ann, bob, cy, _), sub = players, server.person("Sub")
    await gm.slash("game settings", joining="open")
    await ann.confirmed("game replace", substitute=sub)
    await cy.confirmed("game leave")
    replaced, left = gm.dms
    assert f"<@{ann.id}> has left the team that plays in <#{red.id}>" in replaced and f"let <@{sub.id}> in" in replaced
    assert f"<@{cy.id}> has left the team that plays in <#{blue.id}>" in left
    assert not any("Warning" in server.story(channel) for channel in (server.channel, red, blue))

    await gm.slash("gm team unassign", player=bob)
    assert f"Bob can read <#{red.id}>" in await gm.slash("gm team assign", player=bob, team="Blue")


async def test_a_warning_of_who_has_left_a_team_waits_for_a_gm_whose_dms_are_closed(server):
    gm, players = await open_game(server, "Ann Bob")
    await split_into_teams(server, gm, players, "Red Blue")
    gm.close_dms()
    await players[0].confirmed("game leave")
    assert "has left the team" in await gm.slash("gm secrets")


async def test_with_no_gm_the_host_is_told_who_has_left_a_team(server):
    ann, bob = server.people("Ann Bob")
    await ann.slash("game new", game="zombie", referee="bot")
    for player in (ann, bob):
        await player.click("Quick join")
    await split_into_teams(server, ann, [ann, bob], "Red Blue")
    await bob.slash("game leave")
    assert f"<@{bob.id}> has left the team" in ann.dms[0] and not bob.dms


async def test_the_gm_is_warned_of_a_channel_that_rivals_can_read_or_the_bot_cannot_write_in(server):
    gm, (ann, _) = await open_game(server, "Ann Bob")
    mute = {server.guild.me: discord.PermissionOverwrite(send_messages=False)}
    said = await gm.slash("gm team add", name="Red", channel=server.guild.create_text_channel("red", overwrites=mute))
    assert "without Send Messages" in said
    assert "Bob can read" in await gm.slash("gm team assign", player=ann, team="red")


async def test_bad_teams_and_attacks_are_refused(server):
    gm, players = await open_game(server, "Ann Bob Cy Di")
    red, _ = await split_into_teams(server, gm, players, "Red Blue")
    ann, taken = players[0], server.guild.create_text_channel("other")
    await gm.slash("game new", game="zombie", where=taken)
    await refused(server, gm.slash("gm team add", name="Green", channel=taken), "channel", "duplicate")
    await refused(server, gm.slash("gm team add", name="Green", channel=red), "channel", "duplicate")
    await refused(server, gm.slash("game new", game="zombie", where=red), "channel", "duplicate")
    await refused(server, gm.slash("gm team assign", player=ann, team="Blue"), "Red", "duplicate")
    await refused(server, ann.slash("attack", target="Bob"), "own team", "illegal")
    await gm.confirmed("game amend", subject="Di", field="fate", value="dead", reason="She fell")
    await refused(server, ann.slash("attack", target="Di"), "dead", "illegal")
    await gm.confirmed("gm mission", name="The drop", stack="material", level=15)
    await refused(server, gm.slash("gm team deal"), "mission", "untimely")
    await refused(server, gm.slash("gm team add", name="Green"), "mission", "untimely")
    assert server.channel.threads == []

    await gm.slash("gm calloff")
    await gm.slash("gm team rename", team="Red", name="Rust")
    assert "**Ann** (Rust)" in text_of(server.board)
    await gm.slash("gm team remove", team="Rust")
    assert not (await gm.slash("game new", game="zombie", where=red)).private
