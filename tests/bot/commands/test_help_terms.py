"""Every term that the bot prints has a page, as seen in seeded games that are played on advice."""

import re
from random import Random
from types import SimpleNamespace

import pytest

from dreadpost.messages import help_search
from dreadpost.messages.help_words import FILLER, WEAK
from dreadpost.messages.telling import story
from dreadpost.pages.help import all_pages
from dreadpost.plugin.interface import PLUGINS, Setup
from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.sheets import SetTemplate
from dreadpost_rules.personal import texts
from dreadpost_rules.simulator import HOST, Simulator
from dreadpost_rules.table.clock import Tick, next_tick
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.talk import Asked, HearPost
from tests.commands_page import BOT

NAMES = ("Quillon", "Xanthe", "Ozias", "Yevgenia")
# Each game of a kind has another story, so that the words which they all print are the bot's own.
GAMES = {
    "zombie": [{"scenario": name} for name in ("dry-year", "low-water", "sleeper")],
    "slasher": [{"length": "evening", "premise": name} for name in ("lake", "school", "fair")],
    "any": [{}],
}
MOST_MOVES = 200
# No advice starts one.
FIGHT = [
    (HOST, SetTemplate(entries="AC: 12, HP: 30/30, Axe: 1d20+30; 1d8+9")),
    (HOST, MakeNpcs(name="Ogre", entries="HP: 20, AC: 11, Axe: 1d20+6; 1d8")),
    *(
        (seat, HearPost(message=number, text="So.", moves=[move], asked=Asked.BY_COMMAND))
        for number, (seat, move) in enumerate(
            [
                *((HOST, move) for move in ("initiative", "Ogre: Axe vs Xanthe AC", "Ogre +Prone, 2 rounds")),
                *((HOST + 1, move) for move in ("take 3 damage", "Xanthe HP +1d8", *["Axe vs Ogre AC"] * 2)),
            ],
            1,
        )
    ),
]
# Words that the bot prints in their everyday sense. A word of a game belongs on a page instead.
EVERYDAY = "alive asker beside cannot chosen enter everything itself least storms sun"


def played(name, seed, options):
    """One game, and the words of its told events, boards and sheets."""
    plugin, random = PLUGINS[name], Random(seed)
    rules, game = plugin.rules, Simulator(plugin.rules, bytes([seed]), salt=7, now=1_799_064_000)
    game.do(HOST, plugin.opening(Setup(None, plugin.usual_pace(options), options)))
    seats = list(range(HOST, HOST + len(NAMES) + game.state.table.has_gm))
    for seat, player in zip(seats[-len(NAMES) :], NAMES, strict=True):
        game.do(seat, rules.ready_made(player))
    names = labels(game)
    posts = [plugin.board(game.view()), *story(game.do(HOST, Start()))]
    for seat, command in FIGHT if name == "any" else ():
        posts += [*story(game.do(seat, command)), plugin.board(game.view())]
    for move in range(MOST_MOVES):
        if game.state.table.phase != "playing":
            break
        advised = ((seat, rules.advise(game.view(seat))) for seat in random.sample(seats, len(seats)))
        seat, advice = next((pair for pair in advised if pair[1]), (None, None))
        if move % 4 == 0:
            posts += [plugin.board(game.view()), plugin.sheet(game.view(seat), seat)]
        if advice:
            posts += story(game.do(seat, advice.filled(advice.answers(random.randrange))))
        elif due := next_tick(game.state.table):
            game.now = due
            posts += story(game.do(None, Tick()))
    return game, words_printed(posts, names | labels(game))


def labels(game):
    """What the characters and their traits and things are called."""
    found = texts(game.state.model_dump(mode="json"), game.rules.state)
    return {*NAMES, *(text for text, mark, _ in found if mark and mark.kind == "label" and text)}


def words_printed(posts, names):
    """Each word, with a line that has it. A quotation is a player's own."""
    named = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    told = (text for post in posts for text in (post.text, post.details, *(each.label for each in post.buttons)))
    lines = {line for text in told for line in text.splitlines() if not line.startswith(">")}
    return {
        word: line for line in sorted(lines) for word in re.findall(r"\b[a-z]{3,}\b(?!')", named.sub(" ", line).lower())
    }


@pytest.mark.parametrize("name", GAMES)
def test_every_word_that_the_bot_keeps_printing_finds_a_page(name, monkeypatch):
    # A word that only looks like one on a page is not explained there.
    monkeypatch.setattr(help_search, "get_close_matches", lambda *_: [])
    games = [played(name, seed, options) for seed, options in enumerate(GAMES[name])]
    first, *others = (words for _, words in games)
    printed = set(first).intersection(*others) - set(EVERYDAY.split()) - FILLER - WEAK
    pages = all_pages(BOT, SimpleNamespace(rules=PLUGINS[name].rules, state=games[0][0].state))
    unfound = (word for word in sorted(printed) if not help_search.search(word, pages).pages)
    lacking = [f"“{word}”, as in: {first[word][:150]}" for word in unfound]
    assert len(printed) > 10
    assert not lacking, f"/help in {name} has no page for these. Explain each, or add it to EVERYDAY:\n" + "\n".join(
        lacking
    )
