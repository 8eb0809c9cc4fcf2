import re

import pytest

from dreadpost.export.verify import verify
from dreadpost_rules.model import DAY
from tests.bot.games.slasher.cast import details, fill, in_the_gym, open_game, phase
from tests.bot.games.zombie import party
from tests.bot.posts.table import menu, stored, write
from tests.bot.server import text_of
from tests.refusals import answered_as
from tests.rules.slasher.stage import SHEET


async def test_bad_input_is_refused_in_private_with_its_cause_and_changes_nothing(server):
    ann, bob, cy, di = await open_game(server, "Ann Bob Cy Di", rules=["lethal any-time"], locations=2)

    async def refused(person, command, cause, *codes, **options):
        before = (await server.record()).stored
        with answered_as(*codes):
            said = await person.slash(command, **options)
        assert said.private and cause in said and "(rule" not in said, said
        assert (await server.record()).stored == before

    await refused(server.person("Eve"), "game join", "add up", "illegal", name="Eve", **SHEET | {"stats": "5 5 5"})
    await refused(ann, "scene frame", "your own", "illegal", location="Gym", cast="Ann")
    await di.slash("scene move", location="Lake")
    await ann.slash("scene frame", location="Gym", cast="Bob, Cy, Di")
    await refused(bob, "object take", "lying", "untimely")
    await refused(bob, "conflict start", "Social", "illegal", arena="Social", against="slasher", stakes="Why?")
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="Gone", lethal=True)
    await refused(bob, "tag", "twice", "duplicate", what="Liar, liar")
    await bob.confirmed("conflict give")
    await refused(bob, "object name", "Dead", "illegal", name="Bat 1d6")
    await ann.slash("conflict start", arena="Fighting", against="Cy", stakes="Lost")
    await cy.slash("conflict give", condition="Alone")
    for player in (ann, di):
        await player.slash("scene end")
    await refused(bob, "scene frame", "Alone", "illegal", location="Gym", cast="Cy, Di")
    await refused(bob, "scene frame", "card", "limit", location="Attic", cast="Di")


async def test_a_refused_form_comes_back_as_it_was_filled_in(server):
    (ann,) = await open_game(server, "Ann", start=False)
    bob = server.person("Bob")
    refusal = await fill(bob, "Join", name="Bobby", stats="6 6 6", traits="Drummer 2d8*")
    assert refusal.private and "add up to 18" in refusal
    await server.restart()
    await fill(bob, "Try again", refusal, stats="6 2 2")
    joined = server.story()
    assert "Bobby" in joined and "Drummer 2d8 + spotlight d4" in await details(ann)
    assert "**Ann** is rewritten" in await fill(ann, "Join", stats="2 2 6")
    assert "Social 2d6" in await details(ann)


async def test_a_command_that_lacks_something_opens_a_form_holding_the_rest(server):
    ann, *_ = await open_game(server)
    form = await ann.slash("scene frame", location="Drive-in", text="Static on the screen.")
    assert list(form.choices("cast")) == ["Bob", "Cy"]
    framed = await ann.submit(form, cast="Cy")
    assert "Scene 1: Drive-in" in framed and "Static on the screen." in framed


async def test_one_tracker_shows_the_stakes_the_dice_left_and_who_is_awaited(server):
    ann, bob, cy = await in_the_gym(server, pace="24h")
    server.dice.update({"seat2": [6, 5, 4], "seat3": [3, 2, 1]})
    await bob.slash("conflict start", arena="Fighting", against="Cy", stakes="The keys")
    tracker = server.board.id
    assert server.pinged(server.channel.history()[-1]) == {cy.id}
    await bob.slash("roll")
    assert "**Waiting for** @Cy until" in text_of(server.board)
    await cy.slash("roll", narration="I duck.")
    rolled = server.channel.history()[-1]
    assert "I duck." in text_of(rolled) and "take the Blow" in text_of(rolled) and not server.pinged(rolled)
    shown = text_of(server.board)
    assert server.board.id == tracker and "The keys" in shown and "`4` left" in shown and "`1` left" in shown
    await fill(cy, "Give")
    resumed = server.channel.history()[-1]
    assert "The scene goes on" in text_of(resumed) and server.pinged(resumed) == {ann.id}


