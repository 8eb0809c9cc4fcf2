"""The pages of /help, which fit the channel's game and the caller's role."""

import re
from collections.abc import Iterator
from typing import Any

from discord import app_commands

from dreadpost.client import Bot, Interaction
from dreadpost.interactions.options import matching
from dreadpost.interactions.request import Request
from dreadpost.interactions.threads import game_of
from dreadpost.messages import posting
from dreadpost.messages.components import MOST_CHOICES
from dreadpost.messages.help_pages import Page, command_pages, ranked
from dreadpost.messages.post import BONE, Choice, Menu, Post
from dreadpost.messages.text import bold, head, lines, paragraphs, plain, small
from dreadpost.plugin.interface import PLUGINS, GamePlugin, command_owners, plugin_of
from dreadpost.store.games import Record
from dreadpost_rules.model import NotFound

TOPICS = {
    "Time and absence": """Each move has a deadline, and I remind only those who are awaited.
- `/notify` chooses a ping, a DM or silence, and your quiet hours.
- `/away` tells the table not to wait for you. After two missed deadlines you are benched: safe until you press **I'm back**.
- `/order` leaves a move to be made for you. `/recap` tells what you missed.
- `/game pause`, `resume` and `extend` bend the clock. `/game skip` goes on without a player who has vanished.""",
    "Votes and corrections": """With no GM, a question goes to the table. A majority carries it. So does the deadline if nobody has objected, unless it could not be undone.
- `/game undo` takes back the last move. The dice will fall the same way again.
- `/game amend` corrects any value, on the record. `/fix` mends your own typo.
- `/game replace` gives a character to a new player, and `/game takeover` carries on without a silent host.""",
    "Safety and privacy": """The table sets the story's limits with `/game settings`.
- `/xcard` stops the clock and asks the story to turn away. Nobody learns who used it, and I do not store it.
- `/privacy` shows, exports or erases what I keep about you.
- To report a problem with me, tell this server's moderators, who can reach my host.""",
    "Dice": """Give any of these to /roll or /odds as its dice. The answer shows how I read it.
- Sums: `d20`, `2d6+3`, `(1d4+1)*2`
- Keeping and dropping: `4d6kh3`, `2d20kl1`, `4d6 drop lowest`, `1d20+5 with advantage`
- Targets: `1d20+5 vs 15`, `d100 under 45`, and `5d10t8` to count successes
- Exploding, compounding and penetrating: `3d6!`, `2d6!!`, `2d6!p`
- Rerolling once, or until it stops: `4d6ro1`, `4d6rr1`
- Special dice: `d%`, `4dF`, `d66`
- Several at once: `6#4d6kh3`, `1d20 to hit; 2d6 damage`
- Comments: `2d6 fire`, `Attack: 1d20`""",
    "Dice and the story": """- `/roll dice: 4d6kh3` is a free roll, which touches no game. `/odds` shows its chances.
- A game's dice are sealed when it opens, and anyone can check them after the end. `/luck` compares them.
- `/say` posts as your character, with the face that `/portrait` gives them, and `/game export` makes a book of the game.
- To put in the book a message that I did not keep, hold or right-click it, then Apps, then Add to the story.""",
}


