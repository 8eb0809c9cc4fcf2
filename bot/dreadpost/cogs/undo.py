"""/game undo and /game amend."""

from discord import app_commands

from dreadpost.interactions.options import Line
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.pages import desk_forms
from dreadpost.plugin.autocomplete import suggestions
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost_rules.table.undo import Undo, last_step


class UndoCog(Cog):
    verbs = {
        "amend": lambda request: desk_forms.amend(request, *map(request.text, ("subject", "field", "value", "reason")))
    }

    @verb("undo")
    @slash("game undo", "Take back the last move. It shows what, and asks first")
    def undo(self, request: Request) -> Answer:
        step = last_step(request.record.state.table)
        return Submit(Undo(move=step.move if step else None), private=True)

    @slash("game amend", "Correct any value in the game, on the record")
    @app_commands.describe(
        subject="Whose or what: a character, a threat, a place",
        field="Which of its values",
        value="What it should be",
        reason="Why, for the record",
    )
    @app_commands.autocomplete(subject=suggestions("subject"), field=suggestions("field"))
    def amend(
        self, request: Request, subject: Line = "", field: Line = "", value: Line = "", reason: Line = ""
    ) -> Answer:
        return desk_forms.amend(request, subject, field, value, reason)
