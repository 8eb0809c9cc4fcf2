"""A scene with bare entries at each kind of table, through the real bot."""

import re

import pytest

from dreadpost.export.verify import verify
from tests.bot.posts.table import answer, answers, write
from tests.bot.server import text_of

VERDICT = r"\*\*(?:\w+ )?(?:success|failure)\*\*"


@pytest.mark.parametrize(
    ("how", "sheet", "harder", "dice", "odds"),
    [
        (
            "percentile",
            "Climb: 60, Fight: 45%",
            "Fight hard, bonus die",
            r"1d100 .* vs 60 or under",
            "hard success **18.0%",
        ),
        ("2d6", "Climb: +1, Fight: -1", "Fight+1 adv", r"2d6 .* \+ 1 \[Climb\]", "10 or more: **27.8%"),
        ("pool", "Climb: 2, Fight: 0", "Fight", r"2d6kh1 ", "critical success **2.8%"),
    ],
)
async def test_a_scene_is_played_with_bare_entries_and_verifies(server, how, sheet, harder, dice, odds):
    gm, isla, tam = server.people("Gil Isla Tam")
    await gm.slash("game new", game="any")
    assert "how does your game roll?" in text_of(server.board) and "horror" not in text_of(server.board)
    await gm.slash("table dice", how=how)
    assert "not chosen" not in text_of(server.board)
    for player in (isla, tam):
        await player.slash("game join", name=player.name, entries=f"{sheet}, Init: 3, HP: 9/9, Knife: Fight+0; 1d4")
    await gm.slash("game start")
    await gm.slash("table npc", name="Hound", entries=f"{sheet}, HP: 30")

    async def told(person, text):
        return text_of(answers(server, await write(person, text))[0])

    assert re.search(f"{dice}.*{VERDICT}", await told(isla, "Up the wall. [[Climb]]"))
    assert re.search(VERDICT, await told(tam, f"I shove it back. [[{harder}]]"))
    assert re.search(VERDICT, await told(gm, "It leaps. [[Hound: Climb]] [[end]]"))
    assert odds in await isla.slash("tag", what="Climb")
    await gm.slash("table call", who="all", what="Climb")
    assert re.search(dice, text_of((await isla.slash("roll")).messages[0]))
    await tam.slash("roll", dice="Climb+1")
    assert not (await server.record()).state.calls
    assert re.search(VERDICT, await told(isla, "I stab. [[Knife vs Hound]]"))
    await write(gm, "It turns on you. [[initiative]]")
    assert len((await server.record()).state.order) == 3

    await gm.confirmed("game end")
    export = await isla.slash("game export")
    files = {file.filename.rpartition(".")[2]: file for each in export.messages for file in each.attachments}
    verdict = verify([await files["json"].read()])
    assert verdict.signed and not verdict.faults


async def test_a_bare_entry_leads_to_the_choice_which_a_form_can_make(server):
    gm, isla = server.people("Gil Isla")
    await gm.slash("game new", game="any")
    await isla.slash("game join", name="Isla", entries="Climb: +3")
    await gm.slash("game start")
    assert "/table dice" in answer(server, await write(isla, "Up. [[Climb]]"))
    await gm.submit(await gm.slash("table dice"), how="d20")
    assert "1d20" in text_of(answers(server, await write(isla, "Up again. [[Climb]]"))[0])
