"""Who may join a running game, and removing a player, in each of the games."""

import discord
import pytest

from tests.bot.commands.test_privacy import data_of, erase, traces
from tests.bot.posts.proxy import Proxy, outage
from tests.bot.posts.table import menu, story, write
from tests.bot.server import labels, text_of

GAMES = ["zombie", "slasher", "any"]


async def join(person, game):
    if game == "any":
        return await person.slash("game join", name=f"{person.name}ka", entries=f"Zz{person.name}: 2")
    return await person.click("Do it", await person.slash("next"))


async def started(server, game, **options):
    """The GM or host, and the other three."""
    host, *others = server.people("Hal Ann Bob Cy")
    await host.slash("game new", game=game, **options)
    for player in others if (await server.record()).state.table.has_gm else (host, *others):
        await join(player, game)
    await host.slash("game start")
    assert (await server.record()).state.table.phase == "playing"
    return host, *others


def moderator(server):
    role = server.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    return server.person("Mo", roles=[role])


async def name_of(person):
    record = await person.server.record()
    return record.rules.players(record.state).get(record.seat_of(person.id))


@pytest.mark.parametrize("game", GAMES)
async def test_a_latecomer_asks_and_is_let_in_after_a_restart_as_the_character_that_was_shown(server, game):
    host, ann, *_ = await started(server, game)
    sam, before = server.person("Sam"), server.posts()
    asked = await join(sam, game)
    assert asked.private and not await name_of(sam) and server.posts() == before
    request = host.dm.history()[-1]
    assert labels(request) == ["Let them in", "Turn them down"] and f"<@{sam.id}>" in text_of(request)
    assert "\n- " in text_of(request)
    assert "Wait to be let in" in await sam.slash("next")
    assert "Only the GM" in await ann.slash("game admit", player=sam)
    await server.restart(down_for=7)
    assert "is in" in await host.click("Let them in", request)
    assert f"**{await name_of(sam)}**" in text_of(request) and "let into" in sam.dms[-1]
    assert "answered" in await host.click("Turn them down", request)
    assert await name_of(sam)


async def test_a_request_is_turned_down_taken_back_or_found_in_next_with_dms_closed(server):
    gm, *_ = await started(server, "any")
    sam, tom = server.people("Sam Tom")
    gm.close_dms()
    await join(sam, "any")
    call = server.channel.history()[-1]
    assert server.pinged(call) == {gm.id} and "asks to join" in text_of(call) and "Sam" not in server.story()
    assert "already" in await join(sam, "any")
    assert "Let Samka in" in (await gm.slash("gm secrets")).labels
    page = await gm.slash("next")
    assert "ZzSam 2" in page
    await gm.click("Turn them down", page)
    assert "turned down" in sam.dms[-1] and not await name_of(sam)
    await join(tom, "any")
    page = await gm.slash("next")
    assert "taken back" in await tom.slash("game leave")
    await gm.click("Let them in", page)
    assert not await name_of(tom)


async def test_a_request_whose_name_has_been_taken_since_becomes_an_invitation(server):
    gm, *_ = await started(server, "any")
    sam, tom = server.people("Sam Tom")
    for person in (sam, tom):
        await person.slash("game join", name="Twin")
    for person in (sam, tom):
        await gm.slash("game admit", player=person)
    assert "Twin" in tom.dms[-1] and not await name_of(tom)
    await join(tom, "any")
    assert await name_of(tom) == "Tomka"


@pytest.mark.parametrize("game", GAMES)
async def test_joining_can_be_opened_closed_and_capped(server, game):
    host, *_ = await started(server, game)
    sam, tom = server.people("Sam Tom")
    taken = len((await server.record()).view(None).table.players)
    await host.slash("game settings", joining="closed")
    assert "closed to new players" in await sam.slash("game join")
    assert "cannot join" in await sam.slash("next")
    assert f"{taken} to" in await host.slash("game settings", seats=taken - 1)
    await host.slash("game settings", joining="open", seats=taken + 1)
    await join(sam, game)
    assert "full" in await tom.slash("game join") and await name_of(sam)
    assert "full" in await tom.slash("next")


async def test_a_cap_holds_for_requests_that_were_made_before_it_was_reached(server):
    gm, *_ = await started(server, "any")
    await gm.slash("game settings", seats=4)
    sam, tom = server.people("Sam Tom")
    for person in (sam, tom):
        await join(person, "any")
    await gm.slash("game admit", player=sam)
    assert "full" in await gm.slash("game admit", player=tom)
    await gm.slash("game settings", seats=0)
    await gm.slash("game admit", player=tom)
    assert await name_of(tom)


async def test_a_players_own_substitute_has_to_be_let_in(server):
    gm, ann, *_ = await started(server, "any")
    sam = server.person("Sam")
    await ann.confirmed("game replace", substitute=sam)
    assert await name_of(ann) == "Annka"
    await gm.click("Let them in", where=gm.dm)
    assert (await name_of(ann), await name_of(sam)) == (None, "Annka")


