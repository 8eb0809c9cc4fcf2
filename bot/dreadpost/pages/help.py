"""The pages of /help, which fit the channel's game and the caller's role."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from typing import Any

from discord import app_commands

from dreadpost.client import Bot, Interaction
from dreadpost.interactions.options import matching
from dreadpost.interactions.request import Request
from dreadpost.interactions.threads import game_of
from dreadpost.messages import posting
from dreadpost.messages.board import SAFETY
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.components import MOST_CHOICES
from dreadpost.messages.help_pages import Page, command_pages
from dreadpost.messages.help_search import SAFETY_PAGE, search
from dreadpost.messages.post import BONE, Button, Choice, Menu, Post
from dreadpost.messages.table_words import X_CARD
from dreadpost.messages.text import bold, head, lines, paragraphs, plain, small
from dreadpost.pages.guide import KEYWORDS, TOPICS
from dreadpost.plugin.interface import PLUGINS, GamePlugin, command_owners, plugin_of
from dreadpost.store.games import Record
from dreadpost_rules.names import fold

_MENU_LABELS = ("Look up a rule", "More rules", "Further rules")
_MOST_OTHERS = 4
# The shared commands that are refused where there is no GM.
_GM_COMMANDS = (
    "whisper",
    "gm act",
    "gm dawn",
    "gm deputy",
    "gm note",
    "gm prep",
    "gm secrets",
    "gm status",
    "gm whisper",
)


async def suggest_topics(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    record = await game_of(interaction)
    pages = all_pages(interaction.client, record if record and record.loads else None)
    found = search(typed, pages, unfinished=True).pages or pages
    return matching("", (Choice(page.name, page.name) for page in found))


def help_page(request: Request, topic: str = "") -> Post:
    record, topic = request.found, topic or request.text() or request.arg
    playing = bool(record and request.table.seated and request.table.phase == "playing")
    # A plea that the search has missed is still one press from the X-card.
    safety = [SAFETY] * playing
    if not topic:
        post = plugin_of(request).guide(request.view_of(plugin_of(request).rules)) if record else _welcome()
        post.menus, post.buttons = _menus(request.bot, record, ""), [*post.buttons, *safety]
        return post
    pages = all_pages(request.bot, record)
    found, is_clear = search(topic, pages)
    menus = _menus(request.bot, record, "")
    # Discord offers every command in every channel, so people ask about those that this game refuses.
    name = " ".join(fold(topic).lstrip("/").split())
    if record and name in refused_commands(request.bot, record) and (topic.startswith("/") or not (found and is_clear)):
        needs_gm = name in (*_GM_COMMANDS, *plugin_of(request).gm_commands)
        lack = f"{plain(record.rules.title)} does not use that{' when there is no GM' * needs_gm}."
        return Post(f"{lack} `/next` shows what you can do.", BONE, buttons=[WHAT_NOW], menus=menus)
    if not found:
        missing = f"No rule or command mentions “{plain(topic[:60])}”. Try other words, or pick a page."
        first = [WHAT_NOW, Button("How to play", "help")] if record else [_button(Page("Getting started", ""))]
        return Post(missing, BONE, buttons=[*first, *safety], menus=menus)
    page, *others = found
    text = f"## {page.name}\n{page.text}"
    if page.is_command:
        text = paragraphs(
            lines(text, small(f"Only in {plain(page.game)}.") if page.game else ""), _rule_for(page, pages)
        )
    # Outside a game, several games may have the same page. A command's page already shows its rule.
    distinct = {other[:2]: other for other in others if other.text not in text}
    buttons = [_button(other) for other in distinct.values()][:_MOST_OTHERS]
    if not is_clear:
        unsure = "I am not sure that this is what you asked. If not, pick another page below, or use other words."
        text, buttons = lines(small(unsure), text), [*buttons, *safety]
    menus = _menus(request.bot, record, page.game or page.name)
    buttons = buttons if topic != page.name else []
    if playing and page.heading in (SAFETY_PAGE, "/xcard"):
        buttons = [X_CARD, SAFETY]
    return Post(text, BONE, buttons=buttons, menus=menus)


def _button(page: Page) -> Button:
    # A button's id has 100 characters, and the beginning of a longer name still finds its page.
    return Button(f"{page.title} ({page.game})" if page.game else page.title, "help", arg=head(page.name, 70))


def refused_commands(bot: Bot, record: Record | None) -> set[str]:
    """The full names of the commands and groups that this game refuses to everyone."""
    if record is None:
        return set()
    plugin = PLUGINS[record.rules.name]
    refused = {name for name, game in command_owners(bot).items() if game != record.rules.name} | plugin.lacking()
    if not record.state.table.has_gm:
        refused |= {*_GM_COMMANDS, *plugin.gm_commands}
    commands = bot.tree.walk_commands()
    return refused | {each.qualified_name for each in commands if each.parent and each.parent.qualified_name in refused}


def _usable(bot: Bot, record: Record | None, pages: Iterable[Page]) -> list[Page]:
    """Leaves out each page of a refused command, and each line that names one."""
    if not (refused := refused_commands(bot, record)):
        return list(pages)
    mention = re.compile(rf"(?<![\w/])/(?:{'|'.join(map(re.escape, sorted(refused)))})(?![\w-])")
    return [
        page._replace(text="\n".join(filterfalse(mention.search, page.text.split("\n"))))
        for page in pages
        if not mention.match(page.heading)
    ]


def _shared(bot: Bot, record: Record | None) -> list[Page]:
    elsewhere = refused_commands(bot, record) if record else command_owners(bot)
    here = [
        f"`/{each.name}`"
        for each in bot.tree.get_commands()
        if isinstance(each, app_commands.Command | app_commands.Group) and each.name not in elsewhere
    ]
    index = f"{' '.join(sorted(here))}\nGive one as the topic of `/help` to see what it does. `/next` picks for you."
    topics = {"Playing by ordinary posts": posting.guide(), **TOPICS, "Commands": index}
    return [Page(name, text) for name, text in topics.items()]


def _rules(plugin: GamePlugin[Any], record: Record | None) -> list[Page]:
    topics = {**plugin.topics, **(plugin.gm_topics if record is None or record.state.table.has_gm else {})}
    if house_rules := plugin.rules.house_rules.values():
        asked = (f"- {bold(rule.question)} {plain(' / '.join(rule.choices.values()))}" for rule in house_rules)
        topics.setdefault(
            "House rules", lines("The host picks these in the lobby. The first is the usual one.", *asked)
        )
    return [Page(name, text, "" if record else plugin.rules.title) for name, text in topics.items()]


def all_pages(bot: Bot, record: Record | None) -> list[Page]:
    """In a game, only its own rules and the commands that it takes."""
    plugins = [PLUGINS[record.rules.name]] if record else list(PLUGINS.values())

    def with_keywords(page: Page) -> Page:
        own = (each.keywords for each in plugins if record or each.rules.title == page.game)
        return page._replace(keywords=", ".join(filter(None, (each.get(page.title) for each in (KEYWORDS, *own)))))

    return list(map(with_keywords, _usable(bot, record, _pages(bot, record, plugins))))


def _pages(bot: Bot, record: Record | None, plugins: list[GamePlugin[Any]]) -> Iterator[Page]:
    for plugin in plugins:
        yield from _rules(plugin, record)
        if not record:
            yield Page(plugin.rules.title, lines(_sentence(plugin.summary), "`/game new` opens a lobby for it."))
    yield from _shared(bot, record)
    owners = {f"/{name}": game for name, game in command_owners(bot).items()}
    # So that `join` finds the command that every game has.
    for page in sorted(command_pages(bot.tree.get_commands()), key=lambda page: page.heading in owners):
        if record and page.heading == "/game join":
            # Its options are those of all the games together.
            options = (f"- `{option.name}`: {plain(option.description)}" for option in plugins[0].join_options)
            yield page._replace(text=lines(page.text.partition("\n")[0], *options))
        else:
            owner = owners.get(page.heading)
            yield page._replace(game=PLUGINS[owner].rules.title) if owner and not record else page


def _sentence(summary: str) -> str:
    return plain(f"{summary[0].upper()}{summary[1:].rstrip('.')}.") if summary else ""


def _rule_for(page: Page, pages: list[Page]) -> str:
    """Of the rules that name a command or are named after it, the one that has most to do with it."""
    rules = [rule for rule in pages if not rule.is_command and rule.game == page.game and rule.heading != "Commands"]
    mention = re.compile(rf"{re.escape(page.heading)}\b")
    name = page.heading.lstrip("/")
    likeliest = (rule for rule in search(name, pages).pages if rule in rules)
    fitting = (rule for rule in likeliest if mention.search(rule.text) or fold(rule.title).startswith(name))
    return next((f"### {rule.heading}\n{rule.text}" for rule in fitting), "")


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
        Menu(label, "help", choices[start : start + MOST_CHOICES], arg=str(start))
        for label, start in zip(_MENU_LABELS, range(0, len(choices), MOST_CHOICES), strict=False)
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
