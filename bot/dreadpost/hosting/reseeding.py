"""Gives games new seeds after a restore, since one may have ended after the backup and published its own."""

import secrets
from contextlib import suppress

from pydantic_core import from_json
from sqlalchemy import Connection, delete, insert, select, update

from dreadpost.store import journal
from dreadpost.store.games import dumps
from dreadpost.store.outbox import OutboxItem
from dreadpost.store.schema import game, memo, outbox
from dreadpost.wallclock import now
from dreadpost_rules.audience import EVERYONE, GM
from dreadpost_rules.dice.keyed import seed_hash
from dreadpost_rules.table.clock import Tick
from dreadpost_rules.table.events import DiceSealed, Restored, SeedRetired

# A restore only leaves this memo, so that the backup still suits the release that made it.
RESTORED = "restored"


def reseed(connection: Connection) -> None:
    """Replaces the seeds if the database has just been restored. Call it at start-up, before any move."""
    if not connection.execute(delete(memo).where(memo.c.name == RESTORED)).rowcount:
        return
    for row in connection.execute(select(*game.c["id", "seed", "moves", "state"]).with_for_update()).all():
        # A damaged game may yet be mended and played.
        with suppress(ValueError, LookupError, TypeError):
            if from_json(row.state)["table"]["phase"] == "closed":
                continue
        seed, move, command = secrets.token_bytes(len(row.seed)), row.moves + 1, Tick()
        events = [
            Restored(to=EVERYONE),
            SeedRetired(to=GM, seed=row.seed.hex()),
            DiceSealed(to=EVERYONE, seed_hash=seed_hash(seed)),
        ]
        entry = {"game_id": row.id, "move": move, "at": now(), "undone": False, "throws": "[]"}
        connection.execute(update(game).where(game.c.id == row.id).values(seed=seed, moves=move, board_dirty=True))
        connection.execute(journal.ADD, entry | {"command": dumps(command.packed())} | journal.columns(command, events))
        connection.execute(insert(outbox), OutboxItem(row.id, move, EVERYONE, events).row())
