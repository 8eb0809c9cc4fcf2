"""The words for ordinary posts, and for how to play by them."""

from dreadpost.messages.post import NIGHT, Post
from dreadpost.messages.table_words import speaker_line
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, paragraphs, plain, quote, small
from dreadpost_rules.table.asides import FreeRolled, Posted
from dreadpost_rules.table.steps import StoppedShort
from dreadpost_rules.table.view import TableView

# Set at the start. Without Message Content, the bot's name, since a post must then mention it. Otherwise empty.
mention_needed = ""


def example(words: str) -> str:
    """What to put in a post to make this move."""
    return f"`@{mention_needed} [[{words}]]`" if mention_needed else f"`[[{words}]]`"


def terms(table: TableView) -> str:
    """The lobby's notice that by joining, a player agrees to have their posts kept."""
    if not table.chat:
        return "**Posts:** not kept. `/game settings chat` makes them part of the game"
    which = "here with a mention of me" if mention_needed else "here"
    return f"**Posts:** once play starts, what players write {which} is kept as the story. `(( ))` keeps a line out"


def guide() -> str:
    unheard = (
        "I can read a post only if it mentions me. Or hold your post, and choose **Apps**, then **Play this post**."
    )
    return paragraphs(
        "Write in the game's channel as your character. Your post goes in the recap and the book, and shows that "
        "you are here.",
        unheard if mention_needed else "",
        lines(
            "- Put a move in double brackets, and I answer with the dice. **How to play** lists your game's words.",
            f"- {example('2d6+1')} is a free roll, which changes nothing in the game.",
            "- What is in `(( ))`, or on a line after `//` or `OOC:`, is not kept. Nor is another bot's command.",
            "- Edit or delete a post, and the story follows. Dice that have fallen stand.",
            "- If I am unsure what you meant, or cannot make a move, I reply with buttons.",
        ),
        "`/game settings chat` turns all this on or off for a game.",
    )


@tell.register
def _(event: Posted) -> Told:
    pictures = " · ".join(f"[Picture {number}]({url})" for number, url in enumerate(event.images, 1))
    return Post(lines(speaker_line(event), quote(event.text), pictures), NIGHT) if event.text or pictures else None


@tell.register
def _(event: FreeRolled) -> Told:
    note = small("A free roll, which is no move in the game.") if event.mistakable else ""
    return Post(lines(f"{bold(event.name)}: {event.result}", note), follows=True)


@tell.register
def _(event: StoppedShort) -> Told:
    way_on = "If so, make the rest as a new move, and confirm it." if event.asks else "Make the rest as a new move."
    return Post(
        lines(f"The dice stand, but {bold(event.name)}'s move stops there. {plain(event.cause)}", small(way_on))
    )
