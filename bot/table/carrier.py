"""What the courier needs of Discord, and the ways in which Discord refuses."""

from collections.abc import Sequence
from typing import Any, Protocol

from bot.store.games import Record
from bot.store.outbox import Parcel
from rules.audience import Audience


class Undeliverable(Exception):
    """Discord will never take this message."""


class Unreachable(Undeliverable):
    """Discord will take no message at this address, until somebody mends it."""


class Carrier(Protocol):
    """The courier's hands. Any exception but `Undeliverable` is worth another try."""

    def letters(self, parcel: Parcel, record: Record) -> Sequence[Any]: ...

    def apology(self, record: Record) -> Any:
        """The letter that stands in for a post which cannot be put into words."""

    async def find_reply(self, parcel: Parcel, record: Record) -> tuple[int, int] | None:
        """The public answer to the interaction that made this move, if there was one."""

    async def send(self, letter: Any, to: Audience, record: Record, nonce: str) -> tuple[int, int]: ...

    async def tend(self, record: Record) -> str:
        """Brings the board up to date, and returns what to remember of it."""
