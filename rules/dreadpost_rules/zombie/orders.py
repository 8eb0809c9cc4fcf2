"""Standing orders, so that time zones do not decide a day."""

from dreadpost_rules.audience import only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import MAIN_ROOM, Illegal, Malformed, NotFound, Refused, Seat, Untimely
from dreadpost_rules.names import within
from dreadpost_rules.table.presence import see
from dreadpost_rules.zombie import danger, targets
from dreadpost_rules.zombie.day import aimed, throw, told_in
from dreadpost_rules.zombie.secrets import OrderLapsed, OrderLeft
from dreadpost_rules.zombie.state import Order, Zombie
from dreadpost_rules.zombie.tagging import Tag, other_wound
from dreadpost_rules.zombie.targets import Target

ORDER_LIMIT = 1000


class LeaveOrder(Tag, kind="zombie.LeaveOrder"):
    """If the threat still stands at dusk and I have done nothing else, make this roll."""

    text: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor = state.acting(ctx)
        if ctx.seat in state.table.benched:
            raise Untimely(f"{survivor.name} is benched, and dusk passes them by. Press I'm back, and then leave it.")
        tagged = self.hand(survivor, state, ctx.seat)
        target = aimed(tagged, survivor, state, ctx.seat)
        if not target.threat_id or target.aim in ("explore", "scavenge"):
            raise Illegal("A standing order is for a threat or a mission. Runs and fights are rolled there and then.")
        if not (text := within(self.text, "order's narration", ORDER_LIMIT)):
            raise Malformed(f"Say what {survivor.name} will try. It is posted if the roll is made.")
        tagged.warned = target.cost == "physical" and target.aim != "mission" and bool(other_wound(ctx.seat, state))
        survivor.order = Order(tagged=tagged, threat=target.threat_id, text=text, room=ctx.room or MAIN_ROOM)
        survivor.tagged, survivor.resting, survivor.ready = None, False, ctx.seat not in state.table.away
        yield OrderLeft(to=only(ctx.seat), target=target.name, lethal=tagged.warned)


class WithdrawOrder(Command, kind="zombie.WithdrawOrder"):
    attends = False

    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor = state.acting(ctx)
        if survivor.order is None:
            raise NotFound("You have no standing order. /order leaves one.")
        survivor.order, survivor.ready = None, False
        yield OrderLeft(to=only(ctx.seat), target=None)


def _require_told(seat: Seat, order: Order, target: Target, state: Zombie) -> None:
    """A mission or a fight that came after the order can have made it deadly."""
    told = order.tagged.warned or state.survivors[seat].wounded or seat in state.warned
    leads = target.cost == "physical" and targets.needs_leader(target, state)
    if leads and not told and any(risk.key != target.key for risk in danger.wounds(state).get(seat, ())):
        raise Illegal(f"Leading against {target.name} could have been your second wound tonight, and your death.")


def carry_out(state: Zombie, ctx: Context) -> Events:
    for seat, survivor in state.active.items():
        if not (order := survivor.order):
            continue
        survivor.order = None
        try:
            target = aimed(order.tagged, survivor, state, seat)
            _require_told(seat, order, target, state)
        except Refused as obstacle:
            standing = (t for t in targets.open_to(seat, state) if t.threat_id == order.threat)
            # Not being needed is the ordinary end of an order, and no reason for a message.
            if any(not targets.is_beaten(target, state) for target in standing):
                yield OrderLapsed(to=only(seat), reason=str(obstacle), text=order.text)
            continue
        if target.threat_id == order.threat:
            state.table.missed.pop(seat, None)
            state.table.last_move = ctx.now
            see(state.table, seat, ctx.now)
            rolled = throw(seat, order.tagged, target, order.text, state, ctx, by_order=True)
            disbanded = order.room not in ctx.rules.rooms(state)
            yield from told_in(order.room, rolled.model_copy(update={"text": ""}) if disbanded else rolled)
