"""A whole fight through the real bot, by posts alone once the monsters are made."""

import re

import pytest

from dreadpost.export.verify import verify
from tests.bot.posts.proxy import Proxy
from tests.bot.posts.table import answer, story, write
from tests.bot.server import parts_of, text_of

# The dice are the game's own, so that the export verifies, and the bonuses make each result certain.
HERO = "HP: 40/40, AC: 15, Axe: 1d20+30; 1d4+10, Slots: 2/2"
OGRE = "HP: 33, AC: 11, Club: 1d20+30; 2d4+8"
GOBLIN = "HP: 7, AC: 13, Knife: 1d20+30; 1d2"
# Figures that cannot come up by chance.
SECRETS = "HP: 4000, AC: 6173, Club: 1d20+6; 2d8+4, Hoard: 7391, Zzreek: 1d4+8264"


@pytest.fixture
async def table(server):
    gm, *players = server.people("Gil Isla Tam Odile Wren")
    await gm.slash("game new", game="any")
    for bonus, player in zip((80, 60, 40, 20), players, strict=True):
        await player.slash("game join", name=player.name, entries=f"{HERO}, Init: +{bonus}")
    await gm.slash("game start")
    return gm, *players


async def test_four_players_fight_an_ogre_and_three_goblins_to_the_end(server, table):
    gm, isla, tam, odile, wren = table
    await gm.slash("table npc", name="Ogre", entries=OGRE)
    await gm.slash("table npc", name="Goblin", entries=GOBLIN, count=3)

    async def turn(person, text, *results, then):
        before = len(server.posts())
        await write(person, text)
        if "[[end]]" not in text and "initiative" not in text:
            await server.wait(601)
        told = server.channel.history()[before + 1 :]
        words = "\n".join(map(text_of, told))
        assert not [result for result in results if not re.search(result, words.replace("**", ""))], words
        assert server.pinged(told[-1]) == {each.id for each in then} and len(told) == 2, words

    await turn(gm, "They burst in! [[initiative]]", r"4\. Wren", r"Goblin 3 \(NPC\)", then=[isla])
    await turn(isla, "I swing. [[Axe vs Goblin 1 AC]] [[end]]", "Goblin 1 is down", then=[tam])
    await turn(tam, "I pray. [[Slots -1]] [[Blessed, 2 rounds]] [[end]]", "Blessed for 2 rounds", then=[odile])
    await turn(odile, "At the big one! [[Axe vs Ogre AC]]", r"= 1\d damage\. Ogre is hurt", then=[wren])
    await turn(
        wren, "I trip it. [[Axe vs ogre's AC]] [[Ogre +Prone]] [[end]]", "badly hurt", "Goblin 3.*turn", then=[gm]
    )
    await turn(
        gm,
        "Another drops in. [[add Goblin]] [[Ogre: Club vs Isla AC]] [[Goblins: Knife vs Wren AC]] [[end]]",
        r"Goblin 4 \(\d+\) joins",
        r"Ogre: Club vs Isla AC 15: \d+, success\.\n1\d damage\. Isla: HP 40/40 → \d+/40\.",
        "Goblin 4: Knife",
        "Round 2",
        then=[isla],
    )
    assert "Ogre: badly hurt · Prone" in text_of(server.board) and "Blessed (1 round)" in text_of(server.board)
    await server.restart()
    await turn(isla, "Again. [[Axe vs Goblin 2 AC]] [[end]]", "Goblin 2 is down", then=[tam])
    await turn(tam, "Hold still. [[Isla HP +1d8]] [[end]]", "Tam rolls 1d8", r"Tam offers Isla HP \+\d", then=[odile])
    await turn(odile, "Down! [[Axe vs Ogre AC]] [[end]]", "Ogre is down", then=[wren])
    await turn(wren, "From the floor. [[Axe vs Goblin 3 AC]] [[end]]", "It is Goblin 4's turn", then=[gm])
    await turn(gm, "It lunges. [[Knife vs Tam AC]] [[end]]", "Goblin 4: Knife", "Tam is no longer Blessed", then=[isla])
    await turn(
        isla,
        "I get up. [[accept]] [[Axe vs Goblin AC]] [[end]]",
        r"\(By Tam\.\)",
        "The fight is over",
        then=[isla, tam, odile, wren],
    )

    await gm.confirmed("game end")
    export = await isla.slash("game export")
    files = {file.filename.rpartition(".")[2]: file for each in export.messages for file in each.attachments}
    verdict = verify([await files["json"].read()])
    assert verdict.signed and not verdict.faults


