"""The menu that plays a post, and the buttons under a move that was not made."""

import discord

from dreadpost.interactions.request import Answer, Request
from dreadpost.plugin.cog import Cog, message_menu, verb
from dreadpost.posts import retrying
from dreadpost.posts.listener import CLAIM
from dreadpost.posts.playing import CHOOSE, CONFIRM, MEND
from dreadpost.posts.questions import CANCEL, LEAVE_OUT, MEANT


class PlayPostCog(Cog):
    @message_menu("Play this post")
    async def play(self, request: Request, message: discord.Message) -> Answer:
        return await retrying.play_message(request, message)

    @verb(CLAIM)
    async def claim(self, request: Request) -> Answer:
        return await retrying.claim(request)

    @verb(MEND)
    async def correct(self, request: Request) -> Answer:
        return await retrying.correct(request)

    @verb(MEANT)
    async def meant(self, request: Request) -> Answer:
        return await retrying.retry(
            request, tuple(retrying.open_notice(request).words[1:-1].split("\n")), confirmed=False
        )

    @verb(CHOOSE)
    async def choose(self, request: Request) -> Answer:
        return await retrying.choose(request)

    @verb(CONFIRM)
    async def confirm(self, request: Request) -> Answer:
        return await retrying.retry(request, tuple(retrying.open_notice(request).words.split("\n")), confirmed=True)

    @verb(CANCEL)
    async def cancel(self, request: Request) -> Answer:
        return await retrying.make_no_move(request, keeping=True)

    @verb(LEAVE_OUT)
    async def leave_out(self, request: Request) -> Answer:
        return await retrying.make_no_move(request, keeping=False)
