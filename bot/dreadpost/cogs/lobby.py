"""Joining, starting, leaving and ending a game."""

from discord import app_commands

from dreadpost.interactions.options import Text
from dreadpost.interactions.request import Answer, Request
from dreadpost.pages import speaking
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.interface import plugin_of
from dreadpost.plugin.private_pages import onward
from dreadpost.posts import posted_sheets
from dreadpost_rules.table.admission import require_way_in
from dreadpost_rules.table.ending import End
from dreadpost_rules.table.lobby import Leave


def join_game(request: Request, options: dict[str, str]) -> Answer:
    """Nobody fills in a form for a game that would not have them."""
    require_way_in(request.record.state.table, request.table.players, request.seat or 0)
    return plugin_of(request).join(request, options)


class LobbyCog(Cog):
    verbs = {"join": onward(lambda request: join_game(request, {}))}

    @verb(posted_sheets.JOIN_AS)
    async def join_as_posted(self, request: Request) -> Answer:
        return join_game(request, dict(await posted_sheets.options(request)))

    @verb("start")
    @onward
    @slash("game start", "Start the game, once everyone has joined")
    def start(self, request: Request) -> Answer:
        return plugin_of(request).start(request)

    @verb("leave")
    @slash("game leave", "Take your character out of the game")
    def leave(self, request: Request) -> Answer:
        return Leave()

    @verb("end")
    @slash("game end", "End the game for good")
    def end(self, request: Request) -> Answer:
        return End()

    @verb("epilogue")
    @onward
    @slash("epilogue", "After the end, tell what became of your character")
    @app_commands.describe(text="Your epilogue. Leave it out for a larger box")
    def epilogue(self, request: Request, text: Text = "") -> Answer:
        return speaking.epilogue(request, text)
