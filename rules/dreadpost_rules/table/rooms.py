"""Rooms that only some may read."""

from dreadpost_rules.audience import GM, only
from dreadpost_rules.game import Context, Events, State
from dreadpost_rules.model import MAIN_ROOM, Seat
from dreadpost_rules.table.events import RoomLeft


def vacate(state: State, seat: Seat, ctx: Context, *, moved_to: Seat | None = None, replaced: bool = True) -> Events:
    """Tells whoever makes the teams that this seat's player is going. After a substitution they sit in `moved_to`."""
    table, room = state.table, ctx.rules.room_of(state, seat)
    for channel in table.channels.values():
        channel.writers = [writer for writer in channel.writers if writer != seat]
        channel.unheard.pop(seat, None)
    if room == MAIN_ROOM or (seat in table.vacant and moved_to is None):
        return
    to = GM if table.has_gm else only(table.host)
    if moved_to is None:
        yield RoomLeft(to=to, room=room, seat=seat)
    else:
        yield RoomLeft(to=to, room=room, seat=moved_to, substitute=seat if replaced else None)
