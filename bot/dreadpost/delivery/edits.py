"""Brings the messages of a move in line with its journal entry, after a correction, a deletion or an undo."""

from dataclasses import replace

from dreadpost.delivery.discord_transport import DiscordTransport
from dreadpost.delivery.rate_limiter import NOT_THE_AUTHOR
from dreadpost.delivery.transport import Undeliverable, nonce
from dreadpost.messages.outgoing import OutgoingMessage
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem

Sent = list[tuple[int, int]]


async def update_messages(
    transport: DiscordTransport, item: OutboxItem, record: Record, messages: list[OutgoingMessage], edit: int
) -> tuple[Sent, Sent]:
    """Returns the messages that now tell the item, and those that are left over. It can be tried again at any point."""
    left, kept, surplus = list(item.messages), Sent(), Sent()
    for outgoing in messages:
        if outgoing.is_call:
            # Its words were for their moment, so it is neither changed nor made again.
            kept += [left.pop()] if left else []
            continue
        while left:
            try:
                await transport.edit(outgoing, *left[0])
            except Undeliverable as refusal:
                if refusal.code != NOT_THE_AUTHOR:
                    raise
                # It is a webhook's, for words that have been deleted.
                surplus.append(left.pop(0))
            else:
                kept.append(left.pop(0))
                break
        else:
            # Text that has outgrown its messages goes on in a new one.
            key = nonce(record, item.move, item.to, len(kept), edit)
            kept.append(await transport.send(replace(outgoing, pings=()), item, record, key))
    return kept, surplus + left
