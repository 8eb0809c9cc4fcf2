import re

from tests.bot.demo.visitor import visiting
from tests.bot.server import text_of


async def test_the_demo_of_any_game_plays_a_fight_to_its_end(tmp_path):
    async with visiting("any", tmp_path) as visitor:
        await visitor.member.send(visitor.session.channel, "I step inside. [[Spot]]")
        await visitor.session.react(visitor.member.id)
        assert "It is **Isla**'s turn" in visitor.story
        for _ in range(30):
            if visitor.state.table.phase == "playing":
                await visitor.member.send(visitor.session.channel, _suggested(visitor))
                await visitor.session.react(visitor.member.id)
        for shown in ("**Goblin 4** joins in", "**Blessed** for 2 rounds", "is **down**", "The fight is over"):
            assert shown in visitor.story
        assert visitor.state.table.phase != "playing" and "No move was made" not in visitor.story


def _suggested(visitor):
    found = re.search("`(I swing.+)`", text_of(visitor.card))
    return found[1] if found else "I catch my breath. [[end]]"
