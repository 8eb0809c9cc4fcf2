"""What the GM of any game can do: the last word, notes, and a move for somebody else."""

from collections.abc import Iterable
from dataclasses import replace

from dreadpost_rules.audience import EVERYONE, GM, in_room
from dreadpost_rules.game import NEXT_ROUND, Command, Context, Event, Events, State, Writing
from dreadpost_rules.model import MAIN_ROOM, Instant, Malformed, Seat
from dreadpost_rules.names import one_of, pick, within
from dreadpost_rules.personal import CharacterName, Impersonal, Prose, Quoting
from dreadpost_rules.table.prepared import BETWEEN_ROUNDS, Narrated, moment
from dreadpost_rules.table.state import Table

NOTE_LIMIT = 1000
THE_GAME = "The game"


class GmCalled(Event, kind="table.GmCalled"):
    """A round is ready to end, and waits for the last word."""

    title: Impersonal
    prompt: Impersonal
    # What its end will bring, as far as that is known before any die.
    forecast: list[Quoting]
    prepared: int
    due: Instant | None


def call_gm(table: Table, prompt: str, forecast: Iterable[str]) -> GmCalled:
    deadline = table.deadlines.get(prompt)
    return GmCalled(
        to=GM,
        title=table.title,
        prompt=prompt,
        forecast=list(forecast),
        prepared=sum(scene.key == NEXT_ROUND for scene in table.untold),
        due=deadline.due if deadline else None,
    )


class Dawn(Command, kind="table.Dawn"):
    text: Prose = ""

    def apply(self, state: State, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        state.table.require_phase("playing")
        text, events = within(self.text, "last word"), list(ctx.rules.end_round(state, ctx))
        if BETWEEN_ROUNDS not in events:
            events += [BETWEEN_ROUNDS, *([moment(NEXT_ROUND)] * (state.table.phase == "playing"))]
        if text:
            events.insert(events.index(BETWEEN_ROUNDS), Narrated(to=EVERYONE, author=ctx.seat, text=text))
        yield from events


class Noted(Writing, kind="table.Noted"):
    filed = True
    about: CharacterName
    # The move of the note that it takes the place of. With no text, that one is only taken down.
    replaces: int | None = None


class Note(Command, kind="table.Note"):
    attends = False
    text: Prose
    about: str = ""
    replaces: int | None = None

    def apply(self, state: State, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        state.table.require_phase("lobby", "playing")
        text, about = within(self.text, "note", NOTE_LIMIT), self.about
        # What an old note is about may have left the game.
        if self.replaces is None:
            about = one_of(about or THE_GAME, [THE_GAME, *ctx.rules.subjects(state)], "subject for a note")
            if not text:
                raise Malformed("The note is empty. Write something and send it again.")
        yield Noted(to=GM, author=ctx.seat, text=text, about=about, replaces=self.replaces)


class ActedFor(Writing, kind="table.ActedFor", gist="the GM's move for {name}"):
    """It has the narration only if the move itself told none."""

    name: CharacterName


class ActFor(Command, kind="table.ActFor"):
    """The player is no more present for it, and stays away or benched."""

    character: str
    # As between a post's double brackets. Empty for whatever /next would advise them.
    what: str = ""
    text: Prose = ""

    def apply(self, state: State, ctx: Context) -> Events:
        table, text = state.table, within(self.text, "narration")
        table.require_gm(ctx.actor)
        table.require_phase("playing")
        players = ctx.rules.players(state)
        seat = pick(self.character, ((name, seat) for seat, name in players.items()), "character")
        move = ctx.rules.read_move(state, seat, self.what, text) if self.what else _advised(seat, text, state, ctx)
        room, before = ctx.rules.plays_in(state, seat), table.model_copy(deep=True)
        events = list(move.apply(state, replace(ctx, actor=seat, room=room)))
        table.seen, table.missed, table.motions = before.seen, before.missed, before.motions
        for event in events:
            if isinstance(event, Writing) and event.author == seat:
                event.author = ctx.seat
                text = "" if event.text == text else text
        yield from events
        shown = dict.fromkeys(event.to for event in events if not event.to.secret) or [in_room(room)]
        for number, to in enumerate(shown):
            yield ActedFor(to=to, author=ctx.seat, text="" if number else text, name=players[seat])


def _advised(seat: Seat, text: str, state: State, ctx: Context) -> Command:
    advice = ctx.rules.advise(ctx.rules.view(state, ctx.rules.viewer(state, seat)))
    # The GM's move is announced where the player plays, so a private one needs a room away from the table.
    if advice is None or (advice.private and ctx.rules.plays_in(state, seat) == MAIN_ROOM):
        name = ctx.rules.players(state)[seat]
        raise Malformed(f"I have no move to advise for {name}. Say what they do, as you would in double brackets.")
    written = {b.field: getattr(advice.command, b.field) or b.example * b.required for b in advice.blanks}
    return advice.filled(written | ({"text": text} if text else {}))
