from dreadpost.commands.help import TOPICS
from dreadpost.games.registry import PLUGINS
from tests.bot.server import controls


async def test_where_there_is_no_game_every_rule_is_in_a_menu(server):
    said = await server.person("Zed").slash("help")
    offered = [option for menu in controls(said.message) for option in menu["options"]]
    assert len(offered) == len(TOPICS) + sum(len(plugin.topics) for plugin in PLUGINS.values())
    assert "A silent framer" in await server.person("Yan").slash("help", topic=offered[-1]["value"])
