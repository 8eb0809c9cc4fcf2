"""The GM's page: what needs them now, and then all that only they may see."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dreadpost.interactions.request import Request, awaited
from dreadpost.interactions.undelivered import missed_messages
from dreadpost.messages import board
from dreadpost.messages.admission_words import answers
from dreadpost.messages.desk_words import SECRETS, last_word, no_reply, picture_link, reply_to
from dreadpost.messages.post import AMBER, BRUISE, Button, Choice, Menu, Post
from dreadpost.messages.telling import story
from dreadpost.messages.text import bold, clip, excerpt, lines, mention, names, paragraphs, plain, quote, small, when
from dreadpost.plugin.interface import Need, plugin_of
from dreadpost.store import journal, outbox
from dreadpost.store.bookmarks import bookmark
from dreadpost_rules.audience import GM
from dreadpost_rules.game import NEXT_ROUND, Event
from dreadpost_rules.model import Seat
from dreadpost_rules.names import counted
from dreadpost_rules.table.desk import Noted
from dreadpost_rules.table.prepared import Prepared
from dreadpost_rules.table.rolling import RollResult
from dreadpost_rules.table.view import Awaited, TableView
from dreadpost_rules.table.whispers import Thread, WhisperedToGm, threads

# What a phone shows without much scrolling.
MOST_NEEDS, MOST_NAMED, GLIMPSE, LATEST_WHISPERS, LATEST_NOTES, LATEST_ROLLS = 10, 3, 200, 4, 25, 24
TOOLS = {
    "prep": "Prepare a scene",
    "whisper to": "Whisper to a player",
    "note": "Write a note",
    "status": "Set or lift a status",
    "act for": "Make a move for a player",
    "amend": "Amend a value",
    "undo": "Undo the last move",
    "remove": "Remove a player",
    "channels": "Channels for scenes, talk and dice",
}


class Filed(NamedTuple):
    """What the journal holds for the GM. Scenes and notes are by the moves that wrote them."""

    scenes: dict[int, Prepared]
    notes: dict[int, Noted]
    whispers: dict[Seat, Thread]
    secret_rolls: list[Event]

    def unanswered(self, table: TableView) -> dict[Seat, str]:
        return {
            seat: thread.whispers[-1].text
            for seat, thread in self.whispers.items()
            if thread.unanswered and seat in table.players
        }


async def filed(request: Request) -> Filed:
    table = request.record.state.table
    table.require_gm(request.seat)
    entries = await request.bot.database.read(journal.filed, request.record.id)
    events = [(entry.move, event) for entry in entries if not entry.undone for event in entry.events]
    waiting = {scene.move for scene in table.untold}
    replaced = {event.replaces for _, event in events if isinstance(event, Noted)}
    return Filed(
        {move: e for move, e in events if isinstance(e, Prepared) and move in waiting and (e.text or e.image)},
        {move: e for move, e in events if isinstance(e, Noted) and e.text and move not in replaced},
        threads(event for _, event in events),
        [event for _, event in events if isinstance(event, RollResult) and event.to == GM],
    )


async def front_page(request: Request) -> Post:
    return _front(request, await filed(request), [SECRETS])


async def secrets_page(request: Request) -> list[Post]:
    kept, database = await filed(request), request.bot.database
    front, own = _front(request, kept, []), await awaited(plugin_of(request).secrets(request))
    own = own if isinstance(own, Post) else Post("")
    undelivered = await database.read(outbox.undelivered, request.record.id)
    unread = [item.to.number for item in undelivered if item.not_before != outbox.READ]
    unreached = ", ".join(mention(seat) for seat in request.table.players if seat in unread)
    text = paragraphs(
        *(_thread(thread, LATEST_WHISPERS) for thread in reversed(kept.whispers.values())),
        _secret_rolls(kept.secret_rolls),
        _scenes(kept),
        _notes(list(kept.notes.values())[-LATEST_NOTES:]),
        f"**Undelivered DMs**\nDMs to {unreached} were refused, and are unread. `/next` tells them so."
        if unreached
        else "",
        await missed_messages(undelivered, request),
    )
    scenes = [_choice(request, move, f"For {scene.when}", scene.text) for move, scene in kept.scenes.items()]
    noted = [_choice(request, move, note.about, note.text) for move, note in reversed(kept.notes.items())]
    menus = [
        Menu("Read all of a thread", "thread", [Choice(str(s), t.whispers[-1].name) for s, t in kept.whispers.items()]),
        Menu("Change or drop a scene", "edit prep", scenes),
        Menu("Change or take down a note", "edit note", noted),
    ]
    # The cards share one message if only the last has menus, and no two have the same button.
    own.buttons = [button for button in own.buttons if button[1:4] not in [each[1:4] for each in front.buttons]]
    pages = [replace(page, menus=()) for page in (front, own, Post(text, BRUISE)) if page.text]
    pages[-1].menus = [*own.menus, *menus, *front.menus]
    return pages


async def with_notes(request: Request, sheet: Post, seat: Seat) -> Post:
    """A player's sheet, as a GM sees it."""
    own = [note for note in (await filed(request)).notes.values() if note.about == request.table.players[seat]]
    verbs = {"Add a note": "note", "Status": "status", "Whisper": "whisper", "Act for them": "act for"}
    buttons = [Button(label, verb, arg=str(seat)) for label, verb in verbs.items()]
    return replace(sheet, text=paragraphs(sheet.text, _notes(own)), buttons=[*sheet.buttons, *buttons])


