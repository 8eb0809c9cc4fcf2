"""The sender's own notices, for a post or a game that is in trouble or has been undone."""

from collections.abc import Sequence

from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.outgoing import OutgoingMessage
from dreadpost.messages.post import BONE, Button, Post
from dreadpost.messages.text import bold, handed_back, lines, mention, names, paragraphs, quote, room_link, small
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import MAIN_ROOM, Seat

WAYS_OUT = Button("End it", "damaged", arg="end"), Button("Delete it", "damaged", arg="delete")
# In a post, in place of words that the server's filter refuses.
WITHHELD = "(This server's filter blocked these words.)"


def could_not_show(record: Record) -> OutgoingMessage:
    return OutgoingMessage(
        record.id,
        "Something happened here that I cannot put into words. `/board` and `/sheet` show how things stand. "
        f"Please tell whoever hosts me: game `{record.id}`.",
    )


def damaged(record: Record) -> OutgoingMessage:
    trouble, remedy = "I cannot load this game", f"may be able to mend it: give them game `{record.id}`"
    if record.kind not in record.books:
        trouble = f"This game needs the plug-in {bold(record.kind)}, which is not offered here or did not load"
        remedy = "can offer it again, and nothing is lost meanwhile"
    return OutgoingMessage(
        record.id,
        f"{trouble}, so it is paused, and no deadline will pass. Whoever hosts me {remedy}. "
        "Or its GM, its host or a moderator can give it up.",
        buttons=WAYS_OUT,
    )


def placeholder(refused: OutgoingMessage) -> OutgoingMessage:
    """Holds the place of a message that Discord will not take, and calls whomever that would have called."""
    words = "Discord would not take a post of this game. It counts all the same, and `/recap` has it."
    content = " ".join([words, *(f"<@{user}>" for user in refused.pings)])
    return OutgoingMessage(refused.game_id, content, pings=refused.pings, buttons=[WHAT_NOW])


def request_waits(seat: Seat) -> Post:
    """In the channel, for a GM or host whose DMs are closed. It has none of the newcomer's words."""
    return Post(f"{mention(seat)}, somebody asks to join. `/next` shows who.", pings=[seat], buttons=[WHAT_NOW])


def taken_back(events: Sequence[Event]) -> Post:
    """All that is left of an undone move's post. Its narration stays, for its writer to use again."""
    what = names(dict.fromkeys(filter(None, (event.gist() for event in events)))) or "this move"
    narration = [quote(event.text) for event in events if isinstance(event, Writing)]
    return Post(lines(small(f"Taken back, and no longer counts: {what}."), paragraphs(*narration)), BONE)


def blocked(item: OutboxItem, record: Record, *, in_public: bool) -> Post:
    """For the writer of words that were blocked. In public it leaves the words out."""
    seat, game = item.to.number, f"{bold(record.state.table.title)} in {room_link(MAIN_ROOM)}"
    news = f"the server's filter blocked your post for {game}. Any dice stand. `/fix` there lets you reword it."
    own = dict.fromkeys(event.text for event in item.events if isinstance(event, Writing) and event.author == seat)
    return Post(paragraphs(f"{mention(seat)}, {news}", *(() if in_public else map(handed_back, own))), pings=[seat])
