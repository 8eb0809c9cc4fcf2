"""The menu that plays a post, and the buttons under a move that was not made."""

import discord

from dreadpost.interactions.request import Answer, Request
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import Post
from dreadpost.plugin.cog import Cog, message_menu, verb
from dreadpost.posts import retrying
from dreadpost.posts.inbox import inbox_of
from dreadpost.posts.listener import CLAIM
from dreadpost.posts.playing import CANCEL, CHOOSE, CONFIRM, MEANT, MEND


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
        return await retrying.retry(request, (retrying.open_notice(request).words.strip("[]"),), confirmed=False)

    @verb(CHOOSE)
    async def choose(self, request: Request) -> Answer:
        return await retrying.choose(request)

    @verb(CONFIRM)
    async def confirm(self, request: Request) -> Answer:
        return await retrying.retry(request, tuple(retrying.open_notice(request).words.split("\n")), confirmed=True)

    @verb(CANCEL)
    async def cancel(self, request: Request) -> Answer:
        await inbox_of(request.bot).listener.notices.withdraw(retrying.open_notice(request))
        return Post("No move was made, and your post stays in the story.", buttons=[WHAT_NOW])
