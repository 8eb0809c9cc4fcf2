from sqlalchemy import select

from dreadpost.store.schema import draft
from tests.bot.games.zombie.party import open_game


async def test_a_command_that_has_been_confirmed_leaves_no_copy_of_its_words(server):
    gm, _ = await open_game(server, "Ann Bob")

    async def drafts():
        return await server.bot.database.read(lambda connection: str(connection.scalars(select(draft.c.body)).all()))

    asked = await gm.slash("gm dawn", text="The tide has turned.")
    assert "The tide has turned." in await drafts()
    await gm.click("Confirm", asked)
    assert "The tide has turned." in server.story()
    assert "The tide has turned." not in await drafts()
