"""How each move appears: its button, its form and its line in the guide."""

from collections.abc import Callable
from dataclasses import replace

from dreadpost.games.slasher import fields as ask
from dreadpost.plugin import JOIN as JOIN_BUTTON
from dreadpost.plugin import Answer, Ask, Button, Choice, Form, Pick, Request, Submit, board, named, plugin_of
from dreadpost.plugin.actions import Action, Actions, Fields, Typed, as_options, prefilled
from dreadpost_rules.model import Malformed, NotFound, Stale, Unavailable
from dreadpost_rules.moves import Move
from dreadpost_rules.names import NAME_LIMIT, fold, one_of
from dreadpost_rules.slasher import moves
from dreadpost_rules.slasher.orders import GiveOrders
from dreadpost_rules.slasher.state import SlasherState, Source
from dreadpost_rules.slasher.view import SlasherView


def this_wait(view: SlasherView) -> str:
    """The prompt of the turn, exchange or vote."""
    return view.table.waits[0].prompt if view.table.waits else ""


def this_scene(view: SlasherView) -> str:
    return "" if view.scene_card is None else f"scene{view.scene}"


def _if_on_stage(cause: str) -> Callable[[SlasherView], str]:
    """The rules have a better cause for somebody who has no character in play."""
    return lambda view: cause if view.you.handler else ""


def _fill_place(fields: Fields, typed: Typed) -> Fields:
    """The form has a menu of known places, or a box for a new one, or both."""
    typed = dict(typed)
    menu = next((field for field in fields if field.name == "location"), None)
    place = typed.get("location", "")
    if place and not isinstance(menu, Pick):
        typed["new"] = typed.pop("location")
    elif place and isinstance(menu, Pick) and fold(place) not in (fold(choice.value) for choice in menu.choices):
        # In the box for a new place, it would outweigh one that the player then picked.
        fields[fields.index(menu)] = menu._replace(choices=[Choice(place[:100], place), *menu.choices])
    return prefilled(fields, typed)


def _fill_find(fields: Fields, typed: Typed) -> Fields:
    """The form has one menu for the options `take` and `fixed`."""
    typed = dict(typed)
    if how := [name for name in ("take", "fixed") if name in typed]:
        chosen = [name for name in how if typed.pop(name) == "True"]
        if len(chosen) > 1:
            raise Malformed("What cannot be moved cannot be taken. Give “take” or “fixed”, not both.")
        typed["how"] = next(iter(chosen), "leave" if "take" in how else "")
    return prefilled(fields, typed)


def _fill_dice(fields: Fields, typed: Typed) -> Fields:
    """The option `kind` narrows the menu of dice."""
    typed = dict(typed)
    if kind := typed.pop("kind", ""):
        menu = next(field for field in fields if isinstance(field, Pick) and field.name == "dice")
        if not (choices := [choice for choice in menu.choices if choice.value.endswith(kind)]):
            raise NotFound(f"You have no {kind} dice left to name. /sheet shows what you have.")
        fields[fields.index(menu)] = menu._replace(choices=choices)
    return prefilled(fields, typed)


def _conflict_as(request: Request, typed: Typed) -> Form | None:
    """A form has room for five fields, so whose conflict it is goes in its id."""
    view, typed = CONFLICT.view(request), dict(typed)
    if view.conflict or not view.you.acting_as or not (name := typed.pop("acting_as", "")):
        return None
    actor = one_of(name, view.you.acting_as, "character of yours")
    fields = ask.conflict(replace(view, you=view.you._replace(acting_as=(actor,))))
    place = str(view.sheets.index(view.sheet(actor)))
    return Form(f"Conflict as {actor}", CONFLICT.verb, prefilled(fields, typed), CONFLICT.prompt(view), place)


def actor_in(request: Request) -> Typed:
    """The character whose place among the sheets is in the id of this button or form."""
    sheets, [place] = CONFLICT.view(request).sheets, request.numbers()
    if place >= len(sheets):
        raise Stale("That character has left the story. /sheet shows what you can do.")
    return {"acting_as": sheets[place].name}


def framing(view: SlasherView) -> Action[SlasherView]:
    return FRAME_AHEAD if moves.FRAME_AHEAD.offered(view) else FRAME


def order(request: Request, options: Typed) -> Answer:
    if "against" in options:
        raise Unavailable("In this game an order holds against anyone. Give it again without “against”.")
    if "cancel" not in options:
        return ORDERS.run(request, if_beaten=options.get("what"), text=options.get("narration"))
    if len(options) > 1:
        raise Malformed("That both gives an order and cancels one. Give “cancel” alone, or leave it out.")
    you = ORDERS.view(request).you
    if you.answer == "ask" and not you.press_on:
        raise NotFound("You have no standing order to cancel. /order leaves one.")
    return Submit(GiveOrders(answer="ask", press_on=False), private=True)


