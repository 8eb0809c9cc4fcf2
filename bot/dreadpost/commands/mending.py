"""Putting a game right."""

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import Line, game, verb
from dreadpost.messages.post import Ask, Form
from dreadpost.plugin.autocomplete import suggestions
from dreadpost.plugin.interface import plugin_of
from dreadpost_rules.table.undo import Undo, last_step


@game.command(name="undo", description="Take back the last move. It shows what, and asks first")
async def undo(interaction: Interaction) -> None:
    await respond(interaction, _undo)


@verb("undo")
def _undo(request: Request) -> Answer:
    step = last_step(request.record.state.table)
    return Submit(Undo(move=step.move if step else None), private=True)


@game.command(name="amend", description="Correct any value in the game, on the record")
@app_commands.describe(
    subject="Whose or what: a character, a threat, a place",
    field="Which of its values",
    value="What it should be",
    reason="Why, for the record",
)
@app_commands.autocomplete(subject=suggestions("subject"), field=suggestions("field"))
async def amend(
    interaction: Interaction,
    subject: Line | None = None,
    field: Line | None = None,
    value: Line | None = None,
    reason: Line | None = None,
) -> None:
    await respond(
        interaction, lambda request: _amendment(request, subject or "", field or "", value or "", reason or "")
    )


@verb("amend")
def _amend(request: Request) -> Answer:
    return _amendment(request, *map(request.text, ("subject", "field", "value", "reason")))


def _amendment(request: Request, subject: str, field: str, value: str, reason: str) -> Answer:
    if subject and field and value and reason:
        return Submit(plugin_of(request).amend(subject, field, value, reason), private=True)
    if request.table.has_gm:
        request.record.state.table.require_gm(request.seat)
    known = ", ".join(
        choice.value for choice in plugin_of(request).suggest(request.view, "field", {"subject": subject})
    )
    fields = [
        Ask("subject", "Whose or what?", 100, "A character, or anything else on the board", subject),
        Ask("field", "Which value?", 100, known, field),
        Ask("value", "What should it be?", 1000, "For a list, write all of it, or none", value),
        Ask("reason", "Why?", 300, "This goes on the record", reason),
    ]
    return Form("Amend", "amend", fields)
