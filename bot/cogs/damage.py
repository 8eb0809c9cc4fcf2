"""The way out of a game that cannot be loaded. Its rules cannot be asked, so this goes round them."""

from contextlib import suppress
from functools import partial

from pydantic_core import from_json

from bot.store import journal, removal
from bot.store.games import Damaged, Record
from bot.table.sitting import FIRST_SEAT
from bot.ui.post import AMBER, Post, confirmation
from bot.ui.tree import verb
from bot.ui.visit import Visit
from rules.model import Refused

QUESTIONS = {
    "end": "End this game and free its channel? Its story stays stored, for whoever hosts me to recover.",
    "delete": "Delete this game and its whole story? This cannot be undone.",
}


@verb("damaged")
async def _ask(visit: Visit) -> Post:
    await _require_authority(visit)
    return Post(QUESTIONS[visit.arg], AMBER, buttons=confirmation("abandon", visit.arg))


@verb("abandon")
async def _abandon(visit: Visit) -> Post:
    await _require_authority(visit)
    deleting = visit.arg == "delete"
    await visit.house.referee.write(partial(removal.remove if deleting else removal.shelve, visit.record.id))
    if deleting:
        await visit.house.database.scrub()
    return Post(f"The game is {'deleted' if deleting else 'ended'}. Open another here with `/game new`.")


async def _require_authority(visit: Visit) -> None:
    record = visit.record
    manages_here = not record.rooms and visit.interaction.permissions.manage_channels
    if not (visit.moderator or manages_here or visit.seat == _host(record)):
        raise Refused("Only this game's GM or host can do that, or somebody who can manage this channel. Ask one.")
    with suppress(Damaged):
        record.fresh_state(whole=True)
        rows = await visit.house.database.read(journal.rows, record)
        if all(row.played() and journal.legible(row.events) is not None for row in rows):
            raise Refused("This game loads again, so that button is out of date. /board shows how it stands.")


def _host(record: Record) -> int:
    """Whoever opened it, if even that much cannot be read."""
    with suppress(ValueError, LookupError, TypeError):
        return int(from_json(record.stored.state, allow_partial=True)["table"]["host"])
    return FIRST_SEAT
