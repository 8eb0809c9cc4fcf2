"""The zombie game's moves."""

from dreadpost_rules import phrases
from dreadpost_rules.game import Command
from dreadpost_rules.moves import Filled, Move, Moves
from dreadpost_rules.table.attendance import ComeBack
from dreadpost_rules.table.ending import End, WriteEpilogue
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.zombie import attacks, day, dusk, ending, infection, offers, orders, posted, rewards, survivors
from dreadpost_rules.zombie.missions import CallOff
from dreadpost_rules.zombie.rewards import GiveTool
from dreadpost_rules.zombie.state import Zombie


def _act(typed: Filled) -> Command:
    return day.Act(what=typed["what"], against=typed["against"], text=typed["text"], helping=bool(typed["helping"]))


def _attack(typed: Filled) -> Command:
    # An empty hand is a bare one, and no hand is whatever is tagged.
    return attacks.MakeAttack(target=typed["target"], what=typed.get("what"), text=typed["text"])


MOVES = Moves[Zombie]()

# A survivor's day
DEFEND = Move(MOVES, "defend", _act, offers.defend)
RENARRATE = Move(MOVES, "renarrate", day.Renarrate, offers.renarrate, words=("again", "retell"))
ACT = Move(MOVES, "act", _act, offers.act)
REST = Move(MOVES, "rest", day.Rest, offers.rest, words=("rest", "rests", "resting", "sleep"), read=posted.stand_down)
GET_UP = Move(MOVES, "get up", lambda _: day.Rest(resting=False), offers.get_up, words=("get up", "stop resting"))
BOOST = Move(MOVES, "boost", rewards.Boost, offers.boost, words=("+4", "boost", "add +4"))
LEAD = Move(
    MOVES, "lead", day.TakeLead, offers.lead, words=("lead", "take the lead", "take over", "take over the lead")
)
READY = Move(MOVES, "ready", lambda _: day.Ready(ready=True), offers.ready, words=phrases.READY, read=posted.stand_down)
UNREADY = Move(MOVES, "unready", lambda _: day.Ready(ready=False), offers.unready, words=("not ready", "unready"))
ORDER = Move(MOVES, "order", orders.LeaveOrder, offers.order, words=("order",), secret="/order")
WITHDRAW = Move(MOVES, "withdraw", orders.WithdrawOrder, offers.withdraw)
HEAL = Move(MOVES, "heal", rewards.Heal, offers.heal, words=("heal",), read=posted.heal)
ATTACK = Move(MOVES, "attack", _attack, offers.attack)
DISCLOSE = Move(MOVES, "disclose", infection.Disclose, offers.disclose, words=("disclose",), secret="/disclose")
GIVE = Move(MOVES, "give", GiveTool, words=phrases.GIVE, read=posted.give)

# At the table
COME_BACK = Move(MOVES, "come back", ComeBack, offers.come_back, anytime=True)
JOIN = Move(MOVES, "join", survivors.JoinReadyMade, offers.join, anytime=True, words=("join", "quick join"))
MAKE_SURVIVOR = Move(MOVES, "joined", survivors.Join)
START = Move(MOVES, "start", Start, offers.start, anytime=True)
MERCY = Move(MOVES, "mercy", ending.GrantMercy, offers.mercy, anytime=True)
END_DAY = Move(MOVES, "end day", dusk.EndDay, offers.end_day, anytime=True, words=("dusk", "end day", "end the day"))
CALL_OFF = Move(MOVES, "call off", CallOff)
EPILOGUE = Move(MOVES, "epilogue", WriteEpilogue, offers.epilogue, anytime=True)
END = Move(MOVES, "end", End, offers.end, anytime=True)

# With no action to spend
STALK = Move(MOVES, "stalk", infection.Stalk, offers.stalk, words=("stalk",), read=posted.stalk)
NAME_TOOL = Move(MOVES, "name tool", rewards.NameTool, offers.name_tool, anytime=True)