async def test_tagging_is_private_shows_exact_odds_and_changes_nothing_in_public(server):
    _, bob, cy = await in_the_gym(server)
    await bob.slash("conflict start", arena="Fighting", against="Cy", stakes="The keys")
    before, public = await cy.slash("tag"), server.posts()
    assert before.private and "**43.7%** to win if the other side tags nothing (tie 12.6%)" in before
    await bob.slash("tag", what="all")
    await bob.slash("order", what="Bloodied")
    assert (await cy.slash("tag")).text == before.text and server.posts() == public
    assert list(await bob.suggestions("tag", "what", "Liar, co")) == ["Liar, Coach 2d4"]


async def test_a_standing_order_takes_the_blow_for_a_player_who_is_asleep(server):
    _, bob, cy = await in_the_gym(server, pace="24h")
    server.dice.update({"seat2": 6, "seat3": 1})
    assert "take the Blow as Bloodied" in await cy.slash("order", what="bloodied")
    await bob.slash("conflict start", arena="Fighting", against="Cy", stakes="The keys")
    await bob.slash("roll")
    await server.wait(DAY + 1)
    assert "takes the Blow, and is now Bloodied" in server.story()


async def test_a_button_from_an_earlier_exchange_is_out_of_date(server):
    _, bob, cy = await in_the_gym(server)
    await bob.slash("conflict start", arena="Social", against="Cy", stakes="The keys")
    first = server.channel.history()[-1]
    await fill(cy, "Give", first)
    await bob.slash("conflict start", arena="Social", against="Cy", stakes="The car")
    assert "out of date" in await cy.click("Give", first)


async def test_a_chase_with_other_stakes_objects_and_an_npc_by_buttons(server):
    ann, bob, cy, di = await open_game(server, "Ann Bob Cy Di")

    async def move(person, button, **fields):
        said = await person.click(button, await person.slash("sheet"))
        return await person.submit(said, **fields) if said.form else said

    await move(di, "Move my pawn", new="Lake")
    await fill(ann, "Frame a scene", new="Gym", cast=["Bob", "Cy"])
    await move(ann, "Add an NPC", name="Janitor")
    await move(ann, "Name an NPC's dice", name="Janitor", traits="Master keys")
    await move(bob, "Find an object", name="Sword", dice="1d6", how="It lies")
    for person, button in ((bob, "Take"), (bob, "Drop"), (ann, "Fix or free an object"), (ann, "Veto an object")):
        await move(person, button, name="Sword")
    await move(bob, "Find an object", name="Mop", dice="1d6")
    await move(bob, "Hand over", name="Mop", to="Cy")
    await move(ann, "Conflict", against="Bob", arena="Fleeing", stakes="Caught", lethal="Yes")
    await move(ann, "Name a possession", thing="Hook")
    await move(ann, "Strike a tag", what="Bob: Liar")
    await bob.click("Confirm", await move(bob, "Stake my life"))
    await move(bob, "Other stakes", stakes="Only a shoe")
    await ann.click("Accept the stakes")
    await move(bob, "Name my dice", what="Sprinter", dice="1d8 trait", spotlight="Spot")
    await move(bob, "Run elsewhere", location="Lake")
    await fill(di, "Join a side", ally="Bob")
    story = server.story()
    for words in ("Master keys", "vetoes **Sword**", "hands **Mop** to **Cy**", "Hook 2d6", "**Liar** is no help"):
        assert words in story
    assert "If **Bob** wins: Only a shoe" in story and "**Di** joins in, beside **Bob**" in story
    assert "Sprinter (spotlight): 1d4+1d8" in await bob.slash("tag")
    assert "Carrying:** Mop 1d6" in await ann.slash("sheet", player=cy)


