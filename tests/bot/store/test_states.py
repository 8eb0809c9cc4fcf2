import asyncio
import json
import time

import pytest

from dreadpost.engine.moves import Submission
from dreadpost.engine.writer import Writer
from dreadpost.store.database import Database
from dreadpost.store.states import read_state, write_state
from dreadpost_rules.zombie.desk import AddThreat
from dreadpost_rules.zombie.game import ZOMBIE, ZombieRules
from dreadpost_rules.zombie.tagging import Tag
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.bot.store.contents import ask
from tests.rules.zombie.party import ANN, BOB, Party


async def editions(server):
    return [body for (body,) in await ask(server.database_url, "SELECT body FROM script ORDER BY edition")]


def test_a_roll_at_a_stack_or_on_a_run_that_cannot_wound_leaves_the_script_shut():
    game = Party(physical=[200], science=[200])
    for seat, against in ((ANN, "physical"), (BOB, "explore-science")):
        game.do(seat, Tag(what="Strong", against=against))
        stored = write_state(ZOMBIE, game.state)
        game.state = read_state(ZOMBIE, stored._replace(script="unreadable"))
        game.do(seat, ZOMBIE.roll("I try."))
        game.state.script = stored.script
    assert [roll.target for roll in game.state.rolls] == ["physical", "explore-science"]


def test_an_upgrade_is_given_the_whole_state_and_a_newer_state_is_refused():
    class Next(ZombieRules):
        upgrades = (lambda old: old | {"day": 9, "script": old["script"] | {"opening": "Later."}},)

    stored = write_state(ZOMBIE, Party(physical=[7]).state)
    upgraded = write_state(Next(), read_state(Next(), stored))
    script = json.loads(upgraded.script)
    assert (upgraded.version, json.loads(upgraded.state)["day"], script["opening"]) == (2, 9, "Later.")
    assert script["stacks"] == json.loads(stored.script)["stacks"]
    with pytest.raises(ValueError, match="newer release"):
        read_state(ZOMBIE, upgraded)


async def test_a_script_is_kept_once_for_as_long_as_an_undo_could_want_it(server):
    gm, (ann,) = await open_game(server, "Ann", [("physical", "Horde", 1), ("physical", "Brute", 9)])
    *_, first = before = await editions(server)
    await act(ann, "Horde")
    assert await editions(server) == before
    await end_day(gm)
    assert ["Horde" in script for script in await editions(server)][-2:] == [True, False]
    await gm.confirmed("game undo")
    assert (await server.record()).stored.script == first
    await gm.confirmed("game end")
    assert await editions(server) == [first]


async def test_an_unreadable_script_is_a_damaged_game(server, caplog):
    gm, _ = await open_game(server, "Ann")
    await ask(server.database_url, "UPDATE script SET body = '{'")
    assert (await gm.slash("gm day")).text == (await gm.slash("board")).text
    assert "cannot be loaded" in caplog.text
    caplog.clear()


async def test_two_writers_never_take_a_script_that_the_other_has_just_changed_for_lost(server):
    await open_game(server, "Ann", [("physical", "Horde", 9)])
    record = await server.record()

    async def write(stack):
        database = Database(server.database_url)
        writer = Writer(database, server.bot.books, lambda: int(time.time()))
        try:
            for number in range(15):
                await writer.play(Submission(record.id, AddThreat(stack=stack, name=f"No. {number}"), record.seats[1]))
        finally:
            await database.close()

    await asyncio.gather(write("science"), write("material"))
    assert [len(stack.threats) for stack in (await server.record()).state.stacks.values()] == [1, 15, 15, 0]