def _with_object(
    move: Move[SlasherState], label: str, among: Callable[[SlasherView], list[Source]], cause: str
) -> Action[SlasherView]:
    def form(view: SlasherView) -> Fields:
        return [Pick("name", "Which?", ask.things(among(view)))]

    return Action(ACTIONS, move, label, form, ["name"], unavailable=_if_on_stage(cause))


ACTIONS = Actions[SlasherView]("slasher")
_NO_PREMISE = _if_on_stage(
    "The host picks or writes the premise, before the start. To put one to the vote, give /scene premise with its "
    "options."
)
_NO_VETO = "The framer can veto or fix an object that has not been rolled yet, and you have none to judge."

# Before the start
JOIN = Action(ACTIONS, moves.JOIN, JOIN_BUTTON)
CHARACTER = Action(
    ACTIONS,
    moves.JOIN,
    "Make your character",
    lambda view: prefilled(ask.join(view), ask.starting_sheet(view)),
    ["name", "stats", "traits", "relationships", "conditions"],
    verb="character",
    listed=False,
)
QUICK_JOIN = Action(ACTIONS, moves.QUICK_JOIN, "Quick join")
PREMISE = Action(ACTIONS, moves.PREMISE, "Pick a premise", ask.premise, ["name"], unavailable=_NO_PREMISE)
OWN_PREMISE = Action(
    ACTIONS,
    moves.PREMISE,
    "Write a premise",
    ask.own_premise,
    ["town", "night", "wrong"],
    verb="own premise",
    unavailable=_NO_PREMISE,
)
START = Action(ACTIONS, moves.START, board.START)

# In a conflict
ACCEPT = Action(ACTIONS, moves.ACCEPT, "Accept the stakes", stale=this_wait, style="primary")
REFUSE = Action(ACTIONS, moves.REFUSE, "Refuse them", stale=this_wait)
ROLL = Action(
    ACTIONS,
    moves.ROLL,
    "Pick up dice",
    stale=this_wait,
    style="primary",
    then=lambda request: plugin_of(request).next_page(request),
    example=(
        "Athlete, Bat",
        "roll these, or `all`. Add `, else blow Bloodied` or `, else give` to answer in advance",
    ),
)
LABEL = Action(
    ACTIONS,
    moves.LABEL,
    "Label the slasher",
    ask.label,
    ["what"],
    stale=this_wait,
    unavailable=_if_on_stage(
        "The framer labels one or two of the slasher's blank dice in each of its conflicts, before it rolls. "
        "You have none to label just now."
    ),
)
POSSESS = Action(
    ACTIONS,
    moves.POSSESS,
    "Name a possession",
    lambda view: [Ask("thing", "What does the slasher carry?", NAME_LIMIT, "It is worth 2d6.")],
    ["what"],
    unavailable=_if_on_stage(
        "The framer names the slasher's two possessions in its conflicts. You have none to name now."
    ),
)
BLOW = Action(
    ACTIONS,
    moves.BLOW,
    "Take the Blow",
    ask.blow,
    ["condition"],
    stale=this_wait,
    style="primary",
    example=("blow Bloodied", "take the Blow"),
)
GIVE = Action(ACTIONS, moves.GIVE, "Give", ask.give, stale=this_wait, example=("give", "concede"))
FLEE = Action(ACTIONS, moves.FLEE, "Run elsewhere", ask.where, ["location"], stale=this_wait, fill=_fill_place)
ARENA = Action(ACTIONS, moves.ARENA, "Change arena", ask.arena, ["arena"], stale=this_wait)
PROPOSE = Action(ACTIONS, moves.PROPOSE, "Other stakes", ask.propose, ["stakes"], stale=this_wait)
CONSENT = Action(ACTIONS, moves.CONSENT, "Stake my life", stale=this_wait)
CALL_OFF = Action(ACTIONS, moves.CALL_OFF, "Call it off", stale=this_wait)
SIDE = Action(ACTIONS, moves.SIDE, "Join a side", ask.side, stale=this_wait)
STRIKE = Action(
    ACTIONS,
    moves.STRIKE,
    "Strike a tag",
    lambda view: [Pick("what", "What is irrelevant here?", named(view.you.strikable))],
    ["what"],
    stale=this_wait,
    unavailable=_if_on_stage(
        "The framer strikes a source in a conflict, before it is rolled. You have none to strike now."
    ),
)

