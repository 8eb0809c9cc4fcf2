"""The button under a post that has details."""

from dataclasses import replace

from dreadpost.messages.post import Button, Post
from dreadpost.store.bookmarks import bookmark
from dreadpost.store.games import Record


def with_details_button(post: Post, record: Record, move: int) -> Post:
    """The button names only the move, whose events are told again for whoever presses it."""
    if not post.details:
        return post
    return replace(post, buttons=[*post.buttons, Button("Details", "move details", arg=bookmark(record, move, 0))])
