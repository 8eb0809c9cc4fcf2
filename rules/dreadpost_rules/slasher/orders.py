"""Standing orders: rule 30."""

from dreadpost_rules.audience import only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, Malformed
from dreadpost_rules.names import within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.conditions import read_conditions, require_possible
from dreadpost_rules.slasher.events import OrdersGiven
from dreadpost_rules.slasher.roles import fighters_of, require_living
from dreadpost_rules.slasher.state import Answer, Character, Orders, SlasherState


class GiveOrders(Command, kind="slasher.GiveOrders"):
    """Says in advance what to do on losing an exchange. What is left out stays as it was."""

    answer: Answer | None = None
    conditions: str = ""
    press_on: bool | None = None
    # What the character says or does when it is carried out.
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        conditions = read_conditions(self.conditions)
        if "Dead" in conditions:
            raise Illegal("A standing order never kills. Name other Conditions.")
        for character in under_orders(state, ctx.seat) or [require_living(state, ctx)]:
            orders = state.orders.setdefault(character.id, Orders())
            if state.conflict and (fighter := state.conflict.fighter(character.id)):
                fighter.plan = None
            if character.chosen:
                require_possible(character, conditions)
            if self.answer or conditions:
                orders.answer, orders.conditions = self.answer or "blow", conditions if character.chosen else []
            if self.text.strip():
                set_line(orders, self.text)
                if state.held and state.held.seat == ctx.seat:
                    state.held.latest = False
            elif orders.answer == "ask":
                orders.blow_line = orders.give_line = ""
            if self.press_on is not None:
                orders.press_on = self.press_on
            yield OrdersGiven(
                to=only(ctx.seat),
                name=character.name,
                author=ctx.seat,
                answer=orders.answer,
                conditions=tuple(orders.conditions),
                press_on=orders.press_on,
                line=orders.blow_line or orders.give_line,
            )


def set_line(orders: Orders, typed: str) -> None:
    line = within(typed, "narration")
    if line and orders.answer == "ask":
        raise Malformed("A line is told when an order is carried out. Write one, and order a Blow or to give.")
    orders.blow_line, orders.give_line = (line, "") if orders.answer == "blow" else ("", line)


def under_orders(state: SlasherState, seat: int) -> list[Character]:
    """Whoever the player has in the present conflict, or else their own PC."""
    pc = state.pc(seat)
    return [state.character(fighter.id) for fighter in fighters_of(state, seat)] or ([pc] if pc and pc.alive else [])


def lapse_orders(state: SlasherState) -> None:
    """Orders for the slasher or an NPC last one conflict, since the next may have another player."""
    state.orders = {pc.id: state.orders[pc.id] for pc in state.pcs if pc.id in state.orders}
