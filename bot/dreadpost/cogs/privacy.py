"""/privacy and /game delete."""

from typing import Literal

from discord import app_commands

from dreadpost.interactions.request import Answer, Request
from dreadpost.pages import privacy
from dreadpost.plugin.cog import Cog, slash
from dreadpost_rules.table.withdrawal import Delete


class PrivacyCog(Cog):
    verbs = {"privacy-export": privacy.export, "privacy-erase": privacy.ask_to_erase, "privacy-erased": privacy.erase}

    @slash("game delete", "Delete this game and all that is stored of it. It asks first")
    def delete(self, request: Request) -> Answer:
        return Delete()

    @slash("privacy", "See, export or erase what is stored about you", anywhere=True, look_up=False, heavy=True)
    @app_commands.describe(action="Leave it out to see a summary. Erasing asks first")
    async def privacy(self, request: Request, action: Literal["show", "export", "erase"] = "show") -> Answer:
        if action == "erase":
            return privacy.ask_to_erase(request)
        return await (privacy.export if action == "export" else privacy.show)(request)
