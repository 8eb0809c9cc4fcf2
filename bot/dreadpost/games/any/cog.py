"""/table: the slash commands of a table for any system."""

from typing import Literal

import discord
from discord import app_commands

from dreadpost.games.any import actions
from dreadpost.plugin import Answer, Cog, Line, Request, Text, given, group, needed, sheet_text, slash, suggestions
from dreadpost_rules.any import paste
from dreadpost_rules.any.state import Turns
from dreadpost_rules.any.systems import How
from dreadpost_rules.dice.jargon import Doubling
from dreadpost_rules.model import Malformed
from dreadpost_rules.names import fold

FILE = "A whole sheet: a Pathbuilder 2e export, a fillable PDF, a spreadsheet or a text file"


async def _with_file(entries: str, file: discord.Attachment) -> str:
    return f"{entries}\n\n{await sheet_text(file)}"


class AnyCog(Cog):
    group("table", "Sheets, calls, turns and clocks, in any game")

    @slash("table set", "Change entries on a sheet, on the record")
    @app_commands.describe(
        character="Whose: a character, an NPC, or all. Your own by default",
        entries="Blood -2, or Cursed: 3, or remove Cursed, with commas between. refill fills every track",
        file=FILE,
        hidden="GM: keep them from everyone, their owner too. False brings them into the open",
        rounds="GM: hide them, with a timer of this many rounds",
        tells="GM: whom the timer tells. The GM by default",
    )
    @app_commands.autocomplete(character=suggestions("sheet"))
    async def set_entries(
        self,
        request: Request,
        character: Line | None = None,
        entries: Text = "",
        file: discord.Attachment | None = None,
        hidden: bool | None = None,
        rounds: int | None = None,
        tells: Literal["gm", "player"] | None = None,
    ) -> Answer:
        whose = character and request.character(character)
        options = {"entries": await _with_file(entries, file), "whole": True} if file else {"entries": entries}
        return actions.SET.run(request, character=whose, hidden=hidden, rounds=rounds, tells=tells, **options)

    @slash("table template", "GM: set the entries that every sheet has")
    @app_commands.describe(entries="Wits: 0, Spot: 1d20+Wits, Blood: 9/9. Leave it out for a larger box")
    def template(self, request: Request, entries: Text = "") -> Answer:
        return actions.TEMPLATE.run(request, entries=entries)

    @slash("table dice", "GM: say how an entry with no dice of its own is rolled and judged")
    @app_commands.describe(
        how="The kind of dice that your game uses",
        formula="Your own, with X for the entry: 2d10+X vs 11/16, or (X)d10t8",
        critical="What a critical hit does to damage",
    )
    def dice(
        self, request: Request, how: How | None = None, formula: Line = "", critical: Doubling | None = None
    ) -> Answer:
        typed = given(how=how, formula=formula, critical=critical)
        return actions.DICE.submit(request, typed) if any(typed.values()) else actions.DICE.ask(request, typed)

    @slash("table call", "GM: ask one player, several or all for a roll")
    @app_commands.describe(
        who="all, or names with commas between",
        what="What each rolls from their sheet: Spot, or 2d6+Cool",
        target="The total that succeeds, or the most that does where the table rolls under",
        partial="A lower total that is a partial success",
        hidden="Keep the target, and so the verdict, from the players",
        secret="Only the GM sees the result",
        automatic="Roll for anyone who has not by the deadline",
    )
    @app_commands.autocomplete(who=suggestions("who", listing=True), what=suggestions("what"))
    def call(
        self,
        request: Request,
        who: Line = "",
        what: Line = "",
        target: int | None = None,
        partial: int | None = None,
        hidden: bool = False,
        secret: bool = False,
        automatic: bool = False,
    ) -> Answer:
        terms = {"hidden_target": hidden, "secret": secret, "automatic": automatic}
        return actions.CALL.run(request, who=request.character(who), what=what, target=target, partial=partial, **terms)

    @slash("table npc", "GM: make a sheet for a monster, a familiar or a ship, or bring a kind back")
    @app_commands.describe(
        name="What it is called. A name that you used before needs no entries",
        entries="HP: 7, AC: 13, Knife: 1d20+4; 1d6+2. Leave it out for a box that takes a stat block",
        file=FILE,
        count="How many alike. 0 keeps the kind for later",
        player="Who plays it, if not you",
        shared="Any player plays it, as with a crew or a ship",
        remove="Take it out of the game",
    )
    @app_commands.autocomplete(name=suggestions("kind"))
    async def npc(
        self,
        request: Request,
        name: Line = "",
        entries: Text = "",
        file: discord.Attachment | None = None,
        count: int | None = None,
        player: discord.Member | None = None,
        shared: bool = False,
        remove: bool = False,
    ) -> Answer:
        if remove:
            return actions.DISMISS.run(request, name=name)
        if file:
            entries = await _with_file(entries, file)
            name = needed(name or paste.read(entries).name or None, "name", "what it is called")
        whose = player and request.character(player.mention)
        typed = given(name=name, entries=entries, count=count, player=whose, shared=shared or None)
        known = any(fold(name) in (fold(kind), f"{fold(kind)}s") for kind in actions.NPC.view(request).kinds)
        return actions.NPC.submit(request, typed) if name and (entries or known) else actions.NPC.ask(request, typed)

    @slash("table turns", "GM: choose free posting, rounds or an order, or change who is in the order")
    @app_commands.describe(
        how="Free posting, one post each a round, or one after another",
        order="Fixed: Ann, Ogre, Bob. Rolled: the NPCs, as Ogre 1d20+2, Rats 12",
        initiative="Rolled: what each player rolls, such as 1d20+Wits. Their Initiative or 1d20 by default",
        add="Who joins the order as it stands: 2 Goblins, or Wolf 14, or Wolf after Ann",
        remove="Who leaves it",
        together="Players who are next to each other go in any order",
    )
    @app_commands.autocomplete(add=suggestions("kind", listing=True), remove=suggestions("placed", listing=True))
    def turns(
        self,
        request: Request,
        how: Turns | None = None,
        order: Line = "",
        initiative: Line = "",
        add: Line = "",
        remove: Line = "",
        together: bool | None = None,
    ) -> Answer:
        order, add, remove = map(request.character, (order, add, remove))
        if not (add or remove) and (how or order or initiative or together is None):
            return actions.TURNS.run(request, how=how, order=order, initiative=initiative, together=together)
        if order or initiative or how not in (None, actions.ORDER.view(request).turns):
            raise Malformed("add and remove change the order as it stands. Leave out how, order and initiative.")
        return actions.ORDER.run(request, add=add, remove=remove, together=together)

    @slash("table clock", "GM: draw a progress clock, fill it, or take it away")
    @app_commands.describe(
        name="Which clock",
        value="0/6 draws one, +1 fills it, -1 empties it, remove takes it away",
        hidden="Only the GM sees it. False brings it into the open",
    )
    @app_commands.autocomplete(name=suggestions("clock"))
    def clock(self, request: Request, name: Line = "", value: Line = "", hidden: bool | None = None) -> Answer:
        return actions.CLOCK.run(request, name=name, value=value, hidden=hidden)
