"""The moves of a table for any system."""

from typing import get_args

from dreadpost_rules import phrases
from dreadpost_rules.any import posted
from dreadpost_rules.any.changes import AnswerOffer
from dreadpost_rules.any.choosing_dice import ChooseDice
from dreadpost_rules.any.clocks import SetClock
from dreadpost_rules.any.npcs import DismissNpcs, MakeNpcs
from dreadpost_rules.any.order import ChangeOrder, EndFight, SetTurns
from dreadpost_rules.any.rolls import CallFor, CloseCall, Roll
from dreadpost_rules.any.sheets import Give, Join, SetEntries, SetTemplate
from dreadpost_rules.any.state import MOST_CALLS, AnyGame, Turns
from dreadpost_rules.any.turns import Pass
from dreadpost_rules.game import Command
from dreadpost_rules.model import Seat
from dreadpost_rules.moves import Filled, Move, Moves
from dreadpost_rules.names import one_of


def _prepares(state: AnyGame, seat: Seat) -> bool:
    return state.table.phase in ("lobby", "playing") and state.table.in_charge(seat)


def _runs(state: AnyGame, seat: Seat) -> bool:
    return state.table.phase == "playing" and state.table.in_charge(seat)


def _turns(typed: Filled) -> Command:
    how = one_of(typed["how"] or "free", get_args(Turns), "way of taking turns")
    together = typed.flag("together") if typed["together"] else None
    return SetTurns(turns=how, order=typed["order"], initiative=typed["initiative"], together=together)


MOVES = Moves[AnyGame]()

# A player's
JOIN = Move(MOVES, "joined", Join)
ROLL = Move(MOVES, "roll", Roll, lambda state, seat: True)
THROW = Move(MOVES, "throw", lambda typed: Roll(tagged=True, text=typed["text"]))
ANSWER = Move(MOVES, "answer", Roll)
SET = Move(MOVES, "set", SetEntries)
GIVE = Move(MOVES, "give", Give, words=phrases.GIVE, read=posted.give)
PASS = Move(MOVES, "pass", Pass, words=("end", "pass", "skip", *phrases.READY, "end of turn", "end of my turn"))
REFILL = Move(MOVES, "refill", SetEntries, words=("refill", "full rest", "long rest"), read=posted.refill)
ACCEPT = Move(MOVES, "accept", AnswerOffer, words=("accept",))
DECLINE = Move(MOVES, "decline", lambda typed: AnswerOffer(accept=False), words=("decline",))

# For whoever runs the table
CALL = Move(
    MOVES, "call", CallFor, lambda state, seat: _runs(state, seat) and len(state.calls) < MOST_CALLS, anytime=True
)
CLOSE_CALL = Move(MOVES, "close call", CloseCall)
_ORDERS = ("initiative", "roll initiative", "roll for initiative", "order", "turn order")
TURNS = Move(MOVES, "turns", _turns, _runs, anytime=True, words=_ORDERS, read=posted.set_order)
ORDER = Move(MOVES, "order", ChangeOrder, _runs, anytime=True, words=("add", "remove"), read=posted.change_order)
_ENDINGS = ("end fight", "end the fight", "end combat", "fight over")
END_FIGHT = Move(
    MOVES, "end fight", EndFight, lambda state, seat: _runs(state, seat) and state.order, anytime=True, words=_ENDINGS
)
NPC = Move(MOVES, "npc", MakeNpcs, _prepares, anytime=True)
DISMISS = Move(MOVES, "dismiss", DismissNpcs, words=("dismiss",), takes="name")
CLOCK = Move(MOVES, "clock", SetClock, _runs, anytime=True)
DICE = Move(MOVES, "table dice", ChooseDice, _prepares, anytime=True)
TEMPLATE = Move(MOVES, "template", SetTemplate, _prepares, anytime=True)
