import re
from copy import copy
from types import SimpleNamespace

import pytest

from dreadpost.messages.help_pages import Page
from dreadpost.messages.help_search import search
from dreadpost.pages.help import all_pages, refused_commands
from dreadpost.plugin.interface import PLUGINS, command_owners
from dreadpost_rules.dice.notation import read
from tests.bot.games.slasher import cast
from tests.bot.games.zombie import party
from tests.bot.server import controls
from tests.commands_page import BOT, leaves, payload


def ranked(typed, pages):
    return search(typed, pages).pages


def offered(said):
    return [option["value"] for menu in controls(said.message) for option in menu.get("options", ())]


@pytest.mark.parametrize("game", [None, party, cast], ids=["no game", "zombie", "slasher"])
async def test_every_command_and_every_rule_finds_its_own_page(server, game):
    if game:
        await game.open_game(server, "Ann", start=False)
    record = await server.record() if game else None
    pages, refused = all_pages(BOT, record), refused_commands(BOT, record)
    # With no slash, a rule of the same name may come first.
    taken = {name.lower() for page in pages for name in (page.title, *page.keywords.split(", ")) if not page.is_command}
    for name, node in leaves(payload()):
        for typed in {f"/{name}", name} - taken if name not in refused else ():
            page = ranked(typed, pages)[0]
            assert page.heading == f"/{name}"
            options = [option["name"] for option in node.get("options", ())]
            if game and name == "game join":
                options = [option.name for option in PLUGINS[record.rules.name].join_options]
            assert re.findall(r"^- `(\w+)`", page.text, re.MULTILINE) == options
    for name in {node["name"] for node in payload()} - refused - taken:
        assert ranked(name, pages)[0].heading.lstrip("/").lower() == name.lower()
    for plugin in [PLUGINS[record.rules.name]] if game else PLUGINS.values():
        for name, text in plugin.topics.items():
            typed = name.partition(" (")[0].lower() if game else f"{plugin.rules.title}: {name}"
            assert text in await server.person("Zed").slash("help", topic=typed)


def pages_of(game):
    """For "zombie", or "zombie, no GM"."""
    name, _, no_gm = game.partition(", ")
    table = SimpleNamespace(has_gm=not no_gm and name != "slasher")
    return all_pages(BOT, SimpleNamespace(rules=PLUGINS[name].rules, state=SimpleNamespace(table=table)))


async def is_refused(person, name, node):
    """Whether the game answers a command, whatever its options, by saying that it has no such thing."""
    samples = {3: "physical", 4: 1, 5: True, 6: person}
    options = {
        option["name"]: option["choices"][0]["value"] if option.get("choices") else samples[option["type"]]
        for option in node.get("options", ())
        if option["type"] in samples and (option.get("required") or name.startswith(("gm ", "game amend")))
    }
    said = await person.slash(name, **options)
    return any(words in said for words in ("is no part of", "has no GM", "/next shows what you can do"))


@pytest.mark.parametrize(("game", "options"), [("zombie", {"referee": "bot"}), ("slasher", {}), ("any", {})])
async def test_help_names_a_command_only_if_this_game_takes_it(server, game, options):
    ann, *others = server.people("Ann Bob Cy")
    await ann.slash("game new", game=game, **options)
    for person in others if game == "any" else (ann, *others):
        await person.slash("game join", **({"name": person.name} if game == "any" else {"quick": True}))
    await ann.slash("game start")
    record, guide = await server.record(), await ann.slash("help")
    assert record.state.table.phase == "playing"
    pages = all_pages(BOT, record)
    shown = "\n".join([guide.text, *offered(guide), *(f"{page.heading}\n{page.text}" for page in pages)])
    wrong = []
    for name, node in leaves(payload()):
        named = bool(re.search(rf"(?<!\w)/{name}\b", shown))
        # These would end the game or change its seats, and every game takes them.
        kept = name in ("game delete", "game end", "game leave", "game takeover", "gm handover")
        foreign = command_owners(BOT).get(name, game) != game
        if named == (foreign or (not kept and await is_refused(ann, name, node))):
            wrong.append(f"/{name} is {'refused, but named' if named else 'taken, but has no page'}")
    assert not wrong


@pytest.mark.parametrize("game", ["zombie", "slasher", "any"])
def test_help_in_one_game_names_no_other(game):
    shown = " ".join(page.text for page in pages_of(game) if page.heading != "/game new").lower()
    assert not [other for other in {"zombie", "slasher"} - {game} if other in shown]


@pytest.mark.parametrize("game", ["zombie", "slasher", "any"])
def test_a_games_keywords_are_all_for_pages_that_it_has(game):
    assert set(PLUGINS[game].keywords) <= {page.title for page in pages_of(game)}


