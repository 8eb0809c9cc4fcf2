"""A move made from a private page leaves that page showing what can be done next."""

from functools import wraps

from dreadpost.interactions.request import Answer, Handler, Request, Submit, awaited
from dreadpost.plugin.interface import plugin_of
from dreadpost_rules.game import Command


def on_a_page(request: Request) -> bool:
    message = request.interaction.message
    return bool(message and message.flags.ephemeral)


def onward(handler: Handler) -> Handler:
    """For a button or form whose move would otherwise turn the page into a bare "Posted in"."""

    @wraps(handler)
    async def handle(request: Request) -> Answer:
        answer: Answer = await awaited(handler(request))
        move = Submit(answer) if isinstance(answer, Command) else answer
        if isinstance(move, Submit) and not move.then and on_a_page(request):
            return move._replace(then=plugin_of(request).next_page)
        return answer

    return handle
