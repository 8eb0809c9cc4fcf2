"""/recap, /games, /help and /next: finding out what has happened, and what to do."""

from functools import partial

from discord import app_commands

from dreadpost.interactions.options import Line
from dreadpost.interactions.request import Request
from dreadpost.messages.post import Post
from dreadpost.pages import advice, details, help, my_games, recap, server_games
from dreadpost.plugin.cog import Cog, slash, verb


class GuidanceCog(Cog):
    verbs = {
        "story": partial(recap.recap_page, whole=True),
        "move details": details.details_page,
        "server games": server_games.server_page,
        "manage": server_games.manage_page,
        "catch up": my_games.catch_up,
        "do it": advice.take_advice,
        "advised": advice.take_advice_form,
    }

    @verb("recap")
    @slash("recap", "Catch up on what has happened since you last acted")
    @app_commands.describe(whole="Tell the whole story instead")
    async def recap(self, request: Request, whole: bool = False) -> Post:
        return await recap.recap_page(request, whole)

    @slash("games", "List all your games, with those that wait for you first", anywhere=True, look_up=False)
    @app_commands.describe(server="List this server's games instead, with those that you can join first")
    async def games(self, request: Request, server: bool = False) -> Post:
        return await (server_games.server_page if server else my_games.games_page)(request)

    @verb("help")
    @slash("help", "How to play, or any rule or command", anywhere=True)
    @app_commands.describe(topic="A rule, a command or a word to look up")
    @app_commands.autocomplete(topic=help.suggest_topics)
    def help(self, request: Request, topic: Line = "") -> Post:
        return help.help_page(request, topic)

    @slash("next", "See the one thing to do now, with a button that does it")
    @verb("next")
    async def next(self, request: Request) -> Post:
        return await advice.next_page(request)