async def test_nothing_that_a_player_can_reach_shows_a_hidden_number(server, table):
    gm, isla, tam, *_ = table
    assert (await gm.slash("table npc", name="Ogre", entries=SECRETS)).private
    assert "7391" in await gm.select(await gm.slash("sheet"), "NPC's sheet", "Ogre")
    await gm.slash("table turns", how="rolled")
    await gm.slash("table set", character="Ogre", entries="HP -1, Hoard +1")
    for words in ("Axe vs Ogre AC", "Axe vs Ogre Zz", "Ogre Hoard -1", "Ogre HP: 99999", "Ogre: Zzreek", "Ogre Z +1"):
        await write(isla, f"I try. [[{words}]]")
    for words in ("Ogre: Clb vs Isla AC", "Ogre HP: 99999", "Ogre: Hoard", "Ogre: Club vs Isla AC", "Ogre HP -1d4"):
        await write(gm, f"It tries. [[{words}]]")
    pages = [await isla.slash(command) for command in ("sheet", "board", "next", "games")]
    pages.append(await isla.slash("privacy", action="export"))
    pages += [
        await isla.slash("tag", what="Axe", against="Ogre AC"),
        await isla.select(pages[0], "NPC's sheet", "Ogre"),
    ]
    assert "Ogre" in pages[-1] and "%" in pages[-2]
    assert "vs **Ogre** AC" in await isla.slash("roll", narration="Now.")
    pages.append(await tam.slash("game export"))
    seen = [
        server.story(),
        await story(isla),
        *isla.dms,
        *(repr(parts_of(m)) + p.text for p in pages for m in p.messages),
    ]
    seen += [(await file.read()).decode() for page in pages for each in page.messages for file in each.attachments]
    seen += [repr(await isla.suggestions(*where)) for where in (("tag", "against"), ("table npc", "name"))]
    seen.append(repr(await isla.suggestions("game amend", "field", subject="Ogre")))
    assert len(seen) > 12
    secrets = ("6173", "7391", "7392", "8264", "/4000", "1d20+6", "2d8")
    assert not [(secret, text[:200]) for secret in secrets for text in seen if secret in text]


async def test_an_offer_takes_one_button_from_its_player_alone(server, table):
    _, isla, tam, odile, _ = table
    await write(isla, "Ow. [[take 7 damage]]")
    await write(tam, "There. [[heal Isla for 5]]")
    assert "Isla's player" in await odile.click("Accept for Isla")
    await isla.click("Accept for Isla")
    assert "38/40" in await isla.slash("sheet") and "answered" in await isla.click("Accept for Isla")


async def test_a_player_plays_a_familiar_and_speaks_as_it(server, table):
    gm, isla, tam, *_ = table
    await gm.slash("table npc", name="Owl", entries="HP: 2, Peck: 1d20+3", player=isla)
    await isla.slash("say", text="Hoo.", npc="owl")
    await isla.slash("portrait", url="https://example.org/owl.png", npc="Owl")
    assert "Owl" in await isla.suggestions("say", "npc")
    assert server.channel.history()[-1].author.name.startswith("Owl")
    await write(isla, "It dives. [[Owl: Peck vs 12]]")
    assert "**Owl** rolls" in server.story()
    assert "no NPC of yours" in answer(server, await write(tam, "Mine. [[Owl: Peck]]"))
    assert "NPC" in await tam.slash("say", text="Hoo.", npc="Owl")


