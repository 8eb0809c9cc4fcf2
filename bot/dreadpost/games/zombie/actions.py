"""How each move appears: its button, its form and its line in the guide."""

from dreadpost.games.zombie import hand, words
from dreadpost.plugin import COME_BACK, GIVE, Answer, Ask, Button, Form, Pick, Post, Request, board, named, plugin_of
from dreadpost.plugin.actions import Action, Actions, Fields, Typed, prefilled
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT
from dreadpost_rules.zombie import moves, state
from dreadpost_rules.zombie.survivors import JoinReadyMade
from dreadpost_rules.zombie.view import ZombieView


def today(view: ZombieView) -> str:
    return words.today(view.day)


def _read_hand(request: Request) -> Typed:
    """The form has a menu of traits and one of tools, for the option `what`."""
    held = [*request.picks("trait"), *hand.tools_in(request.picks("tools"))]
    return {name: request.text(name) for name in ("against", "target", "narration")} | {"what": ", ".join(held)}


def _next_page(request: Request) -> Post:
    return plugin_of(request).next_page(request)


def _survivor_form(request: Request, typed: Typed) -> Answer:
    request.check(JoinReadyMade())
    if left := MAKE_SURVIVOR.view(request).left_behind:
        return MAKE_SURVIVOR.submit(request, {"name": left, **typed})
    fields: Fields = [
        Ask("name", "Name", NAME_LIMIT, "Your survivor's, not yours"),
        Ask(
            "traits", "Four traits, best first", 200, "Any words, worth 4, 3, 3 and 2 dice: Strong, Quick, Clever, Calm"
        ),
        Ask(
            "tools", "Up to three tools", 200, "Take all three: each adds 2 dice, once. Axe, Rope, Map", required=False
        ),
    ]
    return Form(MAKE_SURVIVOR.title, MAKE_SURVIVOR.verb, prefilled(fields, typed))


def _heal_form(view: ZombieView) -> Fields:
    hurt = (s.name for s in view.sheets if s.wounded and s.fate == "alive" and s.seat != view.table.viewer.seat)
    return [Pick("survivor", "Whose?", named(hurt))]


def _stalk_form(view: ZombieView) -> Fields:
    living = (sheet.name for sheet in words.in_play(view) if sheet.seat not in view.table.away)
    return [
        Pick("prey", "Whom do you go for?", named(living), "If nobody faces you today, they alone take the wound"),
        Ask("narration", "What do they see or hear?", TEXT_LIMIT, required=False, long=True),
    ]


def _no_foe(view: ZombieView) -> str:
    """The rules have a better cause for somebody who has no action."""
    free = moves.REST.offered(view) or moves.GET_UP.offered(view)
    return "There is nobody whom you can attack now. /help attacks has the rule." if free else ""


ACTIONS = Actions[ZombieView]("zombie")

# A survivor's day. A late attack waits for the next dusk, so the button to defend is never stale.
DEFEND = Action(
    ACTIONS,
    moves.DEFEND,
    "Defend",
    opens=lambda request, _: hand.act_form(request, aim="defence"),
    style="primary",
    unavailable=lambda view: "You have no attack to answer. To help either side of one, press Act.",
)
RENARRATE = Action(
    ACTIONS,
    moves.RENARRATE,
    "Rewrite narration",
    lambda view: [hand.NARRATION],
    heading="Tell it another way",
    stale=today,
    style="primary",
)
ACT = Action(
    ACTIONS,
    moves.ACT,
    "Act",
    opens=lambda request, _: hand.act_form(request, key=request.arg or None),
    stale=today,
    style="primary",
    example=("Strong, Axe vs Horde", "a trait, any tools, and a threat"),
)
Action(ACTIONS, moves.ACT, "Act", verb="acted", read=_read_hand, arg="helping", listed=False)
Action(ACTIONS, moves.ACT, Button("See my odds", "odds"), stale=today)
REST = Action(ACTIONS, moves.REST, "Rest", stale=today, example=("rest", "get your traits back"))
GET_UP = Action(ACTIONS, moves.GET_UP, "Stop resting", stale=today)
BOOST = Action(ACTIONS, moves.BOOST, f"Add +{state.BOOST}", stale=today)
LEAD = Action(ACTIONS, moves.LEAD, "Take the lead", stale=today)
READY = Action(ACTIONS, moves.READY, "Ready", stale=today, then=_next_page, example=("ready", "let dusk come"))
UNREADY = Action(ACTIONS, moves.UNREADY, "Not ready", stale=today, then=_next_page)
ORDER = Action(
    ACTIONS,
    moves.ORDER,
    "Standing order",
    needs=["what", "against", "narration"],
    opens=hand.order_form,
    read=_read_hand,
    stale=today,
    private=True,
)
WITHDRAW = Action(ACTIONS, moves.WITHDRAW, "Withdraw order", private=True)
HEAL = Action(
    ACTIONS,
    moves.HEAL,
    "Heal someone",
    _heal_form,
    heading="Heal a wound",
    unavailable=lambda view: "That takes a healing from a science milestone, and another survivor who is wounded.",
)
ATTACK = Action(ACTIONS, moves.ATTACK, "Attack", hand.attack_form, read=_read_hand, stale=today, unavailable=_no_foe)
DISCLOSE = Action(ACTIONS, moves.DISCLOSE, "Tell the others")
Action(ACTIONS, moves.GIVE, GIVE)

# At the table
Action(ACTIONS, moves.COME_BACK, COME_BACK)
Action(ACTIONS, moves.JOIN, board.JOIN)
QUICK_JOIN = Action(ACTIONS, moves.JOIN, "Quick join", verb="quick join", style="success")
MAKE_SURVIVOR = Action(ACTIONS, moves.MAKE_SURVIVOR, "Make a survivor", needs=["name", "traits"], opens=_survivor_form)
Action(ACTIONS, moves.START, board.START)
MERCY = Action(ACTIONS, moves.MERCY, "Grant mercy", stale=today, style="primary", advances=False)
END_DAY = Action(ACTIONS, moves.END_DAY, "End the day (GM)", stale=today, advances=False)
CALL_OFF = Action(ACTIONS, moves.CALL_OFF, "Call it off", stale=today, advances=False)
Action(ACTIONS, moves.EPILOGUE, board.EPILOGUE)
Action(ACTIONS, moves.END, board.END)

# With no action to spend
STALK = Action(ACTIONS, moves.STALK, "Stalk", _stalk_form, ["prey"])
NAME_TOOL = Action(
    ACTIONS, moves.NAME_TOOL, "Name a tool", lambda view: [Ask("name", "What did you find?", NAME_LIMIT)], private=True
)
