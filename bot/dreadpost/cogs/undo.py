"""/game undo and /game amend."""

from discord import app_commands

from dreadpost.interactions.options import Line
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Ask, Form
from dreadpost.plugin.autocomplete import suggestions
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.interface import plugin_of
from dreadpost_rules.table.undo import Undo, last_step


class UndoCog(Cog):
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

    @verb("amend")
    def amend_form(self, request: Request) -> Answer:
        return self.amend(request, *map(request.text, ("subject", "field", "value", "reason")))
