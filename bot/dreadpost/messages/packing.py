"""Puts the posts of one move into as few messages as will hold them, since each message is a request."""

from collections.abc import Iterable
from dataclasses import replace

from dreadpost.messages.components import MOST_COMPONENTS, ROW_WIDTH, ROWS
from dreadpost.messages.outgoing import CARD_LIMIT, CONTENT_LIMIT, OutgoingMessage
from dreadpost.messages.text import MOST_BYTES, length, paragraphs

# The most of the bot's own words in one message of a game's channel: about a phone's screen.
SCREENFUL = 1200


def packed(
    messages: Iterable[OutgoingMessage], *, cards: bool = True, most_own: int = CARD_LIMIT
) -> list[OutgoingMessage]:
    """Merges messages, with pings last. Without `cards`, ordinary messages stay ordinary.

    A message with over `most_own` characters, not counting what it quotes, is parted between its paragraphs.
    """
    found: list[OutgoingMessage] = []
    for whole in sorted(messages, key=lambda each: each.is_call):
        for message in _parted(whole, most_own):
            both = found and (_run_on(found[-1], message) or (cards and _stacked(found[-1], message)))
            if both and _own(paragraphs(*(each.content or each.card for each in both.sections))) <= most_own:
                found[-1] = both
            else:
                found.append(message)
    return found


def _own(text: str) -> int:
    return sum(len(line) + 1 for line in text.split("\n") if not line.startswith(">"))


def _parted(message: OutgoingMessage, most_own: int) -> list[OutgoingMessage]:
    """The last part keeps the picture and the buttons."""
    text = message.content or message.card
    if message.pings or "```" in text or _own(text) <= most_own:
        return [message]
    parts = [""]
    for paragraph in text.split("\n\n"):
        joined = paragraphs(parts[-1], paragraph)
        parts[-1:] = [joined] if not parts[-1] or _own(joined) <= most_own else [parts[-1], paragraph]
    bare = OutgoingMessage(message.game_id, colour=message.colour)
    return [
        replace(each, content=part) if message.content else replace(each, card=part)
        for each, part in zip([*[bare] * len(parts[1:]), message], parts, strict=True)
    ]


def _run_on(first: OutgoingMessage, second: OutgoingMessage) -> OutgoingMessage | None:
    """Two ordinary messages as one. Buttons stay under their own words, and a call keeps its first line."""
    if first.is_card or second.is_card or first.picture or first.uploads or first.menus or second.menus:
        return None
    calls = first.is_call and second.is_call
    if not calls and (first.buttons or first.is_call or second.is_call or second.pings):
        return None
    content, buttons = paragraphs(first.content, second.content), [*first.buttons, *second.buttons]
    if length(content) > CONTENT_LIMIT or len(buttons) > ROWS * ROW_WIDTH:
        return None
    return replace(second, content=content, buttons=buttons, pings=list(dict.fromkeys([*first.pings, *second.pings])))


def _stacked(first: OutgoingMessage, second: OutgoingMessage) -> OutgoingMessage | None:
    """One above the other, each with its own colour, picture and buttons."""
    if first.pings or second.pings or second.is_call or first.uploads or first.menus:
        return None
    if first.shown_picture and second.picture:
        return None
    # Discord refuses a whole message in which two controls have one id.
    later = {(button.verb, button.prompt, button.arg) for button in second.buttons}
    above = [
        replace(each, above=(), buttons=[b for b in each.buttons if (b.verb, b.prompt, b.arg) not in later])
        for each in first.sections
    ]
    both = replace(second, above=above)
    text = "".join(each.content + each.card for each in both.sections)
    fits = length(text) <= CARD_LIMIT and len(text.encode(errors="replace")) <= MOST_BYTES
    return both if fits and sum(each.fewest_components for each in both.sections) <= MOST_COMPONENTS else None
