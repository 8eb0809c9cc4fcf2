"""How each move appears: its button, its form and its line in the guide."""

from typing import Any, Literal

from dreadpost.games.any.table_dice import CRITICALS, MEANINGS
from dreadpost.plugin import GIVE, Ask, Choice, Form, Pick, Request, chosen_first, given, named
from dreadpost.plugin.actions import Action, Actions, Fields, Typed, as_options, prefilled
from dreadpost_rules.any import moves
from dreadpost_rules.any.adviser import choices
from dreadpost_rules.any.rolls import WHAT_LIMIT
from dreadpost_rules.any.scores import BareScore
from dreadpost_rules.any.sheets import Join
from dreadpost_rules.any.state import Turns
from dreadpost_rules.any.systems import TableDice
from dreadpost_rules.any.untrained import Untrained
from dreadpost_rules.any.view import AnyView
from dreadpost_rules.model import Malformed, Untimely
from dreadpost_rules.moves import Move
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, fold, one_of, whole_number
from dreadpost_rules.table.statuses import LONGEST_TIMER

Hiding = Literal["as it is", "open", "hidden", "timer for me", "timer for them"]
HIDING: dict[Hiding, str] = {
    "as it is": "Leave it as it is. A new one is open",
    "open": "Open, for all to see",
    "hidden": "Hidden",
    "timer for me": "Hidden, until a timer tells me",
    "timer for them": "Hidden, until a timer tells its player",
}
TERMS = {
    "hidden_target": "Hide the target",
    "secret": "Only the GM sees the result",
    "automatic": "Roll for anyone who is late",
}
ENTRIES_HINT = "Paste the sheet that you have, or write Wits: +4, Spot: 1d20+Wits, Blood: 9/9"
CHANGES = Ask(
    "entries",
    "What changes?",
    TEXT_LIMIT,
    "Blood -2, or Cursed: 3, or remove Cursed. Or paste your sheet again",
    long=True,
)
WAYS: dict[Turns, str] = {
    "free": "free posting, with nobody awaited",
    "rounds": "rounds, in which everyone posts once in any order",
    "fixed": "a fixed order",
    "rolled": "a rolled order",
}
TOGETHER = {False: "Go one at a time", True: "Go in any order"}


def _fill_call(fields: Fields, typed: Typed) -> Fields:
    """The form has one box for the options `partial` and `target`, and one menu for the rest."""
    target = "/".join(typed[name] for name in ("partial", "target") if name in typed)
    terms = ", ".join(term for term in TERMS if typed.get(term) == "True")
    return prefilled(fields, given(who=typed.get("who"), what=typed.get("what"), target=target, terms=terms))


def _read_call(request: Request) -> Typed:
    totals = sorted(whole_number(part, "target", 0, 10**6) for part in request.text("target").split("/") if part)
    if len(totals) > 2:
        raise Malformed("A target is one total, or two for a partial and a full success, such as 7/10.")
    targets = dict(zip(("target", "partial"), totals[::-1], strict=False))
    terms = dict.fromkeys(request.picks("terms"), True)
    return given(who=request.character(request.text("who")), what=request.text("what"), **targets, **terms)


def _fill_hiding(fields: Fields, typed: Typed) -> Fields:
    """The form has one menu for the options `hidden` and `tells`."""
    typed = dict(typed)
    hidden, tells = typed.pop("hidden", ""), typed.pop("tells", "")
    hiding = {"True": "hidden", "False": "open"}.get(hidden, "")
    if tells or "rounds" in typed:
        if hiding == "open":
            raise Malformed("A timer is for a hidden entry. Leave out either the timer or hidden: False.")
        hiding = "timer for them" if tells == "player" else "timer for me"
    return prefilled(fields, typed | {"hiding": hiding})


def _read_hiding(request: Request) -> Typed:
    hiding, rounds = request.text("hiding"), request.text("rounds")
    options = given(
        hidden={"open": False, "hidden": True}.get(hiding),
        tells={"timer for them": "player", "timer for me": "gm"}.get(hiding),
        rounds=whole_number(rounds, "timer", 1, LONGEST_TIMER) if rounds else None,
    )
    return {**as_options(request), **options}


def _read_names(request: Request) -> Typed:
    return {name: request.character(text) for name, text in as_options(request).items()}


def _read_roll(request: Request) -> Typed:
    """The roll is what is tagged, or what was called for in its button's prompt."""
    return {**as_options(request), "call": request.prompt.removeprefix("call")}