@pytest.mark.parametrize(
    ("game", "typed", "title"),
    [
        ("slasher", "exchange", "Exchanges"),
        ("slasher", "what does upper hand mean", "Exchanges"),
        ("slasher", "Why did I lose?", "Exchanges"),
        ("slasher", "give", "Giving or taking the Blow"),
        ("slasher", "/give", "/give"),
        ("slasher", "attack", "Conflicts"),
        ("slasher", "monster", "The slasher"),
        ("slasher", "take damage", "Conditions"),
        ("slasher", "how do I kick someone out", "/game remove"),
        ("zombie", "monster", "Threats and stacks"),
        ("zombie", "give", "/give"),
        ("zombie", "I won't be online when the day ends", "Standing orders"),
        ("zombie, no GM", "how do I move on to the next day", "A day"),
        ("zombie", "does tupperbox work here", "Proxies"),
        ("any", "monster", "NPCs and monsters"),
        ("any", "how do I import my character from D&D Beyond", "Bringing your sheet"),
        ("any", "we play Call of Cthulhu, how do I set up d100", "The table's dice"),
        ("any", "take damage", "Fights"),
        ("any", "change my notifications", "/notify"),
        ("any", "why did the bot offer me a roll", "Asides, offers and questions"),
        ("any", "we play call of cthulhu", "The table's dice"),
        ("any", "i dont want to gm anymore", "/gm handover"),
        ("any", "schedule a post for tomorrow", "Prepared scenes"),
        ("any", "make a macro", "Sheets and entries"),
        ("any", "notifcations", "/notify"),
        ("zombie", "infecton", "Infection"),
        ("zombie", "all my traits are crossed out", "Traits and tools"),
        ("zombie", "what am i supposed to do today", "A day"),
        ("zombie", "the bot cant read my messages", "Troubleshooting"),
        ("slasher", "when do we find out who did it", "The reveal"),
        ("slasher", "im not in this scene, bored", "Omens and clues"),
        ("slasher", "what is this bot", "Getting started"),
        ("slasher", "can my character walk into a scene he's not in", "Scenes"),
        ("slasher", "can I change my move", "Votes and corrections"),
        ("slasher", "how do I send a secret message to another player", "Channels and threads"),
        ("slasher", "how do I stop getting pinged at night", "/notify"),
        ("zombie", "what happens if I miss a day", "Resting"),
        ("zombie", "why did I roll 0", "Wounds, shortages and death"),
        ("zombie", "what does too much mean", "Threats and stacks"),
        ("any", "my skill isn't on my sheet", "Rolling from a sheet"),
        ("any", "a player hasn't posted", "/game skip"),
        ("any", "how do I start combat", "Fights"),
        ("any", "how do I add sneak attack damage", "Fights"),
        ("any", "fireball half damage on a save", "Fights"),
        ("any", "death saves", "Sheets and entries"),
        ("any", "!init next", "Coming from Avrae"),
        ("any", "!check stealth", "Coming from Avrae"),
    ],
)
def test_a_question_opens_the_page_that_answers_it_in_this_game(game, typed, title):
    assert ranked(typed, pages_of(game))[0].title == title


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


@pytest.mark.parametrize("game", ["zombie", "slasher", "any"])
def test_a_plea_always_opens_the_safety_page(game):
    pleas = (
        "this is too much for me, make it stop|can we stop|STOP!|please no animal deaths|no spiders please|"
        "I’m uncomfortable with this scene|i dont feel ok with this|I can't do this anymore|can we tone it down|"
        "can we throw out this scene and start over after an x card"
    )
    for plea in pleas.split("|"):
        assert ranked(plea, pages_of(game))[0].title == "Safety and privacy", plea


async def test_words_are_matched_in_any_of_their_forms(server):
    ann, *_ = await cast.open_game(server, "Ann", start=False)
    assert "## Exchanges" in await ann.slash("help", topic="ties")
    assert "## Conflicts" in await ann.slash("help", topic="rule 16")
    assert "## /ready" in await ann.slash("help", topic="ready")
    assert "## Dying" in await ann.slash("help", topic="What happens when I die?")
    for typed in ("scavenge", "/attack", "/gm secrets"):
        assert "does not use that" in await ann.slash("help", topic=typed)
    assert next(iter(await ann.suggestions("help", "topic", "condit"))).startswith("Conditions")
    assert "Conditions (rules 6 to 8)" in await ann.suggestions("help", "topic", "how do I he")


@pytest.mark.parametrize("game", [None, cast], ids=["no game", "slasher"])
async def test_a_doubtful_answer_says_so_and_has_buttons_for_the_next_best(server, game):
    if game:
        await game.open_game(server, "Ann", start=False)
    zed = server.person("Zed")
    assert "not sure" not in await zed.slash("help", topic="change my notifications")
    page = await zed.slash("help", topic="drop a hint about the killer")
    assert "not sure" in page and len(page.labels) == 4
    page = await zed.click("Omens and clues" if game else "Omens and clues (Afraid: Teen Slasher)", page)
    assert "**lucky break**" in page.text and "not sure" not in page
    assert ("not sure" in await zed.slash("help", topic="why did I lose")) == (game is None)


async def test_a_question_that_finds_nothing_has_a_button_to_go_on_with(server):
    ann = server.person("Ann")
    page = await ann.slash("help", topic="xylophone")
    assert "No rule or command mentions “xylophone”" in page
    assert "## Getting started" in await ann.click("Getting started", page)
    await ann.slash("game new", game="any")
    assert "Running your own game" in await ann.click("How to play", await ann.slash("help", topic="xylophone"))


def test_a_game_with_no_keywords_is_searched_by_its_text_in_other_words():
    pages = [Page("Lamps", "A lamp burns for an hour."), Page("Rats", "A rat is a monster. Its bite can kill.")]
    for typed in ("burning", "lmaps", "enemies"):
        assert search(typed, pages).pages == [pages[typed == "enemies"]]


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
