"""A D&D table's first days: bare scores, untrained skills, asides and prose that attacks."""

import re

import discord
import pytest

from dreadpost_rules.model import HOUR
from tests.bot.commands.test_privacy import erase
from tests.bot.posts.table import answers, write
from tests.bot.posts.test_channels import thread_of
from tests.bot.server import text_of

ROGUE = "HP: 19/19\nSTR: 8 (-1)\nDEX: 16 (+3)\nWIS: 10\nStealth: +5\n\nPerception | Wis | -"
FIGHTER = "Hit Points: 34\nStrength: 17\nDexterity: 14\nAthletics: +5\nPassive Perception: 13\nBattleaxe: 1d20+5; 1d8+3"


@pytest.fixture
async def table(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    await gm.slash("table dice", how="d20")
    for player, sheet in ((ann, ROGUE), (bob, FIGHTER)):
        await player.slash("game join", name=player.name, entries=sheet)
    await gm.slash("game start")
    return gm, ann, bob


@pytest.fixture
async def fight(table):
    await table[0].slash("table npc", name="Sea Hag", entries="HP: 52, AC: 14, STR: 16, Claws: 1d20+5; 2d6+3")
    await write(table[0], "[[order: Bob, Sea Hag, Ann]]")
    return table


async def told(server, player, text):
    return " ".join(map(text_of, answers(server, await write(player, text))))


async def state(server):
    return (await server.record()).state


@pytest.mark.parametrize(("answer", "strength", "dexterity"), [("Its modifier", 3, 2), ("The whole number", 17, 14)])
async def test_a_bare_score_is_asked_about_once(server, table, answer, strength, dexterity):
    _, ann, bob = table
    assert "+ 0 [WIS]" in await told(server, ann, "[[wis save]]")
    assert "= **" not in await told(server, bob, "[[Strength check vs 12]]")
    await bob.click(answer)
    assert f"+ {strength} [Strength]" in server.story()
    assert f"+ {dexterity} [Dexterity]" in await told(server, bob, "[[dex save]]")


async def test_the_gm_is_asked_about_a_hidden_sheets_scores(server, fight):
    assert "cannot roll" not in await told(server, fight[0], "[[Hag: STR]]")
    await fight[0].click("Its modifier")
    assert (await state(server)).npcs[-1].entries["STR"] == "16 (+3)"
    assert "16 (+3)" not in server.story().partition("Enter")[2]


async def test_a_call_goes_to_all_and_those_who_lack_the_skill_choose(server, table):
    gm, ann, bob = table
    await gm.slash("table call", who="all", what="Stealth", target=12)
    await write(ann, "[[roll]]")
    form = await bob.click("Roll it")
    await bob.submit(form, what="Roll with no bonus")
    assert len(re.findall(r"vs 12: \*\*", server.story())) == 2 and not (await state(server)).calls

    await gm.confirmed("table call", who="all", what="Perception", target=12)
    await write(ann, "[[roll]]")
    await ann.click("Roll with WIS")
    await write(bob, "[[Perception check]]")
    await bob.click("Roll with Dexterity")
    await bob.click("Its modifier")
    assert "+ 0 [WIS]" in server.story() and "+ 2 [Dexterity]" in server.story()
    assert "[Passive" not in server.story() and not (await state(server)).calls


@pytest.mark.parametrize("aside", ["(gah, dis)", "brb dinner", f"({'so sorry about this, ' * 6})"])
async def test_an_aside_takes_no_turn_in_a_round(server, table, aside):
    await write(table[1], aside)
    assert not (await state(server)).posted


async def test_prose_is_offered_its_attack_and_an_undo_keeps_the_turn_open(server, fight):
    gm, _, bob = fight
    assert "Battleaxe vs Sea Hag" in await told(server, bob, "Bob swings at the hag with his battleaxe")
    await bob.click("It was no move")
    await write(bob, "[[battleaxe -t hag]] [[Battleaxe vs Hag]]")
    await write(bob, "[[Battleaxe vs Hag]]")
    await gm.confirmed("game undo")
    await gm.confirmed("game undo")
    assert "Bob's roll (×2)" in server.story()
    await server.wait(HOUR)
    assert (await state(server)).turn == 0


async def test_a_private_scene_says_what_is_public_and_does_not_answer_the_round(server, table):
    gm, ann, bob = table
    cellar = await thread_of(server, "Cellar", discord.ChannelType.private_thread, [gm, ann])
    await gm.slash("game channel", cellar, use="story")
    assert "the sheets stay public" in server.posts(cellar)[-1]
    for player in (ann, bob):
        await write(player, "I open the door.")
    await write(gm, "It burns your hand. [[Ann HP -1d4]]", cellar)
    await server.wait(HOUR)
    assert (await state(server)).round == 1
    await write(gm, "The door gives way.")
    await server.wait(HOUR)
    assert (await state(server)).round == 2


async def test_narration_in_a_quote_is_played_and_a_reminder_points_at_a_question(server, fight):
    gm, ann, bob = fight
    await write(bob, "[[end]]")
    assert "Claws vs" in await told(server, gm, "> *The hag claws.* [[Hag: Claws vs Hag AC]] [[end]]")
    post = await write(ann, "> I creep off. [[Stealth]]\nWho said that?")
    await server.wait(20 * HOUR)
    assert "still waits for an answer" in text_of(answers(server, post)[-1])
    await ann.click("Make that move")
    assert "+ 5 [Stealth]" in server.story()


async def test_the_gm_is_told_what_the_table_sees_of_an_npc(server, table):
    assert "sees nothing" in await table[0].slash("table npc", name="Bugbear", entries="HP: 27", count=0)
    assert "sees the name, and not the sheet" in await table[0].slash("table npc", name="Bugbear")


async def test_the_board_has_health_first_and_no_empty_track(server, table):
    _, ann, _ = table
    await ann.slash("table set", entries="remove HP, XP: 0/300, Saves: 0/0, Ki: 2/2, HP: 9/9")
    assert "Ann: HP **9/9** · Ki **2/2**\n" in await ann.slash("board")


async def test_temporary_hit_points_go_first_and_an_attack_out_of_turn_says_so(server, fight):
    gm, ann, bob = fight
    await bob.slash("table set", entries="Temp HP: 5")
    assert "Temp HP 5 → **2**; Hit Points stays at **34/34**" in await told(server, bob, "[[take 3 damage]]")
    assert "Temp HP 2 → **0**; Hit Points 34/34 → **31/34**" in await told(server, gm, "[[Bob takes 5 damage]]")
    assert "out of turn" in await told(server, ann, "[[1d20+5; 1d4 vs Hag AC]]")
    assert "out of turn" not in await told(server, bob, "[[Battleaxe vs Hag AC]]")
    assert "2d1 (1, 1)" in await told(server, gm, "[[Hag HP -2d1 half]]")


async def test_the_recap_has_no_import_chatter_and_nothing_left_of_erased_labels(server, fight):
    _, ann, bob = fight
    for text in ("[[Athletics]]", "[[Battleaxe vs Hag AC]]", "[[take 3 damage]]"):
        await write(bob, text)
    await erase(bob)
    recap = (await ann.slash("recap", whole=True)).text
    assert "** rolls: **" in recap and "an attack vs" in recap
    assert not re.search(r"erased\s\d|Kept as notes|table's dice|Stealth", recap)


async def test_a_weapon_that_the_sheet_lacks_can_still_be_rolled_against_a_foe(server, fight):
    await write(fight[1], "[[Club vs Hag AC]]")
    await fight[1].click("Roll with STR")
    assert re.search(r"vs \*\*Sea Hag\*\* AC: .*\[STR]", server.story())


async def test_a_call_in_the_dice_channel_names_where_to_post(server, table):
    dice = server.guild.create_text_channel("dice")
    await table[0].slash("game channel", dice, use="dice")
    await table[0].slash("table call", who="Ann", what="Stealth")
    assert f"Post in <#{server.channel.id}>" in server.posts(dice)[-1]


async def test_prose_after_an_attack_is_offered_no_other(server, fight):
    await write(fight[2], "[[Battleaxe vs Hag]]")
    assert not await told(server, fight[2], "Bob pulls his battleaxe back from the hag.")
