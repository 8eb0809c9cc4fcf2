"""A game in several channels and threads, through the real process, and what each reader may see of it."""

import json
import os
import re

import pytest

from dreadpost.export.verify import verify
from tests.bot.plugin.test_loading import EXAMPLE, install
from tests.proof.probes import shown
from tests.proof.tables import Table, all_sent, ask, confirmed
from tests.wire import Wire


@pytest.fixture
async def wire():
    async with Wire() as wire:
        wire.gateway.message_content = True
        wire.bot = await wire.start()
        yield wire
        assert "Zz" not in wire.bot.log and "Traceback" not in wire.bot.log, wire.bot.log


async def write(user, channel, text):
    """Posts, and waits until the game has taken it."""
    message = user.say(channel, text)
    await user.wire.until(lambda: ask(user.wire, "SELECT 1 FROM journal WHERE message = ?", message.id), 10)
    await all_sent(user.wire)
    return message


async def dawn(gm, channel):
    asked = await gm.slash(channel, "gm dawn", text="Night falls.")
    if "Confirm" in shown(asked.messages):
        await gm.click(asked, "Confirm")
    await all_sent(gm.wire)


def planted(text):
    """The planted words, which a picture's encoding may spell by chance."""
    return set(re.findall(r"Zz[a-z]+", re.sub(r"base64,[^\"]*", "", text)))


async def exported(user, channel):
    """The book and the data."""
    files = [file.data for message in (await user.slash(channel, "game export")).messages for file in message.files]
    return files[0].decode(), files[1]


def histories_asked(wire, since):
    asked = (
        re.search(r"/channels/(\d+)/messages$", each.path) for each in wire.requests[since:] if each.method == "GET"
    )
    return {int(found[1]) for found in asked if found}


async def test_a_party_splits_and_rejoins_and_each_book_holds_what_its_reader_may_see(wire):
    guild, wire.deadline = wire.guild(), 30
    story, talk, dice = (guild.channel(name) for name in ("story", "ooc", "dice"))
    gm, deputy, ann, bob, sam = map(guild.member, ("Gil", "Dee", "Ann", "Bob", "Sam"))
    await gm.slash(story, "game new", game="any", pace="manual")
    for player in (ann, bob):
        await player.slash(story, "game join", name=player.name)
    await gm.slash(story, "game channel", channel=talk, use="talk")
    await gm.slash(dice, "game channel", use="dice")
    await gm.slash(story, "gm deputy", member=deputy)
    await gm.slash(story, "game start")
    await all_sent(wire)

    before = len(story.messages)
    post = await write(ann, story, "Zzopening at the gate. [[1d20]]")
    assert [each for each in story.messages[before:] if "d20" in each.text] == [post]
    assert any("d20" in each.text and f"/{story.id}/{post.id}" in each.text for each in dice.messages)
    await write(bob, talk, "Zzchatter about pizza [[1d4]]")
    assert "d4" in talk.messages[-1].text
    assert "Bob" in (await bob.slash(talk, "sheet")).text

    roof, cellar = story.thread("The roof"), story.thread("Zzname", private=True)
    cellar.members |= {gm, bob}
    await write(ann, roof, "Zzclimb up the ladder.")
    await write(bob, cellar, "Zzdescent by the stairs. [[1d12]]")
    await write(ann, roof, "Zzview over the town.")
    for user, thread in ((ann, roof), (bob, cellar)):
        (question,) = [each for each in thread.messages if "a scene, or table talk" in each.text]
        await user.click(question, "A scene")
    await write(gm, story, "Zzmeanwhile the bell rings.")
    await bob.slash(cellar, "say", text="Zzspoken in the dark. [[2d12]]")
    await gm.slash(cellar, "say", text="Zzhiss", npc="Zzghoul")
    await all_sent(wire)

    await wire.bot.stop()
    ann.say(roof, "Zzleap to the next roof. [[1d8]]")
    alley = story.thread("The alley")
    late = ann.say(alley, "Zzaside [[1d6]]")
    asked = len(wire.requests)
    await wire.bot.start()
    await wire.until(lambda: ask(wire, "SELECT 1 FROM journal WHERE message = ?", late.id), 20)
    await all_sent(wire)
    assert histories_asked(wire, asked) & {talk.id, dice.id, cellar.id, roof.id, alley.id} == {roof.id, alley.id}
    await ann.click(alley.messages[-1], "Table talk")

    await write(bob, cellar, "Zzescape through the drain. [[1d12]]")
    question = await deputy.slash(story, "game undo")
    assert "a move in a private scene" in question.text
    roof.delete()
    await write(bob, story, "Zzreunion at the well.")
    assert not any("d12" in each.text for each in (*dice.messages, *story.messages))

    public = {"Zzopening", "Zzclimb", "Zzview", "Zzleap", "Zzmeanwhile", "Zzreunion"}
    private = {"Zzname", "Zzdescent", "Zzspoken", "Zzhiss", "Zzghoul", "Zzescape"}
    for ended in (False, True):
        if ended:
            await confirmed(gm.slash(story, "game end"))
        for user in (gm, bob, ann, deputy, sam):
            wanted = public | private if user in (gm, bob) else public
            book, data = await exported(user, talk)
            recap = (await user.slash(story, "recap", whole=True)).text
            for telling in (book, data.decode(), recap):
                assert planted(telling) == wanted, (user, ended)
            for telling in (book, recap):
                in_order = ["Zzopening", "The roof", "Zzclimb", "Zzview", "Zzleap", "Zzmeanwhile", "Zzreunion"]
                assert sorted(in_order, key=telling.index) == in_order
            if ended:
                assert verify([data, book.encode()]).faults == []
    for user in (ann, deputy, sam):
        pages = [await user.slash(story, command) for command in ("game channel", "privacy", "fix", "next", "board")]
        pages += [await user.click(pages[1], "Export")] if user is not sam else []
        assert not private & planted(shown([*user.dm.messages, *(each for page in pages for each in page.messages)]))
        assert str(cellar.id) not in pages[0].text

    assert (
        "no scene of this game" in (await deputy.slash(story, "game channel", channel=talk.thread(), reveal=True)).text
    )
    await confirmed(gm.slash(cellar, "game channel", reveal=True))
    book, data = await exported(sam, story)
    assert planted(book) == public | private
    assert {"The roof", "Zzname"} < {entry.get("scene") for entry in json.loads(data)["story"]}


