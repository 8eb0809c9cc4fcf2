"""Ends or deletes a game without loading its rules."""

from sqlalchemy import Connection, bindparam, delete, exists, text, update

from dreadpost.store.schema import channel, game, outbox

_UNTOLD = exists().where(outbox.c.game_id == game.c.id, text("scope = 'room' AND status = 'waiting'"))
# Not while the news of it is still to be posted.
REMOVE_ONCE_TOLD = delete(game).where(game.c.id == bindparam("game"), ~_UNTOLD)


def remove(game_id: int, connection: Connection) -> None:
    connection.execute(delete(game).where(game.c.id == game_id))


def shelve(game_id: int, connection: Connection) -> None:
    """Frees its channels and stops its clock and its posts. All else stays stored."""
    connection.execute(delete(channel).where(channel.c.game_id == game_id))
    connection.execute(update(game).where(game.c.id == game_id).values(stage=None, due_at=None, board_dirty=False))
    unsent = outbox.c.game_id == game_id, outbox.c.status == "waiting"
    connection.execute(update(outbox).where(*unsent).values(status="stranded"))