# In the story
FRAME = Action(
    ACTIONS,
    moves.FRAME,
    "Frame a scene",
    ask.frame,
    ["location", "cast"],
    fill=_fill_place,
    stale=this_wait,
    style="primary",
    example=("frame Gym: Bob, Cy", "frame a scene"),
)
IDEA = Action(ACTIONS, moves.FRAME, Button("Give me an idea", "idea"), stale=this_wait)
FRAME_AHEAD = Action(ACTIONS, moves.FRAME_AHEAD, "Frame the next scene", ask.frame, FRAME.needs, fill=_fill_place)
PASS = Action(ACTIONS, moves.PASS, "Pass my turn", stale=this_wait)
IDENTIFY = Action(
    ACTIONS,
    moves.IDENTIFY,
    "Cast my ballot",
    ask.identify,
    ["suspects"],
    stale=this_wait,
    style="primary",
    private=True,
)
CLAIM = Action(
    ACTIONS, moves.CLAIM, "Pick my share", ask.claim, ["wishes"], stale=this_wait, style="primary", private=True
)
ATTACK = Action(
    ACTIONS,
    moves.ATTACK,
    "Attack",
    ask.attack,
    ["against"],
    stale=this_scene,
    style="primary",
    unavailable=lambda view: (
        "An attack is by the slasher on those in a scene, or by them on the slasher, outside a conflict. "
        "You have nobody to attack just now."
    ),
    example=("attack Bob", "open a conflict and roll. Also `chase`, `kill` and `argue`"),
)
LURK = Action(
    ACTIONS,
    moves.LURK,
    "Lurk",
    lambda view: [ask.line("What do they not see?")],
    stale=this_scene,
    example=("lurk", "as the unmasked slasher"),
)
CONFLICT: Action[SlasherView] = Action(
    ACTIONS,
    moves.CONFLICT,
    "Conflict",
    ask.conflict,
    ["arena", "against", "stakes"],
    opens=_conflict_as,
    read=lambda request: {**as_options(request), **(actor_in(request) if request.arg else {})},
    stale=this_scene,
)
END_SCENE = Action(ACTIONS, moves.END_SCENE, "End the scene", stale=this_scene, example=("end", "your last line"))
ADD_LINE = Action(
    ACTIONS,
    moves.ADD_LINE,
    "Add my line",
    lambda view: [ask.line("How did it happen?", "The book puts it where it happened.")],
)
OMEN = Action(
    ACTIONS,
    moves.OMEN,
    "Offer an omen",
    ask.omen,
    ["text"],
    stale=this_scene,
    example=("omen", "from off screen. Also `luck`, and `clue Smells of smoke`"),
)
CLUE = Action(ACTIONS, moves.CLUE, "Offer a clue", ask.clue, ["clue"], stale=this_scene)
NAME_DICE = Action(ACTIONS, moves.NAME_DICE, "Name my dice", ask.name_dice, ["what"], fill=_fill_dice)
SWAP = Action(ACTIONS, moves.SWAP, "Swap Conditions", ask.swap, ["conditions"])
MOVE_PAWN = Action(ACTIONS, moves.MOVE_PAWN, "Move my pawn", ask.move, ["location"], fill=_fill_place)
NPC = Action(ACTIONS, moves.NPC, "Add an NPC", ask.npc, ["name"])
NAME_NPC = Action(ACTIONS, moves.NAME_NPC, "Name an NPC's dice", ask.name_npc, ["traits"])
SKIP = Action(ACTIONS, moves.SKIP, "Skip time", ask.skip)
ORDERS = Action(ACTIONS, moves.ORDERS, "Standing orders", ask.orders, ["if_beaten"], private=True)

# With objects
FIND = Action(
    ACTIONS,
    moves.FIND,
    "Find an object",
    ask.find,
    ["name"],
    fill=_fill_find,
    stale=this_scene,
    unavailable=_if_on_stage(
        "Objects are found by those in a scene, while its card has dice left. /board shows the cards."
    ),
    example=("find Bat", "find an object, and take it"),
)
VETO = _with_object(moves.VETO, "Veto an object", ask.vetoable, _NO_VETO)
FASTEN = _with_object(moves.FASTEN, "Fix or free an object", ask.vetoable, _NO_VETO)
TAKE = _with_object(
    moves.TAKE,
    "Take",
    ask.lying_here,
    "Nothing that can be moved is lying where you are. In a scene, try /object name.",
)
DROP = _with_object(
    moves.DROP,
    "Drop",
    ask.carried,
    "You can drop only what you carry, at the location where you are. /sheet shows both.",
)
HAND = Action(
    ACTIONS,
    moves.HAND,
    "Hand over",
    ask.hand,
    ["name", "to"],
    unavailable=_if_on_stage(
        "You need to be carrying something, in the same place as another player's character. /board shows who is where."
    ),
)
