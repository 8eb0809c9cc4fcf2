import discord

from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game
from tests.bot.games.zombie.test_bad_input import refused
from tests.bot.server import text_of

THREATS = [("physical", "Horde", 30), ("physical", "Gate", 12)]


def moderator(server):
    role = server.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    return server.person("Mo", roles=[role])


async def test_an_undo_shows_what_it_takes_back_and_is_never_a_re_roll(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    first = await act(ann, "Horde")
    question = await gm.slash("game undo")
    assert question.private
    assert "Take back Ann's roll?" in question
    await gm.click("Confirm", question)
    assert "**Taken back:** Ann's roll." in server.story()
    assert "Nobody is on it" in text_of(server.board)
    assert (await act(ann, "Horde")).text == first.text


async def test_an_undo_crosses_a_dusk_even_a_fatal_one(server):
    gm, (ann,) = await open_game(server, "Ann", THREATS)
    await end_day(gm)
    await end_day(gm)
    assert "Defeat" in text_of(server.board)
    await server.restart()
    await gm.confirmed("game undo")
    assert "## Day 2" in text_of(server.board)
    assert "Wounded" in await ann.slash("sheet")
    await gm.confirmed("game undo")
    assert "unhurt" in await ann.slash("sheet")
    assert "infection roll" not in await gm.slash("gm secrets")


async def test_public_facts_are_amended_in_public_and_secret_ones_in_private(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    form = await gm.slash("game amend", subject="ann")
    await gm.click("Confirm", await gm.submit(form, field="tools", value="Saw", reason="Lost the rest"))
    assert "**Amended:** **Ann**, tools, from Axe, Rope to **Saw**.\n> Lost the rest" in server.story()
    assert "once): Saw" in await ann.slash("sheet")

    before = server.posts()
    assert "from 12 to **9**" in await gm.confirmed(
        "game amend", subject="Gate", field="level", value="9", reason="Typo"
    )
    await gm.confirmed("game amend", subject="Bob", field="infected", value="yes", reason="A scratch")
    assert "**Bob** is infected" in await gm.slash("gm secrets")
    assert "Taken back" in await gm.confirmed("game undo")
    assert "**Bob** is infected" not in await gm.slash("gm secrets")
    assert server.posts() == before


async def test_a_vetoed_narration_is_rewritten_and_its_dice_stand(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    server.dice["action"] = 2
    await act(ann, "Horde", narration="I throw soup.")
    vetoed = await gm.slash("gm veto", survivor="Ann", reason="Soup?")
    assert server.pinged(server.channel.last_message) == {ann.id}
    assert "**Open vetoes**\nAnn" in await gm.slash("gm secrets")
    assert "> I throw the pot." in await ann.submit(
        await ann.click("Rewrite narration", vetoed), narration="I throw the pot."
    )
    assert "Ann 8 (leads)" in text_of(server.board)

    await gm.slash("gm veto", survivor="Ann", tool="axe")
    await ann.submit(await ann.click("Name a tool"), name="Spade")
    assert "once): Rope, Spade" in await ann.slash("sheet")


async def test_rewards_and_runs_work_by_command(server):
    gm, (ann, bob, cy) = await open_game(server, "Ann Bob Cy", [("physical", "Horde", 5), ("physical", "Gate", 19)])
    await gm.slash("gm threat edit", threat="Horde", milestone=True)
    server.dice["action"] = 4
    await act(ann, "Horde")
    await bob.slash("scavenge", what="Strong", narration="I try the pharmacy.")
    await cy.submit(await cy.slash("explore"), trait="Strong", narration="I climb the mast.")
    await end_day(gm)
    assert "\n\nFor Recovery mission, **Bob** gets two tools." in server.story()
    assert "**Exploration run: physical** succeeds" in server.story()
    await bob.slash("reward", tool="Bandages")
    assert "Bandages, Rope, something scavenged ×2" in await bob.slash("sheet")

    await gm.confirmed("game amend", subject="Ann", field="wounded", value="yes", reason="For the test")
    rolled = await act(ann, "Gate", "Quick, Axe")
    assert "Rolled **15** with Quick and Axe" in rolled and "3, 3" not in rolled
    dice = await ann.click("Details", rolled)
    assert "Quick: 4, 4, 4 → 3, 3, 3 = 9\nAxe: 4, 4 → 3, 3 = 6\n-# On every die: Wounded −1" in dice
    await ann.click("Add +4", await ann.slash("reward"))
    assert "15 + 4 = **19**, needs 20: **1 more** to go." in server.story()


async def test_the_tag_page_shows_exact_odds_and_its_menus_change_them(server):
    _, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 7), ("science", "Serum", 30)])
    page = await ann.slash("tag", what="Calm", against="physical")
    assert "**41.7%** to beat it" in page
    page = await ann.select(page, "tools", "Axe")
    assert "Calm 2d6 + Axe 2d6 = **4d6**\n**97.3%**" in page
    page = await ann.select(page, "threat", "Serum")
    assert "**0%**" in page
    assert "Axe, Rope" in await ann.slash("sheet")
    await ann.submit(await ann.click("Roll", page), narration="I guess.")
    assert "**Ann** leads against **Serum**" in server.story()