async def test_a_proxy_with_an_npcs_name_speaks_for_it_and_takes_its_turn(server, table):
    gm, isla, *_ = table
    proxy = Proxy(server)
    await gm.slash("table npc", name="Ogre", entries=OGRE)
    await gm.slash("table turns", how="fixed", order="Ogre")
    await proxy.post(isla, "I am no monster.", name="Ogre")
    await proxy.post(gm, "RAAARGH!", name="Ogre | Gil's cast")
    await server.wait(601)
    assert "**Isla**'s turn" in server.posts()[-1]
    told = await story(isla)
    assert (
        told.count("(NPC)") == told.partition("no monster")[2].count("**Ogre** (NPC)") + told.count("1. **Ogre**") > 0
    )


async def test_a_gms_dice_are_free_unless_they_name_a_sheet(server, table):
    gm, *_ = table
    await gm.slash("table npc", name="Ogre", entries=OGRE)
    assert "**Ogre**: Club vs **Isla**" in await gm.slash("roll", dice="Ogre: Club vs Isla AC")
    assert "**The GM**: 1d20+20" in answer(server, await write(gm, "A dart! [[1d20+20; 1d4 vs Tam AC]]"))
    assert "takes 2 and is" in answer(server, await write(gm, "Rocks fall. [[2d1 damage to Ogre]]"))
    await write(gm, "Hm. [[1d20 to notice Isla]] [[1d20 vs 12]]")
    assert (await server.record()).state.rolls == {1: 3}


async def test_forms_and_options_make_npcs_and_change_the_order(server, table):
    gm, isla, *_ = table
    await gm.submit(await gm.slash("table npc", name="Rat"), entries="HP: 1", count="0")
    assert "Rat" not in server.story() and "Rat" in await gm.suggestions("table turns", "add")
    await gm.submit(await gm.slash("table turns"), how="A fixed", together="Go in any")
    assert len(server.pinged(server.channel.history()[-1])) == 4
    await gm.slash("table turns", add="2 rats", remove=f"<@{isla.id}>")
    assert "**Rat 1** and **Rat 2** join in. **Isla** leaves" in server.story()
    await gm.slash("gm status", character="Rat 2", status="+Prone", rounds=2)
    await gm.submit(await gm.slash("gm status", character="Rat 2"), status="Prone (2 rounds), Wet")
    assert "Prone (2 rounds), Wet" in text_of(server.board)
    await gm.slash("table npc", name="Rats", remove=True)
    assert "Rat" not in text_of(server.board)


async def test_only_a_real_attempt_is_judged_against_a_hidden_number_and_none_against_a_hidden_track(server, table):
    gm, isla, *_ = table
    await gm.slash("table npc", name="Ogre", entries=f"{OGRE}, Rage: 3/5")
    await gm.slash("table set", character="Ogre", entries="Luck: 4")

    async def answer_to(words):
        await write(isla, f"I try. [[{words}]]")
        return server.posts()[-1]

    for roll in ("1d1+6", "1d2+10", "1d20min20", "1d20*0+11", "99d100/9999+11", "1d6t6+11"):
        assert "only a roll that the dice decide" in await answer_to(f"{roll} vs Ogre AC"), roll
    assert "only a roll that the dice decide" in await answer_to("1d1 vs Ogre AC-10")
    for entry in ("HP", "health", "Rage", "Nothing"):
        assert f"no defence called “{entry}”" in await answer_to(f"1d20+6 vs Ogre {entry}")
    assert not (await server.record()).state.rolls
    for words in (
        "Axe vs Ogre",
        "1d20+2 adv vs Ogre AC+2",
        "4dF+2 vs Ogre Luck",
        "2d6t6 vs Ogre Luck",
        "1d1 vs Tam HP",
    ):
        assert re.search("success|failure", await answer_to(words)), words