@pytest.mark.parametrize("game", GAMES)
async def test_a_removed_player_is_out_until_let_in_and_their_character_goes_to_a_substitute(server, game):
    host, ann, bob, _ = await started(server, game)
    await host.slash("game settings", joining="open")
    await ann.slash("roll", dice="1d6", narration="Zzsecret", secret="me and the GM")
    await ann.slash("say", text="Zzstory")
    name, sam = await name_of(ann), server.person("Sam")
    await moderator(server).confirmed("game remove", player=ann)
    assert "removed" in ann.dms[-1] and "Needs a player" in text_of(server.board)
    for command, options in (
        ("xcard", {}),
        ("say", {"text": "Still here"}),
        ("fix", {"text": "Still here"}),
        ("game pause", {}),
    ):
        assert (await ann.slash(command, **options)).private
    recap = await ann.slash("recap", whole=True)
    assert "Zzstory" in recap and "Zzsecret" not in recap
    record = await server.record()
    assert not record.state.table.paused and "Still here" not in server.story()

    await bob.confirmed("game replace", substitute=ann)
    assert not await name_of(ann) and "were removed" in host.dms[-1]
    await host.click("Turn them down", where=host.dm)
    assert "/game admit" in await ann.slash("game join")
    assert "<@0>" not in server.story()
    await host.confirmed("game replace", character=name, substitute=sam)
    assert await name_of(sam) == name and "Needs a player" not in text_of(server.board)
    await host.slash("game admit", player=ann)
    ann.name = "Anne"
    await join(ann, game)
    assert await name_of(ann)


async def test_a_removed_player_can_delete_their_posts_but_not_rewrite_them(server):
    gm, ann, *_ = await started(server, "any")
    proxy = Proxy(server)
    copy = await proxy.post(ann, "Copied words.")
    posts = [await write(ann, f"Post {number}.") for number in range(4)]
    await gm.confirmed("game remove", player=ann)
    await ann.member.edit(posts[0], "Qq live")
    await proxy.edit(copy, "Qq by proxy")
    await ann.member.edit(posts[1], "m: Qq tagged")
    await proxy.swap(posts[1], "Qq tagged")
    await ann.member.delete(posts[2])
    async with outage(server):
        await ann.member.edit(posts[3], "Qq in an outage")
    assert "removed" in await menu(ann, "Edit my post", posts[0])
    told = await story(gm)
    assert "Qq" not in told and "Press **Join**" not in told and "Copied words." in told
    assert [f"Post {number}." in told for number in range(4)] == [True, False, False, True]


async def test_a_character_with_no_player_takes_no_seat_and_a_substitute_needs_one(server):
    gm, ann, *_ = await started(server, "any")
    sam, tom = server.people("Sam Tom")
    await gm.slash("game settings", seats=3, joining="open")
    await gm.confirmed("game remove", player=ann)
    assert "2 playing · 1 seat free" in await sam.slash("games", server=True)
    await join(sam, "any")
    assert "full" in await gm.slash("game replace", character="Annka", substitute=tom)
    await gm.submit(await gm.slash("gm dawn"))
    assert "Round 2" in server.story() and "benched" not in server.story()


async def test_a_majority_removes_even_the_host(server):
    host, ann, bob, cy = await started(server, "any", referee="bot", pace="manual")
    await ann.confirmed("game remove", character="Hal")
    await host.slash("vote", answer="object")
    await bob.slash("vote", answer="agree")
    assert await name_of(host)
    await cy.slash("vote", answer="agree")
    record = await server.record()
    assert not await name_of(host) and record.state.table.host == record.seat_of(ann.id)
    await ann.confirmed("game remove", character="Hal")
    await bob.slash("vote", answer="agree")
    assert "**Halka** leaves" in server.story()


async def test_removal_from_a_lobby_frees_the_seat(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await join(ann, "any")
    await gm.confirmed("game remove", player=ann)
    assert "Annka" not in text_of(server.board)
    await join(ann, "any")
    assert not await name_of(ann)


@pytest.mark.parametrize("fate", ["waiting", "turned down", "let in", "removed"])
async def test_whoever_asked_can_export_and_erase_it(server, fate):
    gm, *_ = await started(server, "any")
    sam = server.person("Sam")
    await join(sam, "any")
    if fate != "waiting":
        await gm.slash("game admit", player=sam, let_in=fate != "turned down")
    if fate == "removed":
        await gm.confirmed("game remove", player=sam)
        await gm.slash("game settings", joining="open")
    (part,) = (await data_of(sam))["games"]
    assert "ZzSam" in str(part) and part["waiting to be let in"] == (fate == "waiting")
    assert part["standing"] == ("removed" if fate == "removed" else None)
    await erase(sam)
    stored = await traces(server)
    assert [trace for trace in ("Samka", "ZzSam", str(sam.id)) if trace in stored] == []
    assert "Annka" in stored and (await server.record()).state.table.joining == "ask"