async def test_someone_who_has_seen_the_secrets_cannot_return_as_a_player(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    dee, heir = server.people("Dee Heir")
    await refused(server, gm.slash("gm deputy", member=ann), "Ann", "illegal")
    await gm.slash("gm deputy", member=dee)
    assert "Gate" in await dee.slash("gm secrets")
    await end_day(dee)
    assert dee.dms == gm.dms != []
    await gm.slash("gm deputy", member=dee)
    await gm.confirmed("gm handover", member=heir)
    assert "Gate" in await heir.slash("gm secrets")
    for former in (gm, dee):
        await refused(server, former.slash("gm secrets"), "GM", "forbidden")
        await refused(server, former.click("All secrets", where=former.dm), "GM", "forbidden")
        await refused(server, former.slash("game join", name="Spy", traits=TRAITS), "secrets", "illegal")
        await refused(server, heir.slash("game replace", player=ann, substitute=former), "secrets", "illegal")


async def test_a_moderator_moves_reassigns_and_ends_a_game_without_seeing_its_secrets(server):
    _, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    mo, heir, annex = moderator(server), server.person("Heir"), server.guild.create_text_channel("annex")
    await refused(server, mo.slash("gm secrets"), "GM", "forbidden")
    await refused(server, ann.slash("game move", channel=annex), "host", "forbidden")
    await mo.confirmed("gm handover", member=heir)
    await mo.slash("game move", channel=annex)
    assert "## Day 1" in text_of(annex.pinned_messages()[0])
    assert server.channel.pinned_messages() == []
    assert "Gate" in await heir.slash("gm secrets", where=annex)
    await mo.confirmed("game end", where=annex)
    assert "is closed" in server.story(annex)
    assert not any("Gate" in text_of(message) for place in (server.channel, annex) for message in mo.sees(place))
    assert not mo.dms


async def test_a_game_whose_channel_is_gone_pauses_and_loses_no_post(server):
    gm, _ = await open_game(server, "Ann Bob", THREATS, pace="2h")
    annex = server.guild.create_text_channel("annex")
    await server.bot.get_channel(server.channel.id).delete()
    await server.wait(3 * 3600)
    assert "the clock of **Zombie survival** is stopped" in gm.dms[0]
    await gm.slash("game move", where=annex)
    assert "Nobody is on Horde" in server.story(annex)
    assert "## Day 1" in text_of(annex.pinned_messages()[0])


async def test_a_game_runs_in_a_thread_and_in_a_forum_post(server):
    gm, ann = server.people("Gil Ann")
    forum = server.guild.create_forum_channel("games")
    await server.env.settle()
    await server.bot.get_channel(server.channel.id).create_thread(name="side", type=discord.ChannelType.public_thread)
    await server.bot.get_channel(forum.id).create_thread(name="post", content="A game")
    for place in (*server.channel.threads, *forum.threads):
        await gm.slash("game new", game="zombie", where=place)
        await ann.click("Quick join", where=place)
        await gm.click("Start the game", where=place)
        await ann.click("Rest", where=place)
        await gm.slash("gm day", where=place)
        assert "## Day 2" in text_of(place.pinned_messages()[0])
    assert len(forum.threads) == len(server.channel.threads) == 1


async def test_a_new_game_names_the_permissions_that_the_bot_lacks(server):
    def channel(name, **denied):
        return server.guild.create_text_channel(
            name, overwrites={server.guild.me: discord.PermissionOverwrite(**denied)}
        )

    gm = server.person("Gil")
    mute = channel("mute", send_messages=False, attach_files=False)
    assert "without Send Messages and Attach Files" in await gm.slash("game new", game="zombie", where=mute)
    assert await server.record(mute) is None
    assert "Pin Messages (to pin" in await gm.slash(
        "game new", game="zombie", where=channel("bare", pin_messages=False)
    )


async def test_a_gm_who_starts_with_no_threats_is_told_how_to_add_them(server):
    gm, _ = await open_game(server, threats=(), start=False)
    assert "none written yet. `/gm threat add`" in text_of(server.board)
    dawn, advice = (await gm.click("Start the game")).messages
    assert not dawn.ephemeral and advice.ephemeral and "no threats" in text_of(advice)
    assert "**No threats yet.**" in text_of(server.board)
    await gm.slash("gm threat add", stack="physical", name="Horde", level=10)
    assert "No threats yet" not in text_of(server.board) and "**Horde** · needs 11" in text_of(server.board)


async def test_a_gm_who_starts_with_threats_is_not_warned(server):
    gm, _ = await open_game(server, start=False)
    assert "no threats" not in await gm.slash("game start")
