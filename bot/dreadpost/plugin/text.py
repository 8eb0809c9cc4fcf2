"""What a game writes its markdown with, so that players' text stays text."""

from dreadpost.messages.board import status
from dreadpost.messages.posting import example
from dreadpost.messages.text import (
    bold,
    clip,
    excerpt,
    head,
    lines,
    mention,
    names,
    paragraphs,
    percent,
    plain,
    prose,
    quote,
    room_link,
    small,
    subject,
    tallied,
    when,
)