def thread_page(seat: Seat, thread: Thread) -> Post:
    return Post(_thread(thread, None), BRUISE, buttons=[reply_to(seat), *[no_reply(seat)] * thread.unanswered, SECRETS])


def _notes(some: list[Noted]) -> str:
    subjects = dict.fromkeys(note.about for note in some)
    return paragraphs(
        *(
            lines(f"**Notes: {plain(about)}**", *(quote(note.text) for note in some if note.about == about))
            for about in subjects
        )
    )


def round_prompt(table: TableView) -> str:
    """A button that ends a round must not end the one after it."""
    return table.waits[0].prompt if table.waits else ""


def _front(request: Request, kept: Filed, onward: list[Button]) -> Post:
    table, playing = request.table, request.table.phase == "playing"
    needs = list(_needs(request, kept))
    due = next((wait.due for wait in table.waits if wait.due), None)
    ready = sum(scene.key == NEXT_ROUND and scene.move in kept.scenes for scene in request.record.state.table.untold)
    text = lines(
        f"### {'Needs you now' if needs else 'Nothing needs you now'}",
        *(f"- {need.text}" for need in needs[:MOST_NEEDS]),
        f"- And {len(needs) - MOST_NEEDS} more, once these are dealt with." if len(needs) > MOST_NEEDS else "",
        small(f"Time is up {when(due)}.") if due and playing else "",
        small(f"{counted(ready, 'scene')} prepared for when this round ends.") if ready and playing else "",
    )
    tools = [Choice(verb, label) for verb, label in TOOLS.items()]
    if playing:
        tools.append(Choice("dawn", "End the round, with my last word"))
    switch = "Stop waiting for my last word" if table.last_word else "Wait for my last word each round"
    tools += [Choice("last word", switch), *plugin_of(request).gm_tools(request.view)]
    return Post(
        text,
        AMBER if needs else BRUISE,
        buttons=[*(need.button for need in needs[:MOST_NEEDS]), *onward],
        menus=[Menu("Do something else", "gm tool", tools)] if playing or table.phase == "lobby" else [],
    )


def _needs(request: Request, kept: Filed) -> Iterator[Need]:
    table = request.table
    for seat, text in kept.unanswered(table).items() if table.phase in ("lobby", "playing") else ():
        name = table.players[seat]
        yield Need(f"{bold(name)} whispers: {plain(_line(text, 100))}", reply_to(seat, f"Reply to {name}"))
    for seat, asked in request.record.state.table.requests.items():
        let_in = answers(seat, asked.at)[0]._replace(label=f"Let {asked.name} in")
        yield Need(f"{mention(seat)} asks to play {bold(asked.name)}. `/next` shows the request.", let_in)
    if table.phase == "lobby" and table.players:
        yield Need(f"{counted(len(table.players), 'player')} in the lobby.", board.START)
    if table.phase != "playing":
        return
    own = list(plugin_of(request).needs(request.view))
    yield from own
    waits = [wait for wait in table.waits if wait.prompt not in {motion.prompt for motion in table.motions}]
    if not any(need.button.style == "primary" for need in own):
        for wait in (wait for wait in waits if table.host in wait.seats):
            yield Need(plain(wait.stake), last_word(round_prompt(table)))
    yield from _people_to_act_for(table, waits)


def _people_to_act_for(table: TableView, waits: list[Awaited]) -> Iterator[Need]:
    late = {seat: table.players[seat] for wait in waits for seat in wait.seats if seat in table.players}
    gone = {seat: name for seat, name in table.players.items() if table.absent(seat)}
    for people, one, several in ((late, "has yet to act", "have yet to act"), (gone, "is absent", "are absent")):
        if len(people) > MOST_NAMED:
            yield Need(f"{names(people.values())} {several}.", Button("Act for someone", "act for"))
        else:
            for seat, name in people.items():
                yield Need(f"{bold(name)} {one}.", Button(f"Act for {name}", "act for", arg=str(seat)))


def _thread(thread: Thread, latest: int | None) -> str:
    shown = thread.whispers[-latest:] if latest else thread.whispers
    earlier = len(thread.whispers) - len(shown)
    said = (
        lines(
            plain(whisper.name) if isinstance(whisper, WhisperedToGm) else "The GM",
            excerpt(quote(whisper.text), 2 * GLIMPSE) if latest else quote(whisper.text),
        )
        for whisper in shown
    )
    heading = f"**Whispers with {plain(thread.whispers[-1].name)}**" + (", unanswered" if thread.unanswered else "")
    return lines(heading, small(f"{earlier} earlier") if earlier else "", *said)


def _secret_rolls(rolls: list[Event]) -> str:
    earlier = small(f"{len(rolls) - LATEST_ROLLS} earlier") if len(rolls) > LATEST_ROLLS else ""
    told = (excerpt(post.text, 2 * GLIMPSE) for post in story(rolls[-LATEST_ROLLS:]))
    return lines("**Secret rolls, the latest last**", earlier, *told) if rolls else ""


def _scenes(kept: Filed) -> str:
    return paragraphs(
        *(
            lines(
                f"**Prepared for {plain(scene.when)}**",
                excerpt(quote(scene.text), GLIMPSE),
                picture_link(scene.image),
            )
            for scene in kept.scenes.values()
        )
    )


def _choice(request: Request, move: int, label: str, text: str) -> Choice:
    return Choice(bookmark(request.record, move, 0), label, _line(text, 100))


def _line(text: str, limit: int) -> str:
    return clip(" ".join(text.split()), limit)
