"""Putting a game right."""

from discord import app_commands

from bot.ui.house import Interaction
from bot.ui.post import Ask, Form
from bot.ui.respond import respond
from bot.ui.tree import Line, game, suggestions, verb
from bot.ui.visit import Answer, Do, Visit
from rules.table.undo import Undo, last_step


@game.command(name="undo", description="Take back the last move. It shows what, and asks first")
async def undo(interaction: Interaction) -> None:
    await respond(interaction, _undo)


@verb("undo")
def _undo(visit: Visit) -> Answer:
    step = last_step(visit.record.state.table)
    return Do(Undo(move=step.move if step else None), private=True)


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
    await respond(interaction, lambda visit: _amendment(visit, subject or "", field or "", value or "", reason or ""))


@verb("amend")
def _amend(visit: Visit) -> Answer:
    return _amendment(visit, *map(visit.text, ("subject", "field", "value", "reason")))


def _amendment(visit: Visit, subject: str, field: str, value: str, reason: str) -> Answer:
    if subject and field and value and reason:
        return Do(visit.stage.amend(subject, field, value, reason), private=True)
    if visit.table.has_gm:
        visit.record.state.table.require_gm(visit.seat)
    known = ", ".join(choice.value for choice in visit.stage.suggest(visit.view, "field", {"subject": subject}))
    fields = [
        Ask("subject", "Whose or what?", 100, "A character, or anything else on the board", subject),
        Ask("field", "Which value?", 100, known, field),
        Ask("value", "What should it be?", 1000, "For a list, write all of it, or none", value),
        Ask("reason", "Why?", 300, "This goes on the record", reason),
    ]
    return Form("Amend", "amend", fields)