def _rolling(move: Move[Any], label: str) -> Action[AnyView]:
    def form(request: Request, _: Typed) -> Form:
        fields: Fields = [
            Ask("narration", "What do you do?", TEXT_LIMIT, "Or leave it empty", required=False, long=True)
        ]
        try:
            request.check(move.make(_read_roll(request)))
        except (BareScore, Untrained) as question:
            fields.insert(0, Pick("what", "How do you roll it?", choices(question)))
        return Form("Roll", move.name, fields, request.prompt)

    return Action(ACTIONS, move, label, opens=form, read=_read_roll, style="success")


def _join_form(request: Request, typed: Typed) -> Form:
    request.check(Join(name="…"))
    box = Ask("entries", "Your sheet", TEXT_LIMIT, ENTRIES_HINT, _template(JOIN.view(request)), False, True)
    return Form(JOIN.title, JOIN.verb, prefilled([Ask("name", "Name", NAME_LIMIT), box], typed))


def _roll_form(view: AnyView) -> Fields:
    return [
        Ask("what", "What do you roll?", WHAT_LIMIT, "Spot, or 1d20+Wits vs 15, or plain dice"),
        Ask("narration", "What do you do?", TEXT_LIMIT, "Words here count as your post", required=False, long=True),
    ]


def _set_form(request: Request, typed: Typed) -> Form:
    view = SET.view(request)
    if not view.table.viewer.gm:
        request.check(moves.SET.make({**typed, "entries": "Checked: 1"}))
        return Form("Change my sheet", SET.verb, [CHANGES])
    whose = typed.get("character", "") and one_of(typed["character"], _cast(view), "character")
    fields: Fields = [
        chosen_first("character", "Whose sheet?", named(_cast(view)), whose),
        CHANGES,
        _who_sees(len(HIDING)),
        Ask("rounds", "For a timer, after how many rounds?", 3, required=False),
    ]
    return Form(SET.title, SET.verb, _fill_hiding(fields, {**typed, "character": ""}))


def _call_form(view: AnyView) -> Fields:
    return [
        Ask("who", "Who rolls?", 1000, "all, or names with commas between", "all"),
        Ask("what", "What do they roll?", WHAT_LIMIT, "From their sheets: Spot, or 2d6+Cool"),
        Ask("target", "Target", 15, "15, or 7/10 for a partial and a full success", required=False),
        Pick("terms", "Anything else?", [Choice(*term) for term in TERMS.items()], required=False, most=len(TERMS)),
    ]


def _turns_form(view: AnyView) -> Fields:
    ways = [Choice(key, text.capitalize(), chosen=key == view.turns) for key, text in WAYS.items()]
    hint = "Ann, Ogre, Bob. Or: Ogre 1d20+2, Rats 12"
    return [
        Pick("how", "How does play go?", ways),
        Ask("order", "The order, or for a rolled one the NPCs", 1000, hint, required=False),
        Ask("initiative", "What players roll for their place", WHAT_LIMIT, "Such as 1d20+Wits", required=False),
        Pick(
            "together",
            "Players next to each other",
            [Choice(str(key), text, chosen=key == view.together) for key, text in TOGETHER.items()],
        ),
    ]


def _order_form(view: AnyView) -> Fields:
    return [
        Ask("add", "Who joins?", 1000, "2 Goblins, or Wolf 14, or Wolf after Ann", required=False),
        Ask("remove", "Who leaves?", 1000, "Names, with commas between", required=False),
    ]


def _npc_form(view: AnyView) -> Fields:
    hint = "A stat block, or HP: 7, AC: 13, Knife: 1d20+4; 1d6+2. Empty for a kind that you made before"
    return [
        Ask("name", "Name", NAME_LIMIT - 3, ", ".join(view.kinds[-5:]) or "Goblin"),
        Ask("entries", "Its sheet", TEXT_LIMIT, hint, required=False, long=True),
        Ask("count", "How many? 0 keeps the kind for later", 2, default="1"),
        Pick("player", "Who plays it, if not you?", named(view.table.players.values()), required=False),
        Pick("shared", "Or does the table share it?", [Choice("True", "Any player plays it")], required=False),
    ]


def _clock_form(view: AnyView) -> Fields:
    known = ", ".join([*view.clocks, *(view.desk.clocks if view.desk else ())])
    return [
        Ask("name", "Which clock?", NAME_LIMIT, known or "A name for it, such as The alarm"),
        Ask("value", "What happens to it?", 10, "0/6 draws one, +1 fills it, remove takes it away"),
        *([_who_sees(3)] if view.desk else []),
    ]