async def test_the_table_amends_and_undoes_by_vote(server):
    ann, bob, _ = await in_the_gym(server)
    assert "Fighting" in await ann.suggestions("game amend", "field", subject="Bob")
    await ann.confirmed("game amend", subject="Bob", field="Fighting", value="5", reason="He trained")
    await bob.click("Agree")
    assert "Fighting 5d6" in await bob.slash("sheet")
    await ann.confirmed("game undo")
    await bob.click("Agree")
    assert "Fighting 3d6" in await bob.slash("sheet")


async def test_the_picture_has_alt_text_and_is_sent_again_only_when_it_changes(server):
    ann, bob, _ = await in_the_gym(server)
    (picture,) = server.board.attachments
    assert "Gym (this scene): Bob, Cy" in picture.description
    await bob.slash("character name", what="Stubborn 1d6")
    await ann.slash("scene skip")
    assert "Vote 1" in text_of(server.board) and server.board.attachments[0].id == picture.id
    await bob.slash("object name", name="Bat 1d6")
    assert "Bat 1d6" in server.board.attachments[0].description


@pytest.mark.parametrize("command", ["scene frame", "scene idea", "conflict blow", "npc", "slasher identify"])
async def test_in_a_zombie_game_these_commands_say_that_they_do_not_belong(server, command):
    _, (ann,) = await party.open_game(server, "Ann")
    assert "no part of" in await ann.slash(command)
    assert await ann.suggestions("scene frame", "cast") == {}


async def test_a_deleted_post_takes_its_stakes_from_every_move_that_repeats_them(server):
    ann, bob, cy = await in_the_gym(server)
    ended = await write(ann, "It comes. [[attack Bob: Zzcaught / Zzfree]]")
    await write(bob, "[[give]]")
    await write(bob, "[[argue Cy with Liar: Kept / Also kept]]")
    await write(cy, "[[give]]")
    skip = await write(bob, "[[skip Zzdawn]]")
    still_open = await write(ann, "[[attack Cy: Zzmine / Zzyours]]")
    await ann.member.delete(ended)
    # A proxy's copy could still have come.
    assert "Zzcaught" in server.story()
    await server.wait(60)
    await ann.member.delete(still_open)
    await bob.member.delete(skip)
    assert "Zz" not in await stored(server) + server.story() + text_of(server.board)
    await write(cy, "[[give]]")
    assert "wins: (deleted)" in server.story() and "wins: Kept" in server.story()
    for player in (ann, bob, cy):
        if await phase(server) != "closed":
            await player.confirmed("game end")
    assert await phase(server) == "closed"
    export = await bob.slash("game export")
    files = {file.filename[-4:]: await file.read() for message in export.messages for file in message.attachments}
    assert verify([files["json"]]).faults == []
    assert not re.search(b"Zz(caught|free|dawn|mine|yours)", files["json"] + files["html"])


@pytest.mark.parametrize("how", ["Delete my post", "erasure"])
async def test_stakes_in_brackets_are_their_writers_to_remove(server, how):
    _, bob, _ = await in_the_gym(server)
    post = await write(bob, "You lied. [[argue Cy with Liar: Zzmine / Zzyours]]")
    if how == "erasure":
        await bob.click("Confirm", await bob.click("Erase", await bob.slash("privacy")))
    else:
        await bob.click("Confirm", await menu(bob, how, post))
    assert "Zz" not in await stored(server)


async def test_a_proxys_copy_keeps_the_stakes_of_the_original_that_it_deleted(server):
    _, bob, _ = await in_the_gym(server)
    await bob.member.delete(await write(bob, "b: You lied. [[argue Cy with Liar: Zzmine]]"))
    await server.guild.create_webhook(server.channel).send("You lied. [[argue Cy with Liar: Zzmine]]")
    await server.wait(60)
    assert "Zzmine" in text_of(server.board)
