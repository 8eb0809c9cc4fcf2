"""What somebody has typed on sheets that are not their own character's."""

import re

import pytest

from tests.bot.commands.test_privacy import data_of, erase
from tests.bot.posts.table import stored, write

BLOCK = (
    "AC 13\nHP 11\nZzbite +4 to hit, 2d4+2\nLair: Zzcave\nSpot: 1d20+Zzwots\nIt howls at the Zzmoon when it is alone"
)


@pytest.mark.parametrize("playing", [False, True])
async def test_an_npcs_notes_are_erased_with_their_writer_and_it_can_still_fight(server, playing):
    host, ann, bob = server.people("Gil Ann Bob")
    await host.slash("game new", game="any", **{"referee": "bot"} if playing else {})
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="AC: 9\nHP: 90\nAxe: 1d20+30; 1d2\nKept for a friend")
    if playing:
        await host.slash(
            "game join", name="Isla", entries="HP: 9\nWits: 2\nSpot: 1d20+Zzwuts\nShe owes the Zzguild a great deal"
        )
    await host.slash("game start")
    await host.slash("table npc", name="Wolf", entries=BLOCK, count=2)
    await host.slash("table npc", name="Bear", entries=BLOCK, count=0)
    await host.slash("table npc", name="Owl", entries=BLOCK, player=ann)
    await host.slash("table npc", name="Wolf")
    await write(host, "[[Wolf 2: Zzbite vs Ann AC]]")
    await write(ann, "[[Axe vs Wolf 1 AC]]")
    assert len((await server.record()).state.npcs) == 4 and "Zzbite" in server.story()
    data = str(await data_of(host))
    assert all(word in data for word in ["Zzbite", "Zzcave", "Zzmoon", *["Zzguild"] * playing])
    await erase(host)
    left = await stored(server)
    assert set(re.findall("Zz[a-z]+", left)) == {"Zzbite"} and "Kept for a friend" in left
    assert "Axe" in await ann.slash("sheet") and "Wolf 1" in await ann.slash("board")
    await ann.slash("table npc", name="Bear")
    for npc in ("Wolf 2", "Bear", "Owl"):
        await write(ann, f"[[{npc}: Zzbite vs Bob AC]]")
        assert f"**{npc}**: Zzbite vs **Bob** AC 9" in server.posts()[-1]


async def test_hidden_entries_and_the_template_lose_their_words_and_keep_their_numbers(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann", entries="Motto: Onward, Home: Leith")
    await gm.slash("table template", entries="Grit: 3\nSpot: 1d20+Grit\nHome: Zzhint\nAsk of the Zzrule before play")
    await ann.slash("table set", entries="Home: Leith")
    await gm.slash("game start")
    await gm.slash("table npc", name="Wolf", entries="HP: 9")
    for name in ("Ann", "Wolf"):
        await gm.slash("table set", character=name, entries="Zzcurse: Zzmoon, Taint: 2, Creed: Onward", rounds=1)
    await gm.submit(await gm.slash("gm dawn"))
    assert set(re.findall("Zz[a-z]+", await stored(server))) == {"Zzhint", "Zzrule", "Zzcurse", "Zzmoon"}
    await erase(gm)
    assert not re.findall(".{0,60}Zz.{20}", await stored(server))
    state = (await server.record()).state
    assert [each.hidden["Taint"].value for each in state.sheets.values()] == ["2", "2"]
    assert "Motto **Onward** · Home **Leith**" in await ann.slash("sheet")
    await bob.slash("game join", name="Bob")
    assert "Spot" in (await server.record()).state.template
    await write(ann, "[[Spot]]")
    assert "rolls **Spot**" in server.story()