async def suggest_topics(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    pages = all_pages(interaction.client, await game_of(interaction))
    found = ranked(typed, pages, unfinished=True) if typed.strip() else pages
    return matching("", (Choice(page.name, page.name) for page in found))


def help_page(request: Request, topic: str = "") -> Post:
    record, topic = request.found, topic or request.text()
    if not topic:
        post = plugin_of(request).guide(request.view_of(plugin_of(request).rules)) if record else _welcome()
        post.menus = _menus(request.bot, record, "")
        return post
    pages = list(all_pages(request.bot, record))
    if not (found := ranked(topic, pages)):
        raise NotFound(f"No rule or command mentions “{topic[:60]}”. Use /help with no topic, and pick from its menu.")
    page, *others = found
    text = f"## {page.name}\n{page.text}"
    if page.is_command:
        text = paragraphs(
            lines(text, small(f"Only in {plain(page.game)}.") if page.game else ""), _rule_for(page, pages)
        )
    more = [Menu("Also found", "help", [_choice(other) for other in others], arg="found")]
    return Post(
        text,
        BONE,
        menus=[
            *(more if others and topic != page.name else ()),
            *_menus(request.bot, record, page.game or page.name),
        ],
    )


def _shared(bot: Bot, record: Record | None) -> list[Page]:
    elsewhere = {name for name, game in command_owners(bot).items() if _is_other(game, record)}
    here = [
        f"`/{each.name}`"
        for each in bot.tree.get_commands()
        if isinstance(each, app_commands.Command | app_commands.Group) and each.name not in elsewhere
    ]
    index = f"{' '.join(sorted(here))}\nGive one as the topic of `/help` to see what it does. `/next` picks for you."
    topics = {"Playing by ordinary posts": posting.guide(), **TOPICS, "Commands": index}
    return [Page(name, text) for name, text in topics.items()]


def _is_other(game: str, record: Record | None) -> bool:
    return record is None or record.rules.name != game


def _rules(plugin: GamePlugin[Any], record: Record | None) -> list[Page]:
    topics = {**plugin.topics, **(plugin.gm_topics if record is None or record.state.table.has_gm else {})}
    if house_rules := plugin.rules.house_rules.values():
        asked = (f"- {bold(rule.question)} {plain(' / '.join(rule.choices.values()))}" for rule in house_rules)
        topics.setdefault(
            "House rules", lines("The host picks these in the lobby. The first is the usual one.", *asked)
        )
    return [Page(name, text, "" if record else plugin.rules.title) for name, text in topics.items()]


def all_pages(bot: Bot, record: Record | None) -> Iterator[Page]:
    """In a game, no other game's rules. Every command has a page everywhere, since Discord offers it everywhere."""
    for plugin in [PLUGINS[record.rules.name]] if record else PLUGINS.values():
        yield from _rules(plugin, record)
        if not record:
            yield Page(plugin.rules.title, lines(_sentence(plugin.summary), "`/game new` opens a lobby for it."))
    yield from _shared(bot, record)
    owners = {f"/{name}": game for name, game in command_owners(bot).items()}
    # So that `join` finds the command that every game has.
    for page in sorted(command_pages(bot.tree.get_commands()), key=lambda page: page.heading in owners):
        owner = owners.get(page.heading)
        yield page._replace(game=PLUGINS[owner].rules.title) if owner and _is_other(owner, record) else page


def _sentence(summary: str) -> str:
    return plain(f"{summary[0].upper()}{summary[1:].rstrip('.')}.") if summary else ""


def _rule_for(page: Page, pages: list[Page]) -> str:
    """The rule that is named after a command, or else one that tells when to use it."""
    rules = [rule for rule in pages if not rule.is_command and rule.game == page.game and rule.heading != "Commands"]
    mention = re.compile(rf"{re.escape(page.heading)}\b")
    named = ranked(page.heading, (rule._replace(text="") for rule in rules))
    headings = [rule.heading for rule in named] or [rule.heading for rule in rules if mention.search(rule.text)]
    return next((f"### {rule.heading}\n{rule.text}" for rule in rules if rule.heading in headings[:1]), "")


def _welcome() -> Post:
    games = (
        f"- {bold(plugin.rules.title)}" + (f": {plain(plugin.summary.rstrip('.'))}." if plugin.summary else "")
        for plugin in PLUGINS.values()
    )
    opening = lines("## Dreadpost", "I referee tabletop games that are played by post, a move or so a day.", *games)
    first = (
        "`/game new` opens a lobby in any channel or thread. `/games` lists yours. `/roll dice: 2d6+3` works anywhere."
    )
    return Post(paragraphs(opening, first), BONE)


def _menus(bot: Bot, record: Record | None, title: str) -> list[Menu]:
    """Outside a game, the rules are those of the game with this title, if one has it."""
    plugin = (
        PLUGINS[record.rules.name] if record else next((p for p in PLUGINS.values() if p.rules.title == title), None)
    )
    choices = [_choice(page) for page in (*(_rules(plugin, record) if plugin else ()), *_shared(bot, record))]
    # A message has five rows, and the rest are for buttons and other menus. Typing finds any rule.
    menus = [
        Menu(
            "More rules" if start else "Look up a rule",
            "help",
            choices[start : start + MOST_CHOICES],
            arg=str(start or ""),
        )
        for start in range(0, len(choices), MOST_CHOICES)[:3]
    ]
    games = [_choice(Page(each.rules.title, "")) for each in PLUGINS.values()]
    if not (record or title):
        menus += (
            Menu(f"Rules of {each.rules.title}", "help", [_choice(page) for page in rules], arg=key)
            for key, each in list(PLUGINS.items())[:3]
            if (rules := _rules(each, None))
        )
    if not record and (title or len(games) > 3):
        menus.append(Menu("Pick a game to see its rules", "help", games, arg="games"))
    return menus


def _choice(page: Page) -> Choice:
    return Choice(head(page.name, 100), page.heading, page.game)
