import re
from copy import copy

import pytest

from dreadpost.messages.help_pages import ranked
from dreadpost.pages.help import all_pages
from dreadpost.plugin.interface import PLUGINS
from dreadpost_rules.dice.notation import read
from tests.bot.games.slasher import cast
from tests.bot.games.zombie import party
from tests.bot.server import controls
from tests.commands_page import BOT, leaves, payload


def offered(said):
    return [option["value"] for menu in controls(said.message) for option in menu.get("options", ())]


@pytest.mark.parametrize("game", [None, party, cast], ids=["no game", "zombie", "slasher"])
async def test_every_command_and_every_rule_finds_its_own_page(server, game):
    if game:
        await game.open_game(server, "Ann", start=False)
    record = await server.record() if game else None
    pages = list(all_pages(BOT, record))
    for name, node in leaves(payload()):
        # With no slash, a rule of the same name may come first.
        for typed in {f"/{name}", name} - {page.heading.lower() for page in pages if page.heading[0] != "/"}:
            page = ranked(typed, pages)[0]
            assert page.heading == f"/{name}"
            assert all(f"`{option['name']}`" in page.text for option in node.get("options", ()))
    for node in payload():
        assert ranked(node["name"], pages)[0].heading.lstrip("/").lower() == node["name"].lower()
    for plugin in [PLUGINS[record.rules.name]] if game else PLUGINS.values():
        for name, text in plugin.topics.items():
            typed = name.partition(" (")[0].lower() if game else f"{plugin.rules.title}: {name}"
            assert text in await server.person("Zed").slash("help", topic=typed)


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("infected", "Infection"),
        ("posts", "Playing by ordinary posts"),
        ("ready", "/ready"),
        ("join", "/game join"),
        ("export", "/game export"),
        ("How do I undo?", "/game undo"),
        ("timezone", "/notify"),
        ("stop pinging me", "/notify"),
        ("vacation", "/away"),
        ("x-card", "/xcard"),
        ("delete my data", "/privacy"),
        ("create character", "/game join"),
        ("download", "/game export"),
        ("spreadsheet", "/gm threat import"),
    ],
)
def test_a_word_finds_the_page_that_is_named_for_it(typed, heading):
    assert ranked(typed, all_pages(BOT, None))[0].heading == heading


async def test_words_are_matched_whole_in_any_of_their_forms(server):
    ann, *_ = await cast.open_game(server, "Ann", start=False)
    assert "## Conflicts" in await ann.slash("help", topic="ties")
    assert "## Conflicts" in await ann.slash("help", topic="rule 17")
    assert "## /ready" in await ann.slash("help", topic="ready")
    assert "## Dying" in await ann.slash("help", topic="What happens when I die?")
    assert "No rule or command mentions “lready”" in await ann.slash("help", topic="lready")
    assert "Only in Zombie" in await ann.slash("help", topic="scavenge")
    assert next(iter(await ann.suggestions("help", "topic", "condit"))).startswith("Conditions")


async def test_a_commands_page_has_the_rule_that_goes_with_it(server):
    _, (ann,) = await party.open_game(server, "Ann")
    page = await ann.slash("help", topic="rest")
    assert "## /rest" in page and PLUGINS["zombie"].topics["Resting"] in page


@pytest.mark.parametrize(("game", "has_gm"), [(party, True), (cast, False)], ids=["a GM", "no GM"])
async def test_a_gms_pages_are_only_in_a_game_that_has_one(server, monkeypatch, game, has_gm):
    for plugin in PLUGINS.values():
        monkeypatch.setattr(plugin, "gm_topics", {"Bribing the referee": "Bring biscuits."})
    await game.open_game(server, "Ann Bob Cy", start=False)
    zed = server.person("Zed")
    assert ("Bribing the referee" in offered(await zed.slash("help"))) == has_gm
    assert ("Bring biscuits." in await zed.slash("help", topic="biscuits")) == has_gm


async def test_where_there_is_no_game_menus_reach_every_rule_of_any_number_of_games(server, monkeypatch):
    for number in range(8):
        plugin = copy(PLUGINS["slasher"])
        plugin.rules, plugin.topics = copy(plugin.rules), {f"Rule {n}": "As written." for n in range(40)}
        plugin.rules.title = f"Game {number}"
        monkeypatch.setitem(PLUGINS, f"game{number}", plugin)
    zed = server.person("Zed")
    welcome = await zed.slash("help")
    for plugin in PLUGINS.values():
        assert plugin.rules.title in welcome and plugin.rules.title in offered(welcome)
    page = await zed.select(welcome, "Pick a game", "Game 7")
    assert {f"Game 7: Rule {n}" for n in range(40)} <= set(offered(page))
    assert "As written." in await zed.select(page, "More rules", "Rule 39")


def test_every_example_on_the_page_of_dice_can_be_rolled():
    examples = re.findall("`(.+?)`", ranked("dice", all_pages(BOT, None))[0].text)
    assert len(examples) > 20 and all(map(read, examples))
