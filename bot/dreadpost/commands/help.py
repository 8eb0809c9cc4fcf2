"""/help, which fits the channel's game and the caller's role."""

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.games.registry import PLUGINS
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import Line, command, matching, verb
from dreadpost.messages.post import BONE, Choice, Menu, Post
from dreadpost.store.games import Record
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold

WELCOME = """## Dreadpost
I referee horror games that are played by post, a move or so a day.
- **Zombie survival**: hold out against four stacks of threats, with a GM or with me in that seat.
- **Afraid: Teen Slasher**: three to eight players, no GM, and a killer who turns out to be one of you.

`/game new` opens a lobby in any channel or thread. `/games` lists yours. `/roll dice: 2d6+3` works anywhere."""

TOPICS = {
    "Time and absence": """Each move has a deadline, and I remind only those who are awaited.
- `/notify` chooses a ping, a DM or silence, and your quiet hours.
- `/away` tells the table not to wait for you. After two missed deadlines you are benched: safe until you press **I'm back**.
- `/order` leaves a move to be made for you. `/recap` tells what you missed.
- `/game pause`, `resume` and `extend` bend the clock. `/game skip` goes on without a player who has vanished.""",
    "Votes and corrections": """With no GM, a question goes to the table. A majority carries it, and so does the deadline if nobody has objected.
- `/game undo` takes back the last move. The dice will fall the same way again.
- `/game amend` corrects any value, on the record. `/fix` mends your own typo.
- `/game replace` gives a character to a new player, and `/game takeover` carries on without a silent host.""",
    "Safety and privacy": """These are horror games, and the table sets their limits with `/game settings`.
- `/xcard` stops the clock and asks the story to turn away. Nobody learns who used it, and I do not store it.
- `/privacy` shows, exports or erases what I keep about you.
- To report a problem with me, tell this server's moderators, who can reach my host.""",
    "Dice and the story": """- `/roll dice: 4d6kh3` is a free roll, which touches no game. `/odds` shows its chances.
- A game's dice are sealed when it opens, and anyone can check them after the end. `/luck` compares them.
- `/say` posts as your character, with the face that `/portrait` gives them, and `/game export` makes a book of the game.
- To put an ordinary message in the book, hold or right-click it, then Apps, then Add to the story.""",
}


def _topics(record: Record | None) -> dict[str, str]:
    if record:
        return {**PLUGINS[record.rules.name].topics, **TOPICS}
    both = {f"{s.rules.title}: {name}": text for s in PLUGINS.values() for name, text in s.topics.items()}
    return TOPICS | both


def _menus(record: Record | None) -> list[Menu]:
    if record:
        return [Menu("Look up a rule", "help", [Choice(name, name) for name in _topics(record)])]
    # Both games' topics would not fit in one menu.
    games = (
        Menu(f"Rules of {s.rules.title}", "help", [Choice(f"{s.rules.title}: {n}", n) for n in s.topics], arg=key)
        for key, s in PLUGINS.items()
    )
    return [Menu("Look up a rule", "help", [Choice(name, name) for name in TOPICS]), *games]


def _fitting(typed: str, topics: dict[str, str]) -> list[str]:
    """The topics that have these words in their heading, then those that have them in their text."""
    found = [name for name in topics if fold(typed) in fold(name)]
    return found + [name for name, text in topics.items() if fold(typed) in fold(text) and name not in found]


async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    topics = _topics(await interaction.client.loader.game_in(interaction.channel_id or 0))
    return matching("", (Choice(name, name) for name in _fitting(typed, topics)))


@command("help", "How to play, or any rule", anywhere=True)
@app_commands.describe(topic="A rule or a word to look up")
@app_commands.autocomplete(topic=_suggest)
async def help_(interaction: Interaction, topic: Line | None = None) -> None:
    await respond(interaction, lambda request: _page(request, topic or ""))


@verb("help")
def _help(request: Request) -> Answer:
    return _page(request, request.text())


def _page(request: Request, typed: str) -> Post:
    topics = _topics(request.found)
    if not typed:
        post = request.plugin.guide(request.view) if request.found else Post(WELCOME, BONE)
    elif found := _fitting(typed, topics):
        name = next((name for name in found if fold(name) == fold(typed)), found[0])
        post = Post(f"## {name}\n{topics[name]}", BONE)
    else:
        raise Refused(f"No rule mentions “{typed[:60]}”. Use /help with no topic, and pick from its menu.")
    post.menus = _menus(request.found)
    return post
