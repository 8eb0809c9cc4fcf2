"""The words for what a GM does in any game, and for whispers."""

from urllib.parse import quote as escape

from dreadpost.messages.post import BONE, BRUISE, Button, Post
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, plain, quote, room_link, small, when
from dreadpost_rules.model import MAIN_ROOM, Seat
from dreadpost_rules.names import counted
from dreadpost_rules.table import desk, events, statuses, whispers
from dreadpost_rules.table.prepared import Narrated, Prepared

GM_PAGE, SECRETS = Button("GM's page", "desk"), Button("All secrets", "all secrets")
WHISPER, GIVE = Button("Whisper to the GM", "whisper gm"), Button("Give", "hand over")
# A DM does not say by itself which game it is about.
_WHERE = small(f"In {room_link(MAIN_ROOM)}")


def last_word(prompt: str) -> Button:
    return Button("Write the last word", "dawn", prompt, style="primary")


def reply_to(seat: Seat, label: str = "Reply") -> Button:
    return Button(label, "whisper", arg=str(seat), style="primary")


def no_reply(seat: Seat) -> Button:
    return Button("Needs no reply", "read", arg=str(seat))


def picture_link(image: str) -> str:
    """A link to a picture, or nothing if it has been erased."""
    return small(f"[Picture]({escape(image, safe='%/:?&=#+,;@~')})") if image.startswith("https://") else ""


@tell.register
def _(event: desk.GmCalled) -> Told:
    text = lines(
        f"**Everyone is ready** in {bold(event.title)}, and you have the last word. As things stand:",
        *(f"- {plain(line)}" for line in event.forecast),
        f"- I will tell the {counted(event.prepared, 'scene')} that you prepared." if event.prepared else "",
        "\nYou can still veto or amend." + (f" It ends without you {when(event.due)}." if event.due else ""),
        _WHERE,
    )
    return Post(text, BRUISE, buttons=[last_word(event.prompt), Button("Go on", "go ahead", event.prompt), GM_PAGE])


@tell.register
def _(event: Prepared) -> Told:
    if not (event.text or event.image):
        return Post(f"The scene for {plain(event.when)} is dropped.", BRUISE)
    heading = f"**Kept for {plain(event.when)}.** Nobody else sees it until then."
    return Post(lines(heading, quote(event.text), picture_link(event.image)), BRUISE, buttons=[GM_PAGE])


@tell.register
def _(event: Narrated) -> Told:
    link = picture_link(event.image)
    text = lines("**The GM**", quote(event.text), link)
    return Post(text, BONE, image=event.image if link else "") if event.text or link else None


@tell.register
def _(event: desk.Noted) -> Told:
    about = "the game" if event.about == desk.THE_GAME else plain(event.about)
    if not event.text:
        return Post(f"A note on {about} is taken down.", BRUISE)
    return Post(lines(f"**Note on {about}**, for the GM alone", quote(event.text)), BRUISE, buttons=[GM_PAGE])


@tell.register
def _(event: statuses.StatusSet) -> Told:
    text = f"{bold(event.name)} is {'no longer' if event.lifted else 'now'} {bold(event.status)}"
    if event.rounds == 0:
        return Post(f"{text}: its time is up.")
    timer = f" for {counted(event.rounds, 'round')}" if event.rounds else ""
    by = "" if event.by == event.name else f", says {plain(event.by) or 'the GM'}"
    return Post(f"{text}{timer}{by}.", follows=True)


@tell.register
def _(event: desk.ActedFor) -> Told:
    return lines(quote(event.text), small(f"The GM made this move for {plain(event.name)}."))


@tell.register
def _(event: events.Whispered) -> Told:
    text = lines(f"**The GM** whispers to {bold(event.name)}:", quote(event.text))
    if event.to.scope == "seat":
        return Post(lines(text, _WHERE), BRUISE, buttons=[WHISPER._replace(label="Reply", style="primary")])
    return Post(text, BRUISE)


@tell.register
def _(event: whispers.WhisperedToGm) -> Told:
    text = lines(f"{bold(event.name)} whispers to **the GM**:", quote(event.text))
    if event.to.scope == "seat":
        return Post(text, BRUISE)
    return Post(lines(text, _WHERE), BRUISE, buttons=[reply_to(event.author), no_reply(event.author)])


@tell.register
def _(event: whispers.WhisperRead) -> Told:
    return Post(f"{bold(event.name)}'s whisper no longer waits for an answer. They are not told.", BRUISE)
