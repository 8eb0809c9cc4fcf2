"""The slasher game's moves."""

from dreadpost_rules.game import Command
from dreadpost_rules.model import Ambiguous, Malformed
from dreadpost_rules.moves import Filled, Move, Moves
from dreadpost_rules.names import fold, one_of
from dreadpost_rules.phrases import GIVE as HAND_OVER
from dreadpost_rules.phrases import READY
from dreadpost_rules.slasher import conflicts, objects, offers, posted, scenes, stakes
from dreadpost_rules.slasher.afterwords import AddLine
from dreadpost_rules.slasher.attacks import Attack
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.characters import Join, NameDice
from dreadpost_rules.slasher.conditions import SwapConditions
from dreadpost_rules.slasher.frames import Frame, up_next
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.inheritance import Claim, undecided
from dreadpost_rules.slasher.labels import Label
from dreadpost_rules.slasher.locations import NEW, MovePawn
from dreadpost_rules.slasher.npcs import AddNpc, NameNpcDice
from dreadpost_rules.slasher.offscreen import OfferOmen, ProposeClue, obstacle
from dreadpost_rules.slasher.orders import GiveOrders, under_orders
from dreadpost_rules.slasher.pools import as_name
from dreadpost_rules.slasher.premises import SetPremise
from dreadpost_rules.slasher.prompts import THEMES
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.state import Answer, Kind, SlasherState
from dreadpost_rules.slasher.tags import Strike, Tag
from dreadpost_rules.slasher.teenagers import QuickJoin
from dreadpost_rules.table.lobby import Start

_ANSWERS: dict[str, Answer] = {"ask": "ask", "give": "give", "blow": "blow"}


def _place(typed: Filled) -> str:
    """A form has a menu of known places, and a box for a new one."""
    picked, new = typed["location"], typed["new"].strip()
    if picked and new and fold(picked) != fold(new) and not new.endswith(NEW):
        question = f"You picked {picked.removesuffix(NEW)}, and also wrote {new}. Which is it?"
        raise Ambiguous(question, new, {picked.removesuffix(NEW): "", new: new + NEW})
    return new.removesuffix(NEW) + NEW if new else picked


def _frame(typed: Filled) -> Command:
    theme = one_of(typed["theme"] or "attack", THEMES, "kind of scene")
    return Frame(location=_place(typed), cast=typed["cast"], text=typed["text"], theme=theme)


def _label(typed: Filled) -> Command:
    # A slash command gives a list. A form gives each label a box, in which a comma must not start another.
    first = f"{as_name(typed['what'])} {typed['dice']}" if typed["dice"] else typed["what"]
    if typed["second_dice"] and not typed["second"].strip():
        raise Malformed("You picked dice for a second label, but wrote none. Write it, or clear those dice.")
    second = f"{as_name(typed['second'])} {typed['second_dice']}" if typed["second"].strip() else ""
    return Label(entries=f"{first}, {second}")


def _possess(typed: Filled) -> Command:
    thing = as_name(typed["thing"]) if typed["thing"] else typed["what"]
    return Label(entries=thing, possession=True)


def _name_dice(typed: Filled) -> Command:
    dice, _, kind = typed["dice"].partition(" ")
    kinds: dict[str, Kind] = {"trait": "trait", "relationship": "relationship"}
    what = as_name(typed["what"]) if dice else typed["what"]
    star = "*" if typed.flag("spotlight") else ""
    return NameDice(entries=f"{what} {dice}{star}", as_a=kinds.get(kind or typed["kind"]))


def _find(typed: Filled) -> Command:
    return objects.NameObject(
        name=typed["name"],
        dice=typed["dice"],
        fixed=typed.flag("fixed") or typed["how"] == "fixed",
        take=typed.flag("take") or typed["how"] == "take",
        spotlight=typed.flag("spotlight"),
        text=typed["text"],
    )


def _orders(typed: Filled) -> Command:
    answer = _ANSWERS.get(fold(typed["if_beaten"]))
    press_on = typed.flag("press_on") if typed["press_on"] else None
    return GiveOrders(
        answer=answer, conditions="" if answer else typed["if_beaten"], press_on=press_on, text=typed["text"]
    )


def _attack(typed: Filled) -> Command:
    arena, lethal = posted.OPENERS[typed["how"] or "attack"]
    return Attack(
        against=typed["against"],
        arena=arena,
        lethal=lethal,
        stakes=typed["stakes"],
        counter=typed["counter"],
        what=typed["what"],
        implied="what" not in typed,
        naming=typed["labels"],
        if_beaten=_ANSWERS.get(typed["if_beaten"]),
        text=typed["text"],
    )


MOVES = Moves[SlasherState]()

# Before the start
JOIN = Move(MOVES, "join", Join, offers.join, anytime=True, words=("join",), read=posted.quick_join)
QUICK_JOIN = Move(MOVES, "quick", QuickJoin)
PREMISE = Move(MOVES, "premise", SetPremise, offers.set_up, anytime=True)
START = Move(MOVES, "start", Start, offers.set_up, anytime=True)

