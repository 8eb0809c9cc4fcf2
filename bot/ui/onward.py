"""A move made from a private page leaves that page showing what can be done next."""

from functools import wraps

from bot.ui.visit import Answer, Do, Handler, Visit, awaited
from rules.game import Command


def on_a_page(visit: Visit) -> bool:
    message = visit.interaction.message
    return bool(message and message.flags.ephemeral)


def onward(handler: Handler) -> Handler:
    """For a button or form whose move would otherwise turn the page into a bare "Posted in"."""

    @wraps(handler)
    async def handle(visit: Visit) -> Answer:
        answer: Answer = await awaited(handler(visit))
        move = Do(answer) if isinstance(answer, Command) else answer
        if isinstance(move, Do) and not move.then and on_a_page(visit):
            return move._replace(then=visit.stage.next_page)
        return answer

    return handle
