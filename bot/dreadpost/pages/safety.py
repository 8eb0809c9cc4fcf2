"""The private page on which a player stops the story, steps away from it or asks for time."""

from dreadpost.interactions.request import Request
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import BONE, Button, Post
from dreadpost.messages.table_words import AWAY, COME_BACK, X_CARD
from dreadpost.messages.text import lines, plain, small


def safety_page(request: Request) -> Post:
    table = request.table
    playing, absent = table.phase == "playing" and table.seated, table.absent(request.seat)
    timed = any(wait.due for wait in table.waits)
    rows = [
        (X_CARD, playing, "stops play at once. Nobody is told that it was you, and you need give no reason."),
        (Button("More time", "extend"), playing and timed, "asks for the deadline to be put off."),
        (COME_BACK, playing and absent, "has the table wait for you again."),
        (AWAY, playing and not absent, "has the table go on without you for a while."),
        (Button("Notifications", "notify"), True, "chooses a ping, a DM or silence, and quiet hours."),
        (Button("Leave the game", "leave"), request.seat in table.players, "takes your character out. It asks first."),
    ]
    offered = {button: words for button, shown, words in rows if shown}
    text = lines(
        "### Safety and time",
        *(f"- **{button.label}** {words}" for button, words in offered.items()),
        small(f"Content limits: {plain(' '.join(table.content_limits.split())) or 'none set'}"),
    )
    return Post(text, BONE, buttons=[*offered, WHAT_NOW])
