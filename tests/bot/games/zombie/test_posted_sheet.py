import pytest

from dreadpost.games.zombie.posted_sheet import sheet_in
from tests.bot.posts.table import write

MARA = {"name": "Mara", "traits": "Strong, Quick, Calm, Sly", "tools": "Axe, Rope"}


@pytest.mark.parametrize(
    "text",
    [
        "Mara\n4: Strong\n3: Quick\n3: Calm\n2: Sly\nAxe, Rope",
        "**Name:** Mara\n**Status:** fine\n**Traits**\n4: Strong\n3: Quick\n3: Calm\n2: Sly\n**Tools**\n- Axe\n- Rope",
        "Here is mine!\nName\nMara\nStatus\nTraits\nSly (2)\nStrong (4d6)\nQuick: 3\nCalm: 3\nTools: Axe, Rope",
    ],
)
def test_a_sheet_is_read_in_the_original_layout(text):
    assert sheet_in(text) == MARA


def test_another_list_is_no_sheet():
    assert not sheet_in("Plans\n1: eat\n2: sleep\n3: run\n4: hide")


async def test_a_sheet_in_the_lobby_is_one_button_from_a_character(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="zombie")
    await write(ann, "Mara\n4: Strong\n3: Quick\n3: Calm\n2: Sly\nTools: Axe, Rope")
    assert "somebody else's" in await bob.click("Join as Mara")
    await ann.click("Join as Mara")
    sheet = await ann.slash("sheet")
    assert all(word in sheet for word in ("Mara", "Strong", "Sly", "Rope"))


async def test_a_sheet_is_offered_while_the_bot_remembers_who_is_seated(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="zombie")
    await write(gm, "Post your sheets here.")
    assert server.bot.game_channels[server.channel.id].seats
    await write(ann, "Mara\n4: Strong\n3: Quick\n3: Calm\n2: Sly\nTools: Axe, Rope")
    assert "Mara" in await ann.click("Join as Mara")
