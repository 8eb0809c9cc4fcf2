import re

from dreadpost.store import journal
from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game


async def test_the_luck_table_counts_public_dice_only(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", threats=[("physical", "Horde", 40), ("material", "Fuel", 9)])
    assert "Nobody has thrown" in await ann.slash("luck")
    server.dice["action"] = [1, 2, 3, 4, 6, 6]
    await act(ann, "Horde")
    await act(bob, "Fuel", "Calm")
    await end_day(gm)
    assert "infection roll for **Ann**" in gm.dms[0]
    said = await gm.slash("luck")
    assert said.private
    assert said.text.split("\n")[1:3] == [
        "**Bob**: 12 on 2 dice, against 7 on average. Luckier than 98%.",
        "**Ann**: 10 on 4 dice, against 14 on average. Luckier than 12%.",
    ]


async def test_undone_dice_are_nobodys_luck_and_the_journal_is_not_read(server, monkeypatch):
    gm, (ann, bob) = await open_game(server, "Ann Bob", threats=[("physical", "Horde", 40)])
    await act(ann, "Horde")
    await act(bob, "Horde", "Calm")
    await gm.confirmed("game undo")
    monkeypatch.setattr(journal, "rows", None)
    said = await gm.slash("luck")
    assert "**Ann**" in said and "**Bob**" not in said


async def test_a_dead_survivor_keeps_their_dice_when_their_player_rejoins(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", threats=[("material", "Fuel", 90)])
    await act(ann, "Fuel")
    await gm.confirmed("game amend", subject="Ann", field="fate", value="dead", reason="A fall")
    await ann.slash("game join", name="Cy", traits=TRAITS)
    await act(bob, "Fuel")
    await end_day(gm)
    await act(ann, "Fuel", "Calm")
    rows = dict(re.findall(r"\*\*(\w+)\*\*: \d+ on (\d+) dice", (await gm.slash("luck")).text))
    assert (rows["Ann"], rows["Cy"]) == ("4", "2")
