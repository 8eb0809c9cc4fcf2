"""Refreshes a private page after a move is made from it, to show what can be done next."""

from functools import wraps
from typing import Any

from dreadpost.interactions.request import Answer, Request, Submit, awaited
from dreadpost.plugin.cog import AnyHandler
from dreadpost.plugin.interface import plugin_of
from dreadpost_rules.game import Command


def on_a_page(request: Request) -> bool:
    message = request.interaction.message
    return bool(message and message.flags.ephemeral)


def onward(handler: AnyHandler) -> AnyHandler:
    """For a button or form whose move would otherwise turn the page into a bare "Posted in"."""

    @wraps(handler)
    async def handle(*args: Any) -> Answer:
        # A Cog's method has the Cog first.
        request: Request = args[-1]
        answer: Answer = await awaited(handler(*args))
        move = Submit(answer) if isinstance(answer, Command) else answer
        if isinstance(move, Submit) and not move.then and on_a_page(request):
            return move._replace(then=plugin_of(request).next_page)
        return answer

    return handle
