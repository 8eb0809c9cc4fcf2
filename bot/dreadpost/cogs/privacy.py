"""/privacy and /game delete."""

from typing import Literal

from discord import app_commands

from dreadpost.interactions.request import Answer, Request
from dreadpost.messages.post import Post
from dreadpost.pages import privacy
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost_rules.table.withdrawal import Delete


class PrivacyCog(Cog):
    @slash("game delete", "Delete this game and all that is stored of it. It asks first")
    def delete(self, request: Request) -> Answer:
        return Delete()

    @slash("privacy", "See, export or erase what is stored about you", anywhere=True, look_up=False, heavy=True)
    @app_commands.describe(action="Leave it out to see a summary. Erasing asks first")
    async def privacy(self, request: Request, action: Literal["show", "export", "erase"] = "show") -> Answer:
        if action == "erase":
            return privacy.ask_to_erase(request)
        return await (privacy.export if action == "export" else privacy.show)(request)

    @verb("privacy-export")
    async def export(self, request: Request) -> Post:
        return await privacy.export(request)

    @verb("privacy-erase")
    def ask_to_erase(self, request: Request) -> Post:
        return privacy.ask_to_erase(request)

    @verb("privacy-erased")
    async def erase(self, request: Request) -> Post:
        return await privacy.erase(request)
