"""/table."""

from typing import Literal

from discord import app_commands

from dreadpost.games.any import forms
from dreadpost.plugin import Interaction, Line, Text, group, respond, suggestions
from dreadpost_rules.any.rolls import CallFor
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.any.state import Turns

table = group("table", "Sheets, calls, turns and clocks, in any game")


@table.command(name="set", description="Change entries on a sheet, on the record")
@app_commands.describe(
    character="Whose. Your own by default",
    entries="Blood -2, or Cursed: 3, or remove Cursed, with commas between",
    hidden="GM: keep them from everyone, their owner too. False brings them into the open",
    rounds="GM: hide them, with a timer of this many rounds",
    tells="GM: whom the timer tells. The GM by default",
)
@app_commands.autocomplete(character=suggestions("subject"))
async def set_(
    interaction: Interaction,
    character: Line | None = None,
    entries: Text | None = None,
    hidden: bool | None = None,
    rounds: int | None = None,
    tells: Literal["gm", "player"] | None = None,
) -> None:
    await respond(
        interaction,
        lambda request: forms.set_entries(
            request,
            SetEntries(
                character=character and request.character(character),
                entries=entries or "",
                hidden=hidden,
                rounds=rounds,
                tells=tells,
            ),
        ),
    )


@table.command(name="template", description="GM: set the entries that every sheet has")
@app_commands.describe(entries="Wits: 0, Spot: 1d20+Wits, Blood: 9/9. Leave it out for a larger box")
async def template(interaction: Interaction, entries: Text | None = None) -> None:
    await respond(interaction, lambda request: forms.template(request, entries or ""))


@table.command(name="call", description="GM: ask one player, several or all for a roll")
@app_commands.describe(
    who="all, or names with commas between",
    what="What each rolls from their sheet: Spot, or 2d6+Cool",
    target="The total that succeeds",
    partial="A lower total that is a partial success",
    hidden="Keep the target, and so the verdict, from the players",
    secret="Only the GM sees the result",
    automatic="Roll for anyone who has not by the deadline",
)
@app_commands.autocomplete(who=suggestions("who", listing=True), what=suggestions("what"))
async def call(
    interaction: Interaction,
    who: Line | None = None,
    what: Line | None = None,
    target: int | None = None,
    partial: int | None = None,
    hidden: bool = False,
    secret: bool = False,
    automatic: bool = False,
) -> None:
    terms = {"target": target, "partial": partial, "hidden_target": hidden, "secret": secret, "automatic": automatic}
    given = CallFor.model_validate({"who": who or "", "what": what or "", **terms})
    await respond(interaction, lambda request: forms.call(request, given))


@table.command(name="turns", description="GM: choose free posting, rounds, or a fixed or rolled order")
@app_commands.describe(
    how="Free posting, one post each a round, or one after another",
    order="Fixed: Ann, Ogre, Bob. Rolled: the NPCs, as Ogre 1d20+2, Rats 12",
    initiative="Rolled: what each player rolls, such as 1d20+Wits. 1d20 by default",
)
async def turns(
    interaction: Interaction, how: Turns | None = None, order: Line | None = None, initiative: Line | None = None
) -> None:
    await respond(interaction, lambda request: forms.turns(request, how, order or "", initiative or ""))


@table.command(name="clock", description="GM: draw a progress clock, fill it, or take it away")
@app_commands.describe(
    name="Which clock",
    value="0/6 draws one, +1 fills it, -1 empties it, remove takes it away",
    hidden="Only the GM sees it. False brings it into the open",
)
@app_commands.autocomplete(name=suggestions("clock"))
async def clock(
    interaction: Interaction, name: Line | None = None, value: Line | None = None, hidden: bool | None = None
) -> None:
    await respond(interaction, lambda request: forms.clock(request, name or "", value or "", hidden))
