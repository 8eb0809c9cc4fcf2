"""Each move, from what was typed or picked to its command. A slash command and a form fill in the same names."""

from collections.abc import Callable
from typing import NamedTuple

from dreadpost.games.slasher import fields as ask
from dreadpost.games.slasher.fields import Fields, Typed
from dreadpost.plugin import Ask, Pick, named
from dreadpost_rules.game import Command
from dreadpost_rules.model import Ambiguous, Refused
from dreadpost_rules.names import NAME_LIMIT, fold
from dreadpost_rules.slasher import conflicts, objects, scenes, stakes
from dreadpost_rules.slasher.attacks import Attack
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.characters import Join, NameDice
from dreadpost_rules.slasher.conditions import SwapConditions
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.inheritance import Claim
from dreadpost_rules.slasher.labels import Label
from dreadpost_rules.slasher.locations import NEW, MovePawn
from dreadpost_rules.slasher.moves import Move
from dreadpost_rules.slasher.npcs import AddNpc, NameNpcDice
from dreadpost_rules.slasher.offscreen import OfferOmen, ProposeClue
from dreadpost_rules.slasher.orders import GiveOrders
from dreadpost_rules.slasher.pools import one_name
from dreadpost_rules.slasher.posted import OPENERS
from dreadpost_rules.slasher.premises import SetPremise
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.state import Answer, Kind
from dreadpost_rules.slasher.tags import Strike
from dreadpost_rules.slasher.teenagers import QuickJoin
from dreadpost_rules.slasher.view import SheetEntry, SlasherView


class Filled(dict[str, str]):
    """What was left out reads as empty, so that a command can be tried before its form is shown."""

    def __missing__(self, name: str) -> str:
        return ""

    def flag(self, name: str) -> bool:
        return self[name] == "True"

    @property
    def place(self) -> str:
        """A form has a menu of known places, and a box for a new one."""
        picked, new = self["location"], self["new"].strip()
        if picked and new and fold(picked) != fold(new) and not new.endswith(NEW):
            question = f"You picked {picked.removesuffix(NEW)}, and also wrote {new}. Which is it?"
            raise Ambiguous(question, new, {picked.removesuffix(NEW): "", new: new + NEW})
        return new.removesuffix(NEW) + NEW if new else picked


class Action(NamedTuple):
    move: Move
    command: Callable[[Filled], Command]
    form: Callable[[SlasherView], Fields] = lambda view: []
    # A slash command that lacks one of these opens the form. A button always does.
    needs: tuple[str, ...] = ()
    defaults: Callable[[SlasherView], Typed] = lambda view: {}
    private: bool = False


ANSWERS: dict[str, Answer] = {"ask": "ask", "give": "give", "blow": "blow"}
SHEET = ("name", "stats", "traits", "relationships", "conditions")


def _label(typed: Filled) -> Command:
    # A slash command gives a list. A form gives each label a box, in which a comma must not start another.
    first = f"{one_name(typed['what'], 'label')} {typed['dice']}" if typed["dice"] else typed["what"]
    if typed["second_dice"] and not typed["second"].strip():
        raise Refused("You picked dice for a second label, but wrote none. Write it, or clear those dice.")
    second = f"{one_name(typed['second'], 'label')} {typed['second_dice']}" if typed["second"].strip() else ""
    return Label(entries=f"{first}, {second}")


def _possess(typed: Filled) -> Command:
    thing = one_name(typed["thing"], "possession") if typed["thing"] else typed["what"]
    return Label(entries=thing, possession=True)


def _name_dice(typed: Filled) -> Command:
    dice, _, kind = typed["dice"].partition(" ")
    kinds: dict[str, Kind] = {"trait": "trait", "relationship": "relationship"}
    what = one_name(typed["what"], "name") if dice else typed["what"]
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
    answer = ANSWERS.get(fold(typed["if_beaten"]))
    press_on = typed.flag("press_on") if typed["press_on"] else None
    return GiveOrders(
        answer=answer, conditions="" if answer else typed["if_beaten"], press_on=press_on, text=typed["text"]
    )


def _conflict(typed: Filled) -> Command:
    return conflicts.StartConflict(
        arena=typed["arena"],
        against=typed["against"],
        stakes=typed["stakes"],
        counter=typed["counter"],
        lethal=typed.flag("lethal"),
        acting_as=typed["acting_as"],
    )


def _premise(typed: Filled) -> Command:
    return SetPremise(**{name: typed[name] for name in SetPremise.model_fields})


def _attack(typed: Filled) -> Command:
    arena, lethal = OPENERS[typed["how"] or "attack"]
    return Attack(
        against=typed["against"],
        arena=arena,
        lethal=lethal,
        stakes=typed["stakes"],
        counter=typed["counter"],
        what="all",
        naming=typed["labels"],
        if_beaten=ANSWERS.get(typed["if_beaten"]),
        text=typed["text"],
    )


def _object(move: Move, command: Callable[..., Command], among: Callable[[SlasherView], list[SheetEntry]]) -> Action:
    return Action(
        move, lambda t: command(name=t["name"]), lambda v: [Pick("name", "Which?", ask.things(among(v)))], ("name",)
    )


