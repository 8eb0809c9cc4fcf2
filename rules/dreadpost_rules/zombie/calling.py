"""The day's one call for help, when a wound or a death can still be stopped."""

from collections.abc import Iterator
from typing import NamedTuple

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Events
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.events import HelpCalled
from dreadpost_rules.zombie.forecast import forecast
from dreadpost_rules.zombie.state import Zombie

WOUNDING = ("physical", "turned-", "scavenge", "explore-physical")


class _Danger(NamedTuple):
    target: targets.Target
    # Empty if it threatens several.
    name: str
    dies: bool


def call_for_help(state: Zombie, *, all_moved: bool) -> Events:
    """Calls on those who can still act, at most once a day: when a life is at stake, or it is getting late."""
    if state.help_called or state.table.paused:
        return
    deadline = state.table.deadlines.get(f"day{state.day}")
    late = all_moved or bool(deadline and deadline.reminded)
    # A threat that nobody is on needs no call while anyone has yet to move: dawn and the reminder tell them.
    dangers = [*_failing(state)] or ([*_neglected(state)] if all_moved else [])
    if not (dangers := [danger for danger in dangers if danger.dies or late]):
        return
    active, acted, (target, name, dies) = state.active, state.acted, max(dangers, key=lambda danger: danger.dies)
    # The reminder has told those who have yet to move of a mere wound.
    able = [s for s, one in active.items() if one.unspent and not one.leaving and (dies or one.resting or one.ready)]
    if seats := tuple(seat for seat in able if seat not in acted and seat not in state.table.away):
        state.help_called = True
        yield HelpCalled(
            to=EVERYONE,
            name=name,
            dies=dies,
            target=target.name,
            key=target.key,
            short=targets.short_by(target, state),
            day=state.day,
            seats=seats,
        )


def _failing(state: Zombie) -> Iterator[_Danger]:
    """Each leader who is short of a target that wounds."""
    active = state.active
    for roll in state.rolls:
        if roll.leads and not roll.void and roll.seat in active and roll.target.startswith(WOUNDING):
            target = targets.keyed(roll.target, roll.seat, state)
            if target and not targets.is_beaten(target, state):
                yield _Danger(target, roll.name, active[roll.seat].wounded)


def _neglected(state: Zombie) -> Iterator[_Danger]:
    """Each threat that wounds and that nobody is on."""
    for prospect in forecast(state, brief=True):
        if prospect.verdict == "neglected" and prospect.cost == "physical":
            victims = [state.survivors[seat] for seat in prospect.victims]
            name = victims[0].name if len(victims) == 1 else ""
            yield _Danger(prospect.target, name, any(victim.wounded for victim in victims))
