from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import discord

from dreadpost.games.any import actions, guide, pages, pasted, retelling  # noqa: F401  Importing it registers its words.
from dreadpost.games.any.cog import AnyCog
from dreadpost.games.any.companions import Wreckers
from dreadpost.games.any.table_dice import meaning
from dreadpost.plugin import (
    GM_PAGE,
    NAME,
    REFEREE,
    Answer,
    Button,
    Choice,
    GamePlugin,
    Option,
    Post,
    Request,
    Setup,
    Submit,
    named,
    paragraphs,
)
from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.rolls import Tag
from dreadpost_rules.any.sheets import Join, Rename, SetEntries
from dreadpost_rules.any.view import AnyView
from dreadpost_rules.game import Command
from dreadpost_rules.model import Malformed, Stale
from dreadpost_rules.names import fold


def _tag(what: str) -> Answer:
    return Submit(Tag(what=what), then=pages.tagged)


def _change_hidden(request: Request) -> Answer:
    """Opens the form for one hidden entry, named by its seat and then by itself."""
    view, (seat, _, name) = request.view_of(ANY), (request.arg or request.text()).partition(" ")
    request.record.state.table.require_gm(request.seat)
    entry = next((e for s, n, e in pages.hidden_entries(view) if (str(s), n) == (seat, name)), None)
    if entry is None:
        raise Stale("That entry is no longer hidden. /gm secrets shows those that are.")
    return actions.SET.ask(request, {"character": view.name(int(seat)), "entries": f"{name}: {entry.value}"})


class AnyPlugin(GamePlugin[AnyView]):
    rules = ANY
    cog = AnyCog
    summary = "sheets, rolls, turns and clocks for the system that your group already plays"
    rank = 3
    new_options = (REFEREE,)
    join_options = (
        NAME,
        Option("entries", "your sheet (Wits: +4, Spot: 1d20+Wits, Blood: 9/9)"),
        Option("file", "your sheet as a Pathbuilder export, fillable PDF, spreadsheet or text", discord.Attachment),
    )
    verbs = actions.ACTIONS.verbs | {
        "tag": lambda request: _tag(request.text()),
        "hidden": _change_hidden,
        "npc sheet": pages.npc_sheet,
        pasted.MEND: pasted.mend,
        pasted.ACCEPT: pasted.accept,
        pasted.NOTES: pasted.notes,
    }
    topics = guide.TOPICS
    keywords = guide.KEYWORDS
    gm_topics = guide.FOR_GMS
    companions = Wreckers

    standing = staticmethod(pages.standing)
    sheet = staticmethod(pages.sheet)
    needs = staticmethod(pages.needs)
    guide = staticmethod(guide.guide)

    def opening(self, setup: Setup) -> Command:
        return super().opening(setup._replace(title=setup.title or "Our game"))

    def join(self, request: Request, options: Mapping[str, str]) -> Answer:
        if "file" in options:
            return Join(name=options.get("name", ""), entries=f"{options.get('entries', '')}\n\n{options['file']}")
        return actions.JOIN.run(request, **options)

    def rename(self, name: str) -> Command:
        return Rename(name=name)

    def tag(self, request: Request, what: str | None, against: str | None) -> Answer:
        if against and not what:
            raise Malformed("Say what to roll against that too, such as Spot.")
        return _tag(f"{what} vs {against}" if against else what) if what else self.next_page(request)

    def ready(self, request: Request) -> Answer:
        return actions.PASS.run(request)

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        return SetEntries(character=subject, entries=f"{field}: {value}", reason=reason)

    def secrets(self, request: Request) -> Answer:
        return pages.secrets(request.view_of(ANY))

    def gm_tools(self, view: AnyView) -> Iterable[Choice]:
        return [Choice(tool.verb, tool.label) for tool in pages.tools(view)]

    def board(self, view: AnyView) -> Post:
        board = super().board(view)
        if view.table.phase != "lobby":
            return board
        asker = f"not chosen. {'GM' if view.table.has_gm else 'Host'}, how does your game roll? Press **Dice**."
        text = paragraphs(board.text, f"**Dice:** {meaning(view.dice) if view.dice else asker}")
        return replace(board, text=text, buttons=[*board.buttons, actions.DICE.button()])

    def actions(self, view: AnyView) -> Sequence[Button]:
        return [GM_PAGE] * view.table.has_gm

    def suggest(self, view: AnyView, option: str, filled: Mapping[str, str]) -> Iterable[Choice]:
        return named(_from_sheets(view, option, filled) or _names(view).get(option, ()))


def _names(view: AnyView) -> dict[str, list[str]]:
    """The suggestions for each option that names somebody or something."""
    players, npcs = view.table.players.values(), [npc.name for npc in view.npcs.values()]
    return {
        "who": ["all", *players],
        "subject": [*players, *npcs],
        "sheet": [*players, *npcs, "all"],
        "kind": [*view.kinds[::-1], *npcs],
        "placed": [view.name(sheet) for sheet, _ in view.order],
        "against": [f"{npc.name} AC" for npc in view.npcs.values() if npc.fare not in (None, "down")],
        "clock": [*view.clocks, *(view.desk.clocks if view.desk else ())],
    }


def _from_sheets(view: AnyView, option: str, filled: Mapping[str, str]) -> list[str]:
    """The suggestions for an option that names an entry."""
    players, own = view.table.players, view.sheets.get(view.table.viewer.seat or 0)
    if option == "field":
        subject = fold(filled.get("subject", ""))
        sheets = (sheet for sheet in (*players, *view.npcs) if fold(view.name(sheet)).startswith(subject))
        return [entry for sheet in sheets for entry in view.entries(sheet) or ()]
    if option == "gift" and own:
        return sorted(own, key=lambda name: kind_of(own[name], own) != "text")
    if option == "their moves":
        whose = fold(filled.get("character", ""))
        return [*_rolls(view.sheets[seat] for seat, name in players.items() if fold(name).startswith(whose)), "pass"]
    return _rolls([own] if own else view.sheets.values()) if option == "what" else []


def _rolls(sheets: Iterable[dict[str, str]]) -> list[str]:
    return [name for sheet in sheets for name in pages.rollable(sheet)]
