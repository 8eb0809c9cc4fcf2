"""Safety, and the ways to lose (rules 40 and 41)."""

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Untimely
from dreadpost_rules.table.ending import finish
from dreadpost_rules.zombie.consequences import lift
from dreadpost_rules.zombie.dice import counts_as
from dreadpost_rules.zombie.events import Ended, MercyGranted, MercyOffered, Safe
from dreadpost_rules.zombie.state import Ending, Survivor, Zombie
from dreadpost_rules.zombie.threats import unfinished


def toll_for(players: int) -> int:
    """The dead can always come back, so with no GM to call an end, a game could otherwise hardly be lost."""
    return 2 if players <= 3 else max(3, (players + 1) // 3)


def is_stuck(state: Zombie) -> bool:
    """Judged from public facts only: an infection that might yet break the deadlock must not show."""
    nothing_wounds = not state.stacks["physical"].threats and not state.turned
    return nothing_wounds and not state.arrivals and all(_helpless(s, state) for s in state.living.values())


def _helpless(survivor: Survivor, state: Zombie) -> bool:
    """They cannot roll, or every die of theirs counts 0, and only beating a threat would end that."""
    worn_out = survivor.sleepless and not survivor.unspent and state.stacks["psychological"].threats
    return bool(worn_out or (_starved(survivor) and state.stacks["material"].threats))


def _starved(survivor: Survivor) -> bool:
    return not counts_as(6, survivor.penalty)


def ending_at_dusk(state: Zombie) -> Ending | None:
    gm = state.table.has_gm
    if not state.living and not state.arrivals:
        return "dead"
    if not gm and (state.safe or not unfinished(state)):
        return "safe"
    if not gm and 0 < state.toll <= state.deaths:
        return "broken"
    if is_stuck(state) and not state.safe and (state.mercy_offered or not gm):
        return "stuck"
    return None


def call_on_gm(state: Zombie, *, was_safe: bool) -> Events:
    if state.safe and not was_safe:
        yield Safe(to=EVERYONE, gm=state.table.host)
    state.mercy_offered = is_stuck(state) and not state.safe
    if state.mercy_offered:
        yield MercyOffered(to=EVERYONE, gm=state.table.host)


def end(ending: Ending, state: Zombie) -> Events:
    state.ending, state.mission, state.attacks, state.rolls = ending, None, [], []
    state.next_mission = None
    finish(state)
    script = state.open_script()
    yield Ended(
        to=EVERYONE,
        ending=ending,
        days=state.day,
        line={"safe": script.safe_ending, "abandoned": ""}.get(ending, script.lost_ending),
        living=[survivor.name for survivor in state.living.values() if not survivor.leaving],
        players=tuple(seat for seat, survivor in state.survivors.items() if not survivor.leaving),
    )


class GrantMercy(Command, kind="zombie.GrantMercy"):
    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        state.table.require_phase("playing")
        if not state.mercy_offered:
            raise Untimely("Mercy is for a party that can do nothing more. To restore one trait, use /game amend.")
        for survivor in state.living.values():
            survivor.refresh()
        state.mercy_offered = False
        yield MercyGranted(to=EVERYONE)
        if any(map(_starved, state.living.values())):
            yield from lift("material", state)
