"""The page of /next: the one thing to do now, and the button that does it."""

import hashlib
from contextlib import suppress
from dataclasses import replace

from dreadpost.delivery import pings
from dreadpost.interactions import drafts, undelivered
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages import admission_words, board, desk_words
from dreadpost.messages.board import EPILOGUE, MY_SHEET, SAFETY, START
from dreadpost.messages.post import AMBER, NIGHT, Ask, Button, Form, Pick, Post
from dreadpost.messages.table_words import BOOK, COME_BACK, RECAP, ballot
from dreadpost.messages.text import bold, clip, lines, paragraphs, plain, room_link, small, when
from dreadpost.plugin import desk
from dreadpost.plugin.interface import plugin_of
from dreadpost_rules.game import Advice, Blank, Command, Rules
from dreadpost_rules.model import MAIN_ROOM, Refused, Stale, Unconfirmed
from dreadpost_rules.names import true_keys
from dreadpost_rules.table import admission, lobby, talk
from dreadpost_rules.table.attendance import ComeBack
from dreadpost_rules.table.view import TableView

DO_IT = "Do it"


async def take_advice(request: Request) -> Answer:
    advice = await _advice(request)
    if advice is None or _digest(advice, request.table) != request.arg:
        page = await next_page(request)
        return replace(page, text=paragraphs(small("Things have changed since then, so I did nothing."), page.text))
    if not advice.blanks:
        return Submit(advice.command, advice.private, then=next_page)
    # The form makes the move that was shown, even if others play while it is being filled in.
    body = {
        "command": advice.command.packed(),
        "private": advice.private,
        "blanks": [b.field for b in advice.blanks],
    }
    key = await drafts.keep(request, body)
    fields = [_field(blank, advice.command) for blank in advice.blanks]
    prompt = next((wait.prompt for wait in request.table.waits if request.seat in wait.seats), "")
    return Form(advice.what, "advised", fields, prompt, key)


def _field(blank: Blank, command: Command) -> Ask | Pick:
    if blank.choices:
        return Pick(blank.field, blank.label, blank.choices, blank.hint, blank.required, blank.most)
    hint = blank.hint or (blank.example and f"Such as: {blank.example}")
    default = getattr(command, blank.field) or ""
    return Ask(blank.field, blank.label, blank.limit, hint, default, blank.required, long=blank.limit > 100)


async def take_advice_form(request: Request) -> Answer:
    body = await drafts.fetch(request)
    if "blanks" not in body:
        raise Stale("That form is out of date. /next has a fresh one.")
    written = {field: ", ".join(request.picks(field)) for field in body["blanks"]}
    return Submit(Command.unpack(body["command"] | written), body["private"], then=next_page)


async def next_page(request: Request) -> Post:
    page = await _page(request)
    if request.table.seated and request.table.phase == "playing" and SAFETY not in page.buttons:
        page.buttons = [*page.buttons, SAFETY]
    return await undelivered.with_unread(request, page)


async def _page(request: Request) -> Post:
    table, rules = request.table, request.record.rules
    if page := _admission(request):
        return page
    if table.stopped and table.seated:
        text = lines("**Nothing is wanted of you just now.**", board.clock(table))
        return Post(text, NIGHT, buttons=[*board.buttons(table), *[desk_words.GM_PAGE] * table.viewer.gm])
    if advice := await _advice(request):
        return _recommending(request, advice)
    if table.phase in ("over", "closed"):
        unwritten = table.seated and request.seat not in table.epilogues
        what = "Tell what became of you, or read it all as a book." if unwritten else "You can read it all as a book."
        text = f"**Nothing is wanted of you: the game is over.** {what}"
        return Post(text, NIGHT, buttons=[EPILOGUE, BOOK] if unwritten else [BOOK])
    if not table.seated and (table.phase == "lobby" or request.seat != table.host):
        text = lines("**Make a character**", f"You are not playing in {plain(table.title)} yet.")
        return Post(text, AMBER, buttons=[Button(DO_IT, "join", style="success")])
    waits = pings.awaiting(request.record, request.seat or 0)
    # The bot has no opinion on a vote, so neither answer is recommended.
    if motion := next((m for wait in waits for m in table.motions if m.prompt == wait.prompt), None):
        return Post(lines("**The table asks you**", plain(motion.question)), AMBER, buttons=ballot(motion.number))
    if table.viewer.gm and table.phase == "playing":
        return await desk.front_page(request)
    if waits or (type(rules).advise is Rules.advise and table.phase == "playing"):
        page = plugin_of(request).next_page(request)
        return replace(page, text=paragraphs(lines(*map(pings.at_stake, waits)), page.text))
    return _idle(request)


