"""The GM's commands that every game shares, and the players' /whisper and /give."""

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions import attachments
from dreadpost.interactions.options import Line, Suggester, Text, matching
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.threads import game_of
from dreadpost.pages import desk_forms
from dreadpost.plugin import desk
from dreadpost.plugin.autocomplete import suggestions
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.private_pages import onward
from dreadpost_rules.game import NEXT_ROUND
from dreadpost_rules.model import Malformed
from dreadpost_rules.table.desk import Dawn
from dreadpost_rules.table.lobby import Configure
from dreadpost_rules.table.prepared import Prepare
from dreadpost_rules.table.whispers import ReadWhisper


def _suggesting(option: str) -> Suggester:
    """All but the players' names are for a GM only."""

    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        record = await game_of(interaction)
        if not (record and record.loads):
            return []
        allowed = option in ("character", "sheet") or record.state.table.is_gm(record.seat_of(interaction.user.id))
        return matching(typed, desk_forms.choices_for(record, option)) if allowed else []

    return suggest


class GmCog(Cog):
    verbs = {
        "desk": desk.front_page,
        "gm tool": desk_forms.tool,
        "last word": lambda request: Submit(Configure(last_word=not request.table.last_word), then=desk.front_page),
        "go ahead": onward(lambda _: Dawn()),
        "prep": desk_forms.prepare,
        "edit prep": desk_forms.edit_scene,
        "edit note": desk_forms.edit_note,
        "act for": desk_forms.act_for,
        "whisper to": desk_forms.whisper_to,
        "read": lambda request: Submit(ReadWhisper(seat=request.numbers()[0]), then=desk.front_page),
        "thread": desk_forms.thread,
    }

    @verb("all secrets")
    @slash("gm secrets", "See what needs you now, and every secret of the game")
    async def secrets(self, request: Request) -> Answer:
        return await desk.secrets_page(request)

    @verb("dawn")
    @onward
    @slash("gm dawn", "End the day or round, with your words told before the next")
    @app_commands.describe(text="What happens in between. Leave it out for a larger box")
    def dawn(self, request: Request, text: Text = "") -> Answer:
        return desk_forms.dawn(request, text)

    @slash("gm prep", "Keep a scene, unseen, for the next dawn or round, or a later moment")
    @app_commands.describe(
        text="What is told then. Leave it out for a larger box",
        when="A later day, or when a threat surfaces or falls",
        image="A picture to show with it, which waits in your DMs",
        url="Or the https address of one",
    )
    @app_commands.autocomplete(when=_suggesting("when"))
    async def prep(
        self,
        request: Request,
        text: Text = "",
        when: Line = "",
        image: discord.Attachment | None = None,
        url: Line = "",
    ) -> Answer:
        if image and url:
            raise Malformed("A scene has one picture. Give an image or a url.")
        request.check(Prepare(text=text or "…", when=when))
        if not (text or image or url):
            return desk_forms.scene_form(request, when or NEXT_ROUND)
        link = attachments.address(url) if url else ""
        if image:
            caption = f"For a scene in {request.table.title}. Keep this message, since the scene shows it from here"
            _, link = await attachments.repost(request, image, caption, by_dm=True)
        return Submit(Prepare(text=text, image=link, when=when), private=True)

    @verb("note")
    @slash("gm note", "Keep a note that only GMs see")
    @app_commands.describe(text="The note", about="A character or a threat. The game by default")
    @app_commands.autocomplete(about=_suggesting("about"))
    def note(self, request: Request, text: Text = "", about: Line = "") -> Answer:
        return desk_forms.note(request, text, about)

    @verb("status")
    @onward
    @slash("gm status", "Put a status in your own words on a sheet, or lift it")
    @app_commands.describe(
        character="Whose",
        status="+Prone adds one and -Prone lifts it. With no sign it replaces them all, and none lifts them all",
        rounds="It ends by itself after this many rounds or days",
    )
    @app_commands.autocomplete(character=_suggesting("sheet"))
    def status(self, request: Request, character: Line = "", status: Line = "", rounds: int | None = None) -> Answer:
        return desk_forms.status(request, character, status, rounds)

    @slash("gm act", "Make a move for an absent player, marked as yours")
    @app_commands.describe(
        character="For whom",
        what="What they roll from their sheet, or a word such as rest or pass",
        against="What they roll against",
        narration="What they do",
    )
    @app_commands.autocomplete(
        character=_suggesting("character"),
        what=suggestions("their moves", listing=True),
        against=suggestions("their targets"),
    )
    def act(
        self, request: Request, character: Line = "", what: Line = "", against: Line = "", narration: Text = ""
    ) -> Answer:
        return desk_forms.act(request, character, what, against, narration)

    @verb("whisper gm")
    @slash("whisper", "Write to the GM in secret")
    @app_commands.describe(text="What you say. Leave it out for a larger box")
    def whisper(self, request: Request, text: Text = "") -> Answer:
        return desk_forms.whisper_to_gm(request, text)

    @verb("hand over")
    @onward
    @slash("give", "Hand a tool or an object to another character")
    @app_commands.describe(what="What you hand over", to="Who gets it")
    @app_commands.autocomplete(what=suggestions("gift"), to=_suggesting("character"))
    def give(self, request: Request, what: Line = "", to: Line = "") -> Answer:
        return desk_forms.give(request, what, to)