def _dice_form(view: AnyView) -> Fields:
    dice = view.dice or TableDice()
    ways = [Choice(how, how, text, chosen=how == dice.how) for how, text in MEANINGS.items()]
    hint = "With X for the entry: 2d10+X vs 11/16, or (X)d10t8"
    criticals = [Choice(key, text, chosen=key == dice.critical) for key, text in CRITICALS.items()]
    return [
        Pick("how", "How is an entry rolled?", ways, required=False),
        Ask("formula", "Or your own formula", WHAT_LIMIT, hint, dice.formula, required=False),
        Pick("critical", "What does a critical hit do?", criticals, required=False),
    ]


def _template_form(view: AnyView) -> Fields:
    return [Ask("entries", "What every sheet has", TEXT_LIMIT, ENTRIES_HINT, _template(view), long=True)]


def _who_sees(ways: int) -> Pick:
    choices = [Choice(key, label, chosen=key == "as it is") for key, label in HIDING.items()]
    return Pick("hiding", "Who sees it?", choices[:ways])


def _by_the_gm(view: AnyView, typed: Typed) -> bool:
    """A GM's change may touch something hidden, and a public reply would show the options."""
    return view.table.viewer.gm


def _cast(view: AnyView) -> list[str]:
    if not (view.table.players or view.npcs):
        raise Untimely("Nobody has a sheet yet. /table template sets what each will begin with.")
    return [*sorted(view.table.players.values(), key=fold), *(npc.name for npc in view.npcs.values()), "all"]


def _template(view: AnyView) -> str:
    text = "\n".join([*(f"{name}: {value}" for name, value in view.template.items()), *view.template_notes])
    return text[:TEXT_LIMIT]


ACTIONS = Actions[AnyView]("any")

# A player's
JOIN = Action(ACTIONS, moves.JOIN, "Make a character", needs=["name"], opens=_join_form)
ROLL = Action(
    ACTIONS, moves.ROLL, "Roll", _roll_form, example=("Spot+2 vs 15", "roll from your sheet, or just name the entry")
)
THROW, ANSWER = _rolling(moves.THROW, "Roll"), _rolling(moves.ANSWER, "Roll it")
SET = Action(
    ACTIONS,
    moves.SET,
    "Change a sheet",
    needs=["entries"],
    opens=_set_form,
    read=_read_hiding,
    private=_by_the_gm,
    example=("Blood -2", "change a track. `/table set` changes anything on your sheet"),
)
Action(ACTIONS, moves.GIVE, GIVE)
Action(ACTIONS, moves.REFILL, "Refill all tracks")
ACCEPT = Action(ACTIONS, moves.ACCEPT, "Accept", arg="number", style="success")
Action(ACTIONS, moves.DECLINE, "Decline an offer")
PASS = Action(ACTIONS, moves.PASS, "End turn", example=("end", "end your turn, or let it go"))

# For whoever runs the table
CALL = Action(
    ACTIONS,
    moves.CALL,
    "Call for a roll",
    _call_form,
    ["who", "what"],
    fill=_fill_call,
    read=_read_call,
    private=lambda view, typed: typed.get("hidden_target") == "True",
)
CLOSE_CALL = Action(ACTIONS, moves.CLOSE_CALL, "Close it now", arg="number")
TURNS = Action(ACTIONS, moves.TURNS, "Turns", _turns_form, ["how"], read=_read_names)
ORDER = Action(ACTIONS, moves.ORDER, "Join or leave the order", _order_form, read=_read_names)
END_FIGHT = Action(ACTIONS, moves.END_FIGHT, "End the fight")
NPC = Action(ACTIONS, moves.NPC, "Make an NPC", _npc_form, ["name"], private=_by_the_gm)
DISMISS = Action(ACTIONS, moves.DISMISS, "Take an NPC away", needs=["name"], arg="name")
CLOCK = Action(
    ACTIONS,
    moves.CLOCK,
    "Clock",
    _clock_form,
    ["name", "value"],
    fill=_fill_hiding,
    read=_read_hiding,
    private=_by_the_gm,
)
DICE = Action(ACTIONS, moves.DICE, "Dice", _dice_form, ["how"], heading="The table's dice")
TEMPLATE = Action(ACTIONS, moves.TEMPLATE, "Template", _template_form, ["entries"])
