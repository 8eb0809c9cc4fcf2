"""From the lobby to the first move."""

from pydantic import Field

from dreadpost_rules.audience import EVERYONE, only
from dreadpost_rules.game import Command, Context, Events, State
from dreadpost_rules.model import Duplicate, Forbidden, Illegal, OverLimit, Unconfirmed, Untimely
from dreadpost_rules.names import one_of, tidy, within
from dreadpost_rules.table.admission import RequestWithdrawn, forget, seats_taken
from dreadpost_rules.table.attendance import end_absence
from dreadpost_rules.table.events import Left, SettingsChanged, Started
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.players import require_player
from dreadpost_rules.table.rooms import vacate
from dreadpost_rules.table.state import Joining

TITLE_LIMIT = 80
CONTENT_LIMITS_LIMIT = 500
CHAT = {True: "on (players' posts are kept as the story, and can make moves)", False: "off (posts are not kept)"}
JOINING = {
    None: "open until the start, and then by request",
    "open": "open (anybody can join)",
    "ask": "ask (a newcomer has to be let in)",
    "closed": "closed (no new players)",
}
LAST_WORD = {
    True: "on (a round that is ready early waits for the GM)",
    False: "off (a round ends once everyone is ready)",
}


def set_up_table(state: State, ctx: Context, *, title: str, pace: Pace, has_gm: bool) -> None:
    """The first thing that a game's opening command does."""
    table = state.table
    table.title, table.pace, table.has_gm = tidy(title, "title", TITLE_LIMIT), pace, has_gm
    table.insiders, table.chat, table.last_word = table.gms, True, has_gm
    table.house_rules = {name: next(iter(rule.choices)) for name, rule in ctx.rules.house_rules.items()}


class Configure(Decision, kind="table.Configure"):
    for_host = True
    title: str | None = None
    pace: Pace | None = None
    content_limits: str | None = None
    chat: bool | None = None
    last_word: bool | None = None
    joining: Joining | None = None
    # 0 lifts the cap.
    seats: int | None = None
    house_rules: dict[str, str] = Field(default_factory=dict)

    def question(self, state: State, ctx: Context) -> str:
        state.table.require_phase("lobby", "playing")
        changes = self._changes(state, ctx)
        if not changes:
            raise Duplicate("That is how the game is set already, so nothing has changed.")
        if state.table.phase != "lobby" and changes.keys() & ctx.rules.house_rules:
            raise Untimely("House rules are fixed once the game starts. The other settings can change.")
        return "Change " + "; ".join(f"{name} to {value or 'none'}" for name, value in changes.items()) + "?"

    def carry(self, state: State, ctx: Context) -> Events:
        table, changes = state.table, self._changes(state, ctx)
        table.title = changes.get("title", table.title)
        table.content_limits = changes.get("content limits", table.content_limits)
        table.chat = table.chat if self.chat is None else self.chat
        table.last_word = table.last_word if self.last_word is None else self.last_word
        table.joining = self.joining or table.joining
        table.seats = table.seats if self.seats is None else self.seats
        table.house_rules |= {name: value for name, value in changes.items() if name in table.house_rules}
        if self.pace and "pace" in changes:
            table.pace, table.deadlines = self.pace if table.phase == "lobby" else self.pace.begun(ctx.now), {}
        yield SettingsChanged(to=EVERYONE, changes=changes)

    def _changes(self, state: State, ctx: Context) -> dict[str, str]:
        table, wanted = state.table, {}
        if self.title is not None:
            wanted["title"] = tidy(self.title, "title", TITLE_LIMIT)
        if self.pace is not None:
            wanted["pace"] = str(self.pace)
        if self.content_limits is not None:
            wanted["content limits"] = within(self.content_limits, "list of content limits", CONTENT_LIMITS_LIMIT)
        if self.chat is not None:
            wanted["chat"] = CHAT[self.chat]
        if self.last_word is not None:
            table.require_gm(ctx.actor)
            wanted["the GM's last word"] = LAST_WORD[self.last_word]
        if self.joining is not None:
            wanted["joining"] = JOINING[self.joining]
        if self.seats is not None:
            fewest, most = max(1, seats_taken(table, ctx.rules.players(state))), ctx.rules.most_players
            if self.seats and not fewest <= self.seats <= most:
                raise OverLimit(f"This table can have {fewest} to {most} seats. 0 is as many as the game takes.")
            wanted["seats"] = str(self.seats or "no cap")
        for typed, value in self.house_rules.items():
            name = one_of(typed, ctx.rules.house_rules, "house rule")
            wanted[name] = one_of(value, ctx.rules.house_rules[name].choices, "choice")
        present = {"title": table.title, "pace": str(table.pace), "content limits": table.content_limits}
        present |= {"chat": CHAT[table.chat], "the GM's last word": LAST_WORD[table.last_word]}
        present |= {"joining": JOINING[table.joining], "seats": str(table.seats or "no cap")}
        return {name: value for name, value in wanted.items() if value != (present | table.house_rules)[name]}


class Start(Command, kind="table.Start"):
    def apply(self, state: State, ctx: Context) -> Events:
        state.table.require_phase("lobby")
        if not state.table.in_charge(ctx.actor):
            raise Forbidden("Only the host can start the game. Tell them when you are ready.")
        state.table.phase, state.table.joining = "playing", state.table.joining or "ask"
        state.table.pace = state.table.pace.begun(ctx.now)
        yield Started(to=EVERYONE)
        yield from ctx.rules.start(state, ctx)


class Leave(Command, kind="table.Leave"):
    attends = False

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        table.require_phase("lobby", "playing")
        if table.is_gm(ctx.actor):
            raise Illegal("A GM cannot just leave. Pass the seat on with /gm handover, or stop with /game end.")
        if table.requests.pop(ctx.seat, None):
            yield RequestWithdrawn(to=only(ctx.seat))
            return
        name, when = require_player(state, ctx), ctx.rules.leaves_when(state, ctx.seat)
        if table.phase == "playing" and not ctx.confirmed:
            ending = f" {when}? Until then they can still be hurt, or die." if when else "?"
            raise Unconfirmed(f"Take {name} out of the story{ending} For a break, use /away instead.")
        table.missed.pop(ctx.seat, None)
        table.leaving.pop(ctx.seat, None)
        end_absence(table, ctx.seat)
        table.motions = [motion for motion in table.motions if motion.mover != ctx.seat]
        yield Left(to=EVERYONE, name=name, when=when)
        yield from vacate(state, ctx.seat, ctx)
        forget(table, ctx.seat)
        table.vacant = [seat for seat in table.vacant if seat != ctx.seat]
        yield from ctx.rules.leave(state, ctx.seat, ctx)