# In a conflict
ACCEPT = Move(MOVES, "accept", lambda _: stakes.AnswerStakes(accept=True), offers.answer, words=("accept",))
REFUSE = Move(MOVES, "refuse", lambda _: stakes.AnswerStakes(accept=False), offers.answer, words=("refuse",))
ROLL = Move(MOVES, "roll", Tag, offers.roll, words=posted.ROLLING, read=posted.roll)
LABEL = Move(MOVES, "label", _label, offers.label, words=("label",), read=lambda said: Label(entries=said.rest))
POSSESS = Move(MOVES, "possess", _possess, offers.possess, words=("weapon",), takes="what")
BLOW = Move(MOVES, "blow", TakeTheBlow, offers.blow, words=posted.TAKING_THE_BLOW, read=posted.blow)
GIVE = Move(MOVES, "give", Give, offers.give, words=posted.CONCEDING, read=posted.give)
FLEE = Move(
    MOVES, "flee", lambda t: conflicts.Flee(location=_place(t)), offers.flee, words=posted.FLEEING, read=posted.flee
)
ARENA = Move(
    MOVES,
    "arena",
    lambda t: conflicts.ChangeArena(arena=t["arena"] or "Fighting"),
    offers.arena,
    words=("arena",),
    read=posted.arena,
)
PROPOSE = Move(MOVES, "propose", stakes.ProposeStakes, offers.propose, words=("stakes",), read=posted.propose)
CONSENT = Move(MOVES, "consent", stakes.StakeLife, offers.consent, words=("consent",))
CALL_OFF = Move(MOVES, "call off", conflicts.CallOff, offers.call_off, words=("cancel",))
SIDE = Move(MOVES, "side", conflicts.JoinConflict, offers.side, words=("join", "help", "stand with"), read=posted.side)
STRIKE = Move(MOVES, "strike", Strike, offers.strike)

# In the story
FRAME = Move(MOVES, "frame", _frame, offers.frame, words=("frame", "scene"), read=posted.frame)
PASS = Move(MOVES, "pass", scenes.PassTurn, offers.frame, words=("pass",))
IDENTIFY = Move(
    MOVES,
    "identify",
    Identify,
    lambda state, _: state.ballots is not None,
    words=("vote", "identify"),
    takes="suspects",
    secret="/slasher identify",
)
CLAIM = Move(
    MOVES,
    "claim",
    Claim,
    lambda state, seat: seat in undecided(state).values(),
    words=("claim",),
    takes="wishes",
    secret="/slasher claim",
)
ATTACK = Move(MOVES, "attack", _attack, offers.attack, words=posted.ATTACKING, read=posted.attack)
LURK = Move(MOVES, "lurk", Lurk, offers.lurk, words=("lurk",))
CONFLICT = Move(MOVES, "conflict", conflicts.StartConflict, offers.conflict)
END_SCENE = Move(MOVES, "cut", scenes.EndScene, offers.end_scene, words=(*posted.LAST_LINE, *READY))
FRAME_AHEAD = Move(MOVES, "frame ahead", _frame, lambda state, seat: up_next(state) == seat)
ADD_LINE = Move(MOVES, "add line", AddLine, offers.add_line, anytime=True, words=("last words", "my line", "afterword"))
OMEN = Move(
    MOVES,
    "omen",
    OfferOmen,
    lambda state, seat: not obstacle(state, seat, "omen"),
    words=("omen", "an omen", "offer an omen", "luck", "lucky break", "a lucky break", "offer a lucky break"),
    read=posted.omen,
)
CLUE = Move(
    MOVES, "clue", ProposeClue, lambda state, seat: not obstacle(state, seat, "clue"), words=("clue",), read=posted.clue
)
NAME_DICE = Move(
    MOVES, "name", _name_dice, offers.name_dice, words=("name",), read=lambda said: NameDice(entries=said.rest)
)
SWAP = Move(MOVES, "swap", SwapConditions, offers.swap, words=("swap",), takes="conditions")
MOVE_PAWN = Move(
    MOVES, "move", lambda t: MovePawn(location=_place(t)), offers.move_pawn, words=("move", "move to"), takes="location"
)
NPC = Move(MOVES, "npc", AddNpc, offers.npc, words=("npc",), takes="name")
NAME_NPC = Move(MOVES, "name npc", lambda t: NameNpcDice(npc=t["name"], traits=t["traits"]), offers.name_npc)
SKIP = Move(MOVES, "skip", scenes.SkipTime, offers.skip, words=("skip", "skip to"), takes="until")
ORDERS = Move(MOVES, "orders", _orders, under_orders, words=("order",), takes="if_beaten", secret="/order")

# With objects
FIND = Move(MOVES, "find", _find, offers.find, words=("find", "search for", "look for"), read=posted.find)
VETO = Move(MOVES, "veto", objects.VetoObject, offers.veto, words=("veto",), takes="name")
FASTEN = Move(MOVES, "fasten", objects.FixObject, offers.veto)
TAKE = Move(MOVES, "take", objects.TakeObject, offers.take, words=("take", "grab", "pick up"), read=posted.take)
DROP = Move(MOVES, "drop", objects.DropObject, offers.drop, words=("drop",), takes="name")
HAND = Move(MOVES, "hand", objects.GiveObject, offers.hand, words=HAND_OVER, read=posted.hand)
