"""What the sender needs of Discord, and the ways in which Discord refuses."""

from collections.abc import Sequence
from typing import Any, Protocol

from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.audience import Audience


class Undeliverable(Exception):
    """Discord will never take this message."""


class Unreachable(Undeliverable):
    """Discord will take no message at this address, until somebody mends it."""


class Transport(Protocol):
    """The sender's hands. Any exception but `Undeliverable` is worth another try."""

    def render(self, item: OutboxItem, record: Record) -> Sequence[Any]: ...

    def apology(self, record: Record) -> Any:
        """The message that stands in for a post which cannot be put into words."""

    async def find_reply(self, item: OutboxItem, record: Record) -> tuple[int, int] | None:
        """The public answer to the interaction that made this move, if there was one."""

    async def send(self, outgoing: Any, to: Audience, record: Record, nonce: str) -> tuple[int, int]: ...

    async def tend(self, record: Record) -> str:
        """Brings the board up to date, and returns what to remember of it."""