ACTIONS: dict[str, Action] = {
    "character": Action(
        "join", lambda t: Join(**{name: t[name] for name in SHEET}), ask.join, SHEET, ask.starting_sheet
    ),
    "name": Action("name", _name_dice, ask.name_dice, ("what",)),
    "swap": Action("swap", lambda t: SwapConditions(conditions=t["conditions"]), ask.swap, ("conditions",)),
    "orders": Action("orders", _orders, ask.orders, ("if_beaten",), private=True),
    "frame": Action(
        "frame",
        lambda t: Frame(location=t.place, cast=t["cast"], text=t["text"]),
        ask.frame,
        ("location", "cast"),
    ),
    "quick": Action("join", lambda t: QuickJoin(name=t["name"])),
    "premise": Action("premise", _premise, ask.premise, ("name",)),
    "own premise": Action("premise", _premise, ask.own_premise, ("town", "night", "wrong")),
    "attack": Action("attack", _attack, ask.attack, ("against",)),
    "lurk": Action("lurk", lambda t: Lurk(text=t["text"]), lambda v: [ask.line("What do they not see?")]),
    "omen": Action("omen", lambda t: OfferOmen(lucky=t.flag("lucky"), text=t["text"]), ask.omen, ("text",)),
    "clue": Action("clue", lambda t: ProposeClue(clue=t["clue"], text=t["text"]), ask.clue, ("clue",)),
    "pass": Action("pass", lambda t: scenes.PassTurn()),
    "cut": Action("end", lambda t: scenes.EndScene(text=t["text"])),
    "skip": Action(
        "skip",
        lambda t: scenes.SkipTime(until=t["until"]),
        lambda v: [Ask("until", "Until when?", 80, "“The next morning”. The table votes on it.", required=False)],
    ),
    "move": Action("move", lambda t: MovePawn(location=t.place), ask.move, ("location",)),
    "npc": Action(
        "npc", lambda t: AddNpc(name=t["name"], profile=t["profile"] or "A", traits=t["traits"]), ask.npc, ("name",)
    ),
    "name npc": Action(
        "name npc",
        lambda t: NameNpcDice(npc=t["name"], traits=t["traits"]),
        lambda v: [
            Pick("name", "Whose?", named(n for n in v.you.acting_as if not all(e.name for e in v.sheet(n).entries))),
            ask.npc_traits(required=True),
        ],
        ("traits",),
    ),
    "find": Action("find", _find, ask.find, ("name",)),
    "take": _object("take", objects.TakeObject, ask.lying_here),
    "drop": _object("drop", objects.DropObject, ask.carried),
    "veto": _object("veto", objects.VetoObject, ask.vetoable),
    "fasten": _object("veto", objects.FixObject, ask.vetoable),
    "hand": Action(
        "hand",
        lambda t: objects.GiveObject(name=t["name"], to=t["to"]),
        lambda v: [
            Pick("name", "Which?", ask.things(ask.carried(v))),
            Pick("to", "To whom?", ask.characters(ask.receivers(v))),
        ],
        ("name", "to"),
    ),
    "conflict": Action("conflict", _conflict, ask.conflict, ("arena", "against", "stakes")),
    "side": Action("side", lambda t: conflicts.JoinConflict(ally=t["ally"], acting_as=t["acting_as"]), ask.side),
    "call off": Action("call off", lambda t: conflicts.CallOff()),
    "propose": Action(
        "propose",
        lambda t: stakes.ProposeStakes(stakes=t["stakes"], counter=t["counter"], lethal=t.flag("lethal")),
        ask.propose,
        ("stakes",),
    ),
    "accept": Action("answer", lambda t: stakes.AnswerStakes(accept=True)),
    "refuse": Action("answer", lambda t: stakes.AnswerStakes(accept=False)),
    "consent": Action("consent", lambda t: stakes.StakeLife()),
    "flee": Action("flee", lambda t: conflicts.Flee(location=t.place), ask.where, ("location",)),
    "arena": Action(
        "arena",
        lambda t: conflicts.ChangeArena(arena=t["arena"] or "Fighting"),
        lambda v: [Pick("arena", "What does it turn into?", named(v.you.pickup.arenas if v.you.pickup else ()))],
        ("arena",),
    ),
    "strike": Action(
        "strike",
        lambda t: Strike(what=t["what"]),
        lambda v: [Pick("what", "What is irrelevant here?", named(v.you.strikable))],
        ("what",),
    ),
    "blow": Action("blow", lambda t: TakeTheBlow(condition=t["condition"], text=t["text"]), ask.blow, ("condition",)),
    "give": Action("give", lambda t: Give(condition=t["condition"], text=t["text"]), ask.give),
    "label": Action("label", _label, ask.label, ("what",)),
    "possess": Action(
        "possess",
        _possess,
        lambda v: [Ask("thing", "What does the slasher carry?", NAME_LIMIT, "It is worth 2d6.")],
        ("what",),
    ),
    "identify": Action(
        "identify",
        lambda t: Identify(suspects=t["suspects"], second=t["second"], willing=t["willing"] != "False"),
        ask.identify,
        ("suspects",),
        private=True,
    ),
    "claim": Action("claim", lambda t: Claim(wishes=t["wishes"]), ask.claim, ("wishes",), private=True),
}
ACTIONS["frame ahead"] = ACTIONS["frame"]._replace(move="frame ahead")
