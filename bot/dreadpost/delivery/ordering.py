"""Keeps a reply from overtaking an earlier post in its room."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.model import Room


@dataclass(slots=True, eq=False)
class Unsent:
    move: int
    # None for whatever an earlier run may have left, in any room.
    room: Room | None
    # A reply is posting it, and not the sender.
    claimed: bool = False
    # Made only when a reply has to wait.
    gone: asyncio.Event | None = None


class PostOrder:
    """The posts that this process knows to be on their way. A game that has none takes no memory."""

    def __init__(self) -> None:
        self._unsent: dict[int, list[Unsent]] = {}

    def expect(self, game_id: int, post: Unsent) -> None:
        self._unsent.setdefault(game_id, []).append(post)

    def ahead_of(self, item: OutboxItem) -> list[Unsent]:
        posts = self._unsent.get(item.game_id, ())
        return [post for post in posts if post.move < item.move and post.room in (None, item.to.number)]

    def is_awaited(self, game_id: int) -> bool:
        """Whether a reply is waiting for one of the sender's posts."""
        return any(post.gone and not post.claimed for post in self._unsent.get(game_id, ()))

    def tried(self, item: OutboxItem) -> None:
        """Notes an attempt to send an item. One that is still waiting is the sender's from now on."""
        for post in list(self._unsent.get(item.game_id, ())) if item.to.scope == "room" else ():
            if (post.move, post.room) == (item.move, item.to.number):
                post.claimed = False
                if item.status != "waiting":
                    self._drop(item.game_id, post)

    def check(self, game_id: int, waiting: Collection[OutboxItem], latest: float) -> None:
        """Updates what is unsent from the outbox, up to the latest move that has been read from it."""
        stored = {(item.move, item.to.number) for item in waiting if item.to.scope == "room"}
        known = list(self._unsent.get(game_id, ()))
        if any(post.room is None for post in known):
            for move, room in stored - {(post.move, post.room) for post in known}:
                self.expect(game_id, Unsent(move, room))
        for post in known:
            if post.move <= latest and (post.move, post.room) not in stored:
                self._drop(game_id, post)

    def _drop(self, game_id: int, post: Unsent) -> None:
        self._unsent[game_id].remove(post)
        if not self._unsent[game_id]:
            del self._unsent[game_id]
        if post.gone:
            post.gone.set()
