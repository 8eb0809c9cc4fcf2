"""A table's own scenario, in and out of a game."""

from pydantic import Field

from dreadpost_rules.audience import EVERYONE, GM, only
from dreadpost_rules.dice.keyed import LOBBY
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import Forbidden, Seat, Unconfirmed, Untimely
from dreadpost_rules.names import counted, fold, listed, true_keys
from dreadpost_rules.personal import Prose
from dreadpost_rules.zombie.consequences import lift
from dreadpost_rules.zombie.events import Opened, ThreatWithdrawn
from dreadpost_rules.zombie.levels import two_fresh_survivors
from dreadpost_rules.zombie.scenario import STACK_SIZE, Card, Scenario, deal
from dreadpost_rules.zombie.state import STACKS, Script, Stack, StackName, Threat, Zombie
from dreadpost_rules.zombie.threats import show_tops, shown

PREVIEWED = 10


class Imported(Event, kind="zombie.Imported", gist="the import of a scenario"):
    sizes: dict[StackName, int]


class ImportScenario(Command, kind="zombie.ImportScenario"):
    """Replaces all four stacks."""

    scenario: Scenario
    # The reader's, for the preview.
    remarks: list[Prose] = Field(default_factory=list)

    def apply(self, state: Zombie, ctx: Context) -> Events:
        require_author(state, ctx.actor)
        table, before, opening = state.table, state.open_script(), self.scenario.opening
        deal(self.scenario, state, ctx, f"{LOBBY}import" if table.phase == "lobby" else f"day{state.day}/import")
        state.lifted = None
        if table.has_gm:
            _mark_own(before, state)
        news = [event for name in STACKS for event in _carry_over(name, before.stacks[name], state)]
        if not ctx.confirmed:
            present = counted(sum(len(stack.threats) for stack in before.stacks.values()), "threat")
            question = f"Replace all four stacks ({present} now), the opening and the endings with this?"
            raise Unconfirmed("\n".join([question, *outline(self.scenario, PREVIEWED), *self.remarks]))
        # To the GM as such, or an undo would pass over it and take back the move before.
        to = GM if table.has_gm else only(ctx.seat)
        yield Imported(to=to, sizes={name: len(stack.threats) for name, stack in state.stacks.items()})
        if table.phase == "playing":
            yield from news
            yield from show_tops(state)
        elif opening != before.opening or self.scenario.title not in ("", table.title):
            table.title = self.scenario.title or table.title
            yield Opened(to=EVERYONE, title=table.title, opening=opening)


def _mark_own(before: Script, state: Zombie) -> None:
    """What a GM brings is their own writing, unless it was in the scenario that they downloaded."""
    theirs = {threat.name for threat in before.threats if not threat.own}
    for threat in state.open_script().threats:
        threat.own = threat.name not in theirs
    state.narrates = state.narrates and not all(threat.own for threat in state.open_script().threats)


def require_author(state: Zombie, seat: Seat | None) -> None:
    table = state.table
    table.require_phase("lobby", "playing")
    if table.has_gm:
        table.require_gm(seat)
    elif seat != table.host or table.phase != "lobby":
        raise Forbidden("With no GM, only the host can bring a scenario, and only before the start.")


def present_scenario(state: Zombie, seat: Seat | None) -> Scenario:
    """The stacks as they stand. A host who plays may not see them, and gets none."""
    require_author(state, seat)
    if not state.table.has_gm:
        return Scenario()
    script, cards = state.open_script(), []
    for name, stack in script.stacks.items():
        cards += [Card(stack=name, threat=threat) for threat in stack.threats]
        cards += [Card(stack=name, place="reserve", threat=threat) for threat in stack.reserve]
    return Scenario(
        title=state.table.title,
        opening=script.opening,
        safe_ending=script.safe_ending,
        lost_ending=script.lost_ending,
        cards=cards,
    )


def outline(scenario: Scenario, most: int | None = None) -> list[str]:
    """What a scenario holds, in plain text, less its prose. It names up to `most` threats of each pile."""
    told = {
        "an opening": scenario.opening,
        "a safe ending": scenario.safe_ending,
        "a lost ending": scenario.lost_ending,
    }
    parts = listed(part for part, text in told.items() if text) or "no opening or endings"
    lines = [f"{scenario.title or 'Untitled'}: {counted(len(scenario.cards), 'threat')}, with {parts}."]
    for name in STACKS:
        fixed, drawn, reserve = scenario.piles(name)
        draws = min(len(drawn), max(0, STACK_SIZE - len(fixed)))
        if not draws and not fixed:
            lines.append(f"{name.title()}: empty, so out of play.")
        for threats, how in ((drawn, f"{draws} drawn from"), (fixed, "in order"), (reserve, "in reserve")):
            named = [labelled(threat) for threat in threats[:most]]
            if unnamed := len(threats) - len(named):
                named.append(f"and {unnamed} more")
            if named:
                lines.append(f"{name.title()}, {how}: {'; '.join(named)}")
    if levels := sorted({card.threat.level for card in scenario.cards if card.threat.level}):
        ends = dict.fromkeys((levels[0], levels[-1]))
        odds = listed(f"level {level} {_how_often(two_fresh_survivors(level + 1))}" for level in ends)
        lines.append(f"Two fresh survivors beat {odds}.")
    return lines


def labelled(threat: Threat) -> str:
    notes = [f"level {threat.level}" if threat.level else "scaled"]
    notes += true_keys({"milestone": threat.milestone, "no zombie": not threat.zombie})
    return f"{threat.name} ({', '.join(notes)})"


def _how_often(chance: float) -> str:
    return "never" if not chance else "almost never" if chance < 0.01 else f"{int(chance * 100)}% of the time"


def _carry_over(name: StackName, old: Stack, state: Zombie) -> Events:
    """A file that was downloaded, edited and brought back must not disturb what it left alone."""
    if state.table.phase == "lobby":
        return
    new = state.stacks[name]
    new.finished, new.highest_shown = old.finished and not new.threats, old.highest_shown
    unmatched = list(old.threats)
    for threat in new.threats:
        if twin := next((other for other in unmatched if fold(other.name) == fold(threat.name)), None):
            unmatched.remove(twin)
            threat.id, threat.weight = twin.id, twin.weight
    if not old.threats:
        return
    was = old.threats[0]
    if new.threats and (top := new.threats[0]).id == was.id:
        new.shown, top.level = top.id, top.level or was.level
        new.highest_shown = max(top.level or 0, 0 if old.highest_shown == was.level else old.highest_shown)
        if shown(top, name, state) != shown(was, name, state):
            yield shown(top, name, state, changed=True)
    elif state.rolls_on(name):
        raise Untimely(f"Someone has rolled against {was.name} today. Keep it on top of its stack, or wait until dusk.")
    else:
        yield ThreatWithdrawn(to=EVERYONE, name=was.name)
        yield from lift(name, state)