def _idle(request: Request) -> Post:
    """For somebody at the table of whom nothing is wanted."""
    table = request.table
    # A start cannot be undone, so the button that has just joined the host must not also leave the others out.
    if _alone(request) and _can_start(request):
        text = lines("**Wait for the others to join.**", "Only you have so far. You can also play alone.")
        return Post(text, NIGHT, buttons=[START._replace(label="Start alone", style="secondary"), MY_SHEET])
    buttons = true_keys({COME_BACK: request.seat in table.away, desk_words.GM_PAGE: table.viewer.gm})
    text = lines(
        "**Nothing is wanted of you just now.**", plugin_of(request).warning(request.view), _when_to_return(table)
    )
    return Post(text, NIGHT, buttons=[*buttons, MY_SHEET, RECAP])


def _admission(request: Request) -> Post | None:
    """For whoever has a request to answer, has made one, or cannot."""
    table, seat = request.record.state.table, request.seat or 0
    if table.phase in ("over", "closed"):
        return None
    if table.requests and table.in_charge(seat):
        page = admission_words.request_page(admission.join_asked(table, next(iter(table.requests))))
        return replace(page, buttons=[*page.buttons, desk_words.GM_PAGE if table.has_gm else MY_SHEET])
    if seat in table.requests:
        return Post(f"**Wait to be let in.** The {'GM' if table.has_gm else 'host'} has been asked.", NIGHT)
    try:
        if not table.in_charge(seat):
            admission.require_way_in(table, request.record.rules.players(request.record.state), seat)
    except Refused as cause:
        return Post(lines("**You cannot join this game.**", plain(str(cause))), NIGHT, buttons=[RECAP])
    return None


async def _advice(request: Request) -> Advice | None:
    table = request.table
    if table.phase == "over" and request.record.rules.advises_after_the_end:
        return request.record.rules.advise(request.view)
    if table.phase in ("over", "closed") or table.stopped or request.seat in table.away:
        return None
    if request.seat in table.benched:
        return Advice("Come back into play", "You are benched: safe, but the story goes on without you.", ComeBack())
    for seat, text in (await desk.filed(request)).unanswered(table).items() if table.viewer.gm else ():
        blank = Blank("text", "Only they and the GMs will read this")
        what = f"Answer {table.players[seat]}'s whisper"
        return Advice(what, clip(text, 1000), talk.Whisper(seat=seat, text=""), [blank], private=True)
    if advice := request.record.rules.advise(request.view):
        return advice
    if not _alone(request) and _can_start(request):
        return Advice("Start the game, once everyone is in", f"{len(table.players)} joined so far.", lobby.Start())
    return None


def _alone(request: Request) -> bool:
    return [*request.table.players] == [request.seat]


def _can_start(request: Request) -> bool:
    table = request.table
    if table.phase == "lobby" and request.seat == table.host and table.seated:
        with suppress(Refused, Unconfirmed):
            request.check(lobby.Start())
            return True
    return False


def _recommending(request: Request, advice: Advice) -> Post:
    table, record = request.table, request.record
    due = min((wait.due for wait in table.waits if wait.due and request.seat in wait.seats), default=None)
    room = record.rules.plays_in(record.state, request.seat) if request.seat in table.players else MAIN_ROOM
    elsewhere = room != MAIN_ROOM and record.room_at(request.interaction.channel_id) != room
    text = lines(
        bold(advice.what),
        plain(advice.why),
        small(f"Time is up {when(due)}.") if due else "",
        small(f"You play in {room_link(room)} just now.") if elsewhere else "",
    )
    do_it = Button(DO_IT, "do it", arg=_digest(advice, table), style="success")
    others = desk_words.GM_PAGE if table.viewer.gm else MY_SHEET._replace(label="Other moves")
    return Post(text, AMBER, buttons=[do_it, *([others, RECAP] * table.seated)])


def _digest(advice: Advice, table: TableView) -> str:
    """Names the advice that was shown, so that a press never makes another move, nor this one on another day."""
    shown = advice.command.packed(), [wait.prompt for wait in table.waits if table.viewer.seat in wait.seats]
    return hashlib.blake2b(repr(shown).encode(), digest_size=8).hexdigest()


def _when_to_return(table: TableView) -> str:
    if until := table.away.get(table.viewer.seat or 0):
        return f"You are away until {when(until)}."
    if table.phase == "lobby" and table.viewer.seat == table.host:
        return "Come back once the players have pressed **Join** on the board. You start the game."
    if table.phase == "lobby":
        return "Come back when the game starts. I will call you."
    if table.paused_until:
        return f"The clock is stopped. Come back {when(table.paused_until)}."
    if due := min((wait.due for wait in table.waits if wait.due), default=None):
        return f"Come back by {when(due)}. I will call you if you are wanted sooner."
    return "Come back when I call you: the others have no deadline."
