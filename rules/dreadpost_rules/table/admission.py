"""Who may join, and asking to. It works for any game's own way of joining, by what the command would do."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from dreadpost_rules.audience import GM, only
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Command, Context, Event, Events, State
from dreadpost_rules.model import MAIN_ROOM, Duplicate, Forbidden, Instant, OverLimit, Refused, Seat, Stale
from dreadpost_rules.personal import CharacterName, Impersonal, Mark, OwnName, Quoting, SheetLabel, texts
from dreadpost_rules.table.asides import FromMessage
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.table.presence import see
from dreadpost_rules.table.state import JoinRequest, Table

MOST_REQUESTS = 20


class JoinAsked(Event, kind="table.JoinAsked"):
    """To whoever decides."""

    seat: Seat
    at: Instant
    title: Impersonal
    name: OwnName
    sheet: list[SheetLabel]
    # A player is offering them their own character.
    substitute: bool
    removed: bool


class RequestSent(Event, kind="table.RequestSent"):
    to_gm: bool


class RequestWithdrawn(Event, kind="table.RequestWithdrawn"):
    pass


class RequestAnswered(Event, kind="table.RequestAnswered"):
    """To whoever asked."""

    title: Impersonal
    let_in: bool
    # Empty unless their character has joined.
    name: CharacterName = ""
    # Why the character that they asked with can no longer join.
    obstacle: Quoting = ""


class AnswerGiven(Event, kind="table.AnswerGiven"):
    """To whoever answered."""

    seat: Seat
    let_in: bool
    # The rest of this move is theirs, as they asked for it.
    made_for: Seat | None = None


def screened(command: Command, state: State, ctx: Context) -> Events:
    """Applies a command, unless it would seat somebody who may not join, or who must ask first."""
    table, seat = state.table, ctx.seat
    if table.is_gm(seat) or isinstance(command, Decision | FromMessage) or seat in ctx.rules.players(state):
        yield from command.apply(state, ctx)
        return
    if table.seats or not walks_in(table, seat):
        trial, events = _rehearse(command, state, ctx)
        if name := ctx.rules.players(trial).get(seat):
            require_way_in(table, ctx.rules.players(state), seat)
            if not walks_in(table, seat):
                yield from ask(command, seat, name, _sheet(events), state, ctx)
                return
    yield from command.apply(state, ctx)
    if seat in ctx.rules.players(state):
        forget(table, seat)


def walks_in(table: Table, seat: Seat) -> bool:
    """Whether they may join with nobody asked."""
    if seat in table.standing:
        return table.standing[seat] == "invited"
    return table.joining in (None, "open") or (table.in_charge(seat) and table.joining == "ask")


def ask(command: Command, seat: Seat, name: str, sheet: list[str], state: State, ctx: Context) -> Events:
    """Keeps the actor's command, which would seat `seat`, until it is answered."""
    table = state.table
    _require_may_ask(table, seat)
    table.requests[seat] = JoinRequest(at=ctx.now, name=name, sheet=sheet, mover=ctx.seat, command=command.packed())
    yield RequestSent(to=only(ctx.seat), to_gm=table.has_gm)
    yield join_asked(table, seat)


def require_way_in(table: Table, players: Collection[Seat], seat: Seat) -> None:
    """Refuses a newcomer who can neither join nor ask to, whatever character they would bring."""
    if table.phase in ("lobby", "playing") and not (table.is_gm(seat) or seat in players):
        if not walks_in(table, seat):
            _require_may_ask(table, seat)
        require_free_seat(table, players)


def _require_may_ask(table: Table, seat: Seat) -> None:
    who = f"the {'GM' if table.has_gm else 'host'}"
    if table.standing.get(seat) == "barred":
        raise Forbidden(f"Somebody who has been removed from this game needs {who} to use /game admit.")
    if table.joining == "closed":
        raise Forbidden(f"This game is closed to new players. Ask {who}, or find another with /games server:True.")
    if seat in table.requests:
        raise Duplicate(f"That request is with {who} already. /game leave takes back one of your own.")
    if len(table.requests) >= MOST_REQUESTS:
        raise OverLimit(f"{MOST_REQUESTS} requests to join are waiting for {who}. Ask again once they are answered.")


