"""The end of a game, and the epilogues after it."""

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Event, Events, State
from dreadpost_rules.model import DAY, MINUTE, Malformed, Untimely
from dreadpost_rules.names import within
from dreadpost_rules.personal import CharacterName, Prose
from dreadpost_rules.table.events import Closed, EpilogueWritten
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.table.players import called, speaker

# How long a game that is ended by hand takes ordinary posts as epilogues.
EPILOGUE_TIME = 7 * DAY
# How long after an epilogue its writer's next posts go on with it.
EPILOGUE_SITTING = 30 * MINUTE


class EpilogueTaken(Event, kind="table.EpilogueTaken"):
    """Tells the writer of an ordinary post what has been made of it."""

    name: CharacterName


def finish(state: State) -> None:
    """For a game that has reached its end. It stays open to undo until its time runs out or somebody closes it."""
    table = state.table
    if table.phase == "playing":
        table.epilogues = {}
    table.phase, table.motions, table.paused, table.away, table.dormant = "over", [], None, {}, False
    table.lost_rooms, table.leaving, table.requests, table.x_card = [], {}, {}, 0


def close(state: State) -> Events:
    table = state.table
    played = table.phase != "lobby"
    finish(state)
    table.phase = "closed"
    yield Closed(to=EVERYONE, title=table.title, played=played)


class End(Decision, kind="table.End"):
    confirms = True
    for_moderators = True
    irreversible = True

    def authorised(self, state: State, ctx: Context) -> bool:
        # The clock closes a finished game whose channel is wanted for a new one.
        finished = state.table.phase == "over" and ctx.actor in (None, state.table.host)
        return finished or super().authorised(state, ctx)

    def question(self, state: State, ctx: Context) -> str:
        state.table.require_phase("lobby", "playing", "over")
        secrets = "" if state.table.phase == "lobby" else " Closing it opens its secrets to everyone, in the book."
        return f"End {state.table.title} for good? This cannot be undone.{secrets}"

    def carry(self, state: State, ctx: Context) -> Events:
        if state.table.phase != "lobby":
            state.table.epilogues_until = ctx.now + EPILOGUE_TIME
        if state.table.phase == "playing":
            yield from ctx.rules.stop(state, ctx)
        yield from close(state)


class WriteEpilogue(Command, kind="table.WriteEpilogue"):
    attends = False
    text: Prose

    def apply(self, state: State, ctx: Context) -> Events:
        if state.table.phase not in ("over", "closed"):
            raise Untimely("Epilogues come after the end, and this game has not ended. /board shows how it stands.")
        name, text = speaker(state, ctx), within(self.text, "epilogue")
        if not text:
            raise Malformed("The epilogue is empty. Write what becomes of your character.")
        state.table.epilogues.setdefault(ctx.seat, ctx.now)
        yield EpilogueWritten(to=EVERYONE, author=ctx.seat, text=text, name=name)


def awaits_epilogue(state: State, ctx: Context) -> bool:
    """Whether this player's or GM's ordinary post would be their epilogue. Later talk in the channel is not."""
    table = state.table
    is_open = table.phase == "over" or (table.phase == "closed" and ctx.now < table.epilogues_until)
    begun = table.epilogues.get(ctx.seat, ctx.now)
    return is_open and called(state, ctx.seat, ctx) is not None and ctx.now < begun + EPILOGUE_SITTING
