"""A player's replies, when they have several posts whose moves were not made."""

from tests.bot.posts.table import answer, answers, write
from tests.bot.posts.test_channels import any_table


async def test_a_reply_stays_until_its_own_move_is_made_or_tried_again(server):
    gm, ann, _ = await any_table(server)
    await gm.slash("table turns", how="fixed", order="Annka, Bobka")
    offered = await write(ann, "I roll Spot.")
    gift, wound = await write(ann, "Take it. [[give Lantern to Bobka]]"), await write(ann, "Ow. [[HP -2d]]")
    assert all(answer(server, post) for post in (offered, gift, wound))
    again = await write(ann, "Ow, I said. [[HP -2d]]")
    await server.restart()
    assert answers(server, again) and not answers(server, wound)
    await write(ann, "Ow! [[HP -2]]")
    assert not answers(server, again) and "No move was made" in answer(server, gift)
    await ann.slash("table set", entries="Lamp: 1")
    await ann.submit(await ann.click("Put it right", *answers(server, gift)), move="give Lamp to Bobka")
    assert "gives" in answer(server, gift)
