"""Ends or deletes a damaged game without loading its rules."""

from contextlib import suppress
from functools import partial

from pydantic_core import from_json

from dreadpost.engine.unit_of_work import FIRST_SEAT
from dreadpost.interactions.request import Request
from dreadpost.messages.post import AMBER, Post, confirmation
from dreadpost.plugin.cog import Cog, verb
from dreadpost.store import journal, removal
from dreadpost.store.games import Damaged, Record
from dreadpost_rules.model import Forbidden, Stale

QUESTIONS = {
    "end": "End this game and free its channel? Its story stays stored, for whoever hosts me to recover.",
    "delete": "Delete this game and its whole story? This cannot be undone.",
}


class DamagedGamesCog(Cog):
    @verb("damaged")
    async def ask(self, request: Request) -> Post:
        await _require_authority(request)
        return Post(QUESTIONS[request.arg], AMBER, buttons=confirmation("abandon", request.arg))

    @verb("abandon")
    async def abandon(self, request: Request) -> Post:
        await _require_authority(request)
        deleting = request.arg == "delete"
        await request.bot.writer.write(partial(removal.remove if deleting else removal.shelve, request.record.id))
        if deleting:
            await request.bot.database.scrub()
        return Post(f"The game is {'deleted' if deleting else 'ended'}. Open another here with `/game new`.")


async def _require_authority(request: Request) -> None:
    record = request.record
    manages_here = not record.rooms and request.interaction.permissions.manage_channels
    if not (request.moderator or manages_here or request.seat == _host(record)):
        raise Forbidden("Only this game's GM or host can do that, or somebody who can manage this channel. Ask one.")
    with suppress(Damaged):
        record.fresh_state(whole=True)
        rows = await request.bot.database.read(journal.rows, record)
        if all(row.played() and journal.parse_events(row.events) is not None for row in rows):
            raise Stale("This game loads again, so that button is out of date. /board shows how it stands.")


def _host(record: Record) -> int:
    """Whoever opened it, if even that much cannot be read."""
    with suppress(ValueError, LookupError, TypeError):
        return int(from_json(record.stored.state, allow_partial=True)["table"]["host"])
    return FIRST_SEAT