def join_asked(table: Table, seat: Seat) -> JoinAsked:
    request = table.requests[seat]
    return JoinAsked(
        to=GM if table.has_gm else only(table.host),
        seat=seat,
        title=table.title,
        substitute=seat != request.mover,
        removed=seat in table.standing,
        **request.model_dump(include={"at", "name", "sheet"}),
    )


def forget(table: Table, *seats: Seat) -> None:
    """Drops the standing of these seats, and the requests that they make or are named in."""
    table.standing = {seat: standing for seat, standing in table.standing.items() if seat not in seats}
    table.requests = {seat: asked for seat, asked in table.requests.items() if {seat, asked.mover}.isdisjoint(seats)}


def seats_taken(table: Table, players: Collection[Seat]) -> int:
    return len({*players} - {*table.vacant})


class Admit(Command, kind="table.Admit"):
    """Answers a request. With none waiting, it lets `guest` join once without asking."""

    attends = False
    guest: Seat
    let_in: bool = True
    # When the request that a button is for was made.
    asked: Instant | None = None

    def apply(self, state: State, ctx: Context) -> Events:
        table, seat = state.table, self.guest
        if not (table.in_charge(ctx.actor) or ctx.moderator):
            raise Forbidden("Only the GM, the host or a member with Manage Channels can answer that. Ask one of them.")
        table.require_phase("lobby", "playing")
        request = table.requests.pop(seat, None)
        if self.asked not in (None, request and request.at) or not (request or self.let_in):
            raise Stale("That request has been answered or taken back. /next shows any that are waiting.")
        if table.is_gm(seat) or seat in ctx.rules.players(state):
            raise Duplicate("They are in this game already. /board shows who plays.")
        answer = RequestAnswered(to=only(seat), title=table.title, let_in=self.let_in)
        given = AnswerGiven(to=only(ctx.seat), seat=seat, let_in=self.let_in)
        if self.let_in:
            table.standing[seat] = "invited"
        elif seat in table.standing:
            table.standing[seat] = "barred"
        if request and self.let_in:
            if request.mover == seat:
                require_free_seat(table, ctx.rules.players(state))
            # At the time of asking, since a ready-made character may depend on it.
            theirs = replace(ctx, actor=request.mover, now=request.at, room=MAIN_ROOM, confirmed=True, moderator=False)
            command = Command.unpack(request.command)
            try:
                _rehearse(command, state, theirs)
            except Refused as obstacle:
                answer.obstacle = str(obstacle)
            else:
                given.made_for = request.mover
                yield from command.apply(state, theirs if request.mover == seat else replace(theirs, now=ctx.now))
                forget(table, seat)
                see(table, request.mover, ctx.now)
                answer.name = ctx.rules.players(state).get(seat, "")
        # A substitute has a briefing instead.
        if given.made_for in (None, seat):
            yield answer
        yield given


def require_free_seat(table: Table, players: Collection[Seat]) -> None:
    if 0 < table.seats <= seats_taken(table, players):
        raise OverLimit(f"The table is full, at {table.seats}. Whoever runs it can add seats in /game settings.")


def _rehearse(command: Command, state: State, ctx: Context) -> tuple[State, list[Event]]:
    trial = state.model_copy(deep=True)
    return trial, list(command.apply(trial, replace(ctx, dice=Dice(b"", 0))))


def _sheet(events: list[Event]) -> list[str]:
    """A line for each part of a new character that the table would be told of."""
    found = []
    for event in events:
        stored = event.model_dump(mode="json", exclude={"to"})
        names = [text for text, mark, _ in texts(stored, type(event)) if mark == Mark("own name")]
        # Numbers alone may come from a rehearsal's dice, which are not the real ones.
        worded = {field: value for field, value in stored.items() if value and texts(value, Any) and value not in names}
        if names and event.to.public:
            found += [f"{field.replace('_', ' ').capitalize()}: {_spelt(value)}" for field, value in worded.items()]
    return found


def _spelt(value: Any, between: str = ", ") -> str:
    parts = list(value.items()) if isinstance(value, dict) else value
    return between.join(_spelt(part, " ") for part in parts) if isinstance(parts, list | tuple) else str(value)