async def test_sixteen_survivors_in_two_teams_with_a_talk_and_a_dice_channel_play_to_the_end(wire):
    guild, wire.deadline = wire.guild(), 30
    names = "Ann Bob Cy Di Ed Flo Gus Hal Ivy Jo Kit Lu Max Ned Oz Pat"
    table = await Table(guild, names).zombie()
    here, gm, talk, dice = table.channel, table.gm, guild.channel("ooc"), guild.channel("dice")
    await gm.slash(here, "game channel", channel=talk, use="talk")
    await gm.slash(here, "game channel", channel=dice, use="dice")
    teams = {"Red": table.players[:8], "Blue": table.players[8:]}
    rooms = {name: guild.channel(only={gm, *members}) for name, members in teams.items()}
    for name, members in teams.items():
        await gm.slash(talk, "gm team add", name=name, channel=rooms[name])
        for player in members:
            await gm.slash(talk, "gm team assign", player=player, team=name)
    await confirmed(gm.slash(here, "gm mission", name="The drop", stack="material", level=15))
    await all_sent(wire)

    ann, pat, huddle = teams["Red"][0], teams["Blue"][-1], rooms["Red"].thread("Huddle")
    before = len(dice.messages)
    await write(ann, huddle, "Zzred in the thread. [[Strong]]")
    await ann.click(huddle.messages[-1], "A scene")
    await write(pat, talk, "Zzchatter")
    for name, members in teams.items():
        for player in members:
            if player is not ann:
                await write(player, rooms[name], f"Zz{name.lower()} goes in. [[Strong]]")
    assert not any("Strong" in each.text for each in dice.messages[before:])
    for user, own in ((ann, "Zzred"), (pat, "Zzblue")):
        book, data = await exported(user, talk)
        assert planted(book + data.decode()) == {own}
    assert not planted(shown(here.messages + dice.messages))

    await dawn(gm, talk)
    await gm.slash(talk, "gm threat add", stack="science", name="The cure", level=1)
    await gm.slash(talk, "gm threat remove", threat="Winter")
    await all_sent(wire)
    for player in table.players:
        await write(player, here, "We mix it. [[Clever vs The cure]]" if player is ann else "[[rest]]")
    await dawn(gm, talk)
    assert table.showing("The science stack is finished") and "Dusk" not in shown(talk.messages)
    await confirmed(gm.slash(talk, "game end"))
    book, data = await exported(pat, talk)
    assert planted(book) == {"Zzred", "Zzblue"}
    assert "in the thread" not in book
    assert verify([data, book.encode()]).faults == []


async def test_a_third_partys_game_gets_private_scenes_and_a_dice_channel_unasked(tmp_path):
    install(tmp_path, {"cellar": "dreadpost_cellar:Cellar"})
    async with Wire() as wire:
        await wire.start(env={"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, EXAMPLE)))})
        guild, wire.deadline = wire.guild(), 30
        here, dice, ann, bob = guild.channel(), guild.channel(), guild.member("Ann"), guild.member("Bob")
        await ann.slash(here, "game new", game="cellar")
        for player in (ann, bob):
            await player.slash(here, "game join", name=player.name)
        await ann.slash(here, "game channel", channel=dice, use="dice")
        await ann.slash(here, "game start")
        stairs = here.thread("Stairs", private=True)
        stairs.members.add(bob)
        form = await bob.click(await bob.slash(stairs, "next"), "Do it")
        await bob.submit(form, {"text": "Zzcandle"})
        await all_sent(wire)
        assert "Night 1" in shown(here.messages) and f"<@{bob.id}>" in dice.messages[-1].text
        assert planted(shown(stairs.messages)) == planted((await exported(bob, here))[0]) == {"Zzcandle"}
        assert not planted(shown(here.messages + dice.messages) + (await exported(ann, here))[0])
