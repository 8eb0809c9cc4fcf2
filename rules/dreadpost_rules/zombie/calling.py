"""The day's one call for help, when a wound or a death can still be stopped."""

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Events
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.events import HelpCalled
from dreadpost_rules.zombie.forecast import forecast
from dreadpost_rules.zombie.state import Zombie

WOUNDING = ("physical", "turned-", "scavenge", "explore-physical")


def call_for_help(state: Zombie, *, all_moved: bool) -> Events:
    """A threat that nobody is on needs no call while anyone has yet to move: dawn and the reminder tell them."""
    if state.help_called or state.table.paused:
        return
    active, danger = state.active, None
    for roll in state.rolls:
        if roll.leads and not roll.void and roll.seat in active and roll.target.startswith(WOUNDING):
            target = targets.keyed(roll.target, roll.seat, state)
            if target and not targets.is_beaten(target, state):
                danger = target, roll.name, active[roll.seat].wounded
    if all_moved and not danger:
        for prospect in forecast(state):
            if prospect.verdict == "neglected" and prospect.cost == "physical":
                name = active[prospect.victims[0]].name if len(prospect.victims) == 1 else ""
                danger = prospect.target, name, any(active[seat].wounded for seat in prospect.victims)
    if not danger:
        return
    acted, (target, name, dies) = state.acted, danger
    able = [seat for seat, one in active.items() if one.unspent and not one.leaving]
    if seats := tuple(seat for seat in able if seat not in acted and seat not in state.table.away):
        state.help_called = True
        short = (target.needs or 0) - targets.running_total(target, state)
        yield HelpCalled(
            to=EVERYONE,
            name=name,
            dies=dies,
            target=target.name,
            key=target.key,
            short=short,
            day=state.day,
            seats=seats,
        )
