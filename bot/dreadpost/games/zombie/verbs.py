"""What each button, menu and form does."""

from dreadpost.games.zombie import board, desk, hand, words
from dreadpost.plugin import (
    NIGHT,
    Answer,
    Ask,
    Form,
    Handler,
    Pick,
    Post,
    Request,
    Submit,
    lines,
    named,
    onward,
    plugin_of,
    secrets_page,
)
from dreadpost_rules.model import Refused
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT
from dreadpost_rules.zombie.attacks import MakeAttack
from dreadpost_rules.zombie.day import Ready, Rest, TakeLead
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.ending import GrantMercy
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.infection import Disclose, ManageInfection, Stalk
from dreadpost_rules.zombie.missions import CallOff
from dreadpost_rules.zombie.orders import WithdrawOrder
from dreadpost_rules.zombie.rewards import Boost, Heal, NameTool
from dreadpost_rules.zombie.state import BOOST
from dreadpost_rules.zombie.survivors import Join, JoinReadyMade
from dreadpost_rules.zombie.tagging import Tag


def join_form(request: Request, name: str = "", traits: str = "", tools: str = "") -> Answer:
    request.check(JoinReadyMade())
    if left := request.view_of(ZOMBIE).left_behind:
        return Join(name=name or left, traits=traits, tools=tools)
    fields = [
        Ask("name", "Name", NAME_LIMIT, "Your survivor's, not yours", name),
        Ask(
            "traits",
            "Four traits, best first",
            200,
            "Any words, worth 4, 3, 3 and 2 dice: Strong, Quick, Clever, Calm",
            traits,
        ),
        Ask("tools", "Up to three tools", 200, "Take all three: each adds 2 dice, once. Axe, Rope, Map", tools, False),
    ]
    return Form("Make a survivor", "joined", fields)


def ready(state: bool | None) -> Submit:
    return Submit(Ready(ready=state), then=lambda request: plugin_of(request).next_page(request))


def heal(request: Request) -> Answer:
    if name := request.text("survivor"):
        return Heal(survivor=name)
    view = request.view_of(ZOMBIE)
    if "heal" not in view.offers:
        raise Refused("That takes a healing from a science milestone, and another survivor who is wounded.")
    hurt = [s.name for s in view.sheets if s.wounded and s.fate == "alive" and s.seat != request.seat]
    return Form("Heal a wound", "heal", [Pick("survivor", "Whose?", named(hurt))])


def name_tool(request: Request) -> Answer:
    if name := request.text("name"):
        return Submit(NameTool(name=name), private=True)
    request.check(NameTool(name="…"))
    return Form("Name a tool", "name tool", [Ask("name", "What did you find?", NAME_LIMIT)])


def rewards(request: Request) -> Answer:
    view = request.view_of(ZOMBIE)
    if view.own is None:
        raise Refused("Rewards are for survivors, and you have none here. Make one with /game join.")
    own, usable = view.own.sheet, [offer for offer in view.offers if offer in ("boost", "heal", "name tool")]
    text = lines(
        f"**+{BOOST} on a roll:** {own.boosts}. Each lifts a roll of yours that is still short." if own.boosts else "",
        f"**Healings:** {own.heals}. Each heals another survivor's wound." if own.heals else "",
        "**New tools** work at once, and you can name them whenever you like." if "name tool" in usable else "",
    )
    nothing = "You have no reward to use. They come from milestones, finished stacks, `/explore` and `/scavenge`."
    return Post(text or nothing, NIGHT, buttons=[words.button(offer, view.day) for offer in usable])


def attack(request: Request) -> Answer:
    if name := request.text("target"):
        held = ", ".join([*request.picks("trait"), *hand.tools_in(request.picks("tools"))])
        return MakeAttack(target=name, what=held, text=request.text("narration"))
    request.check(Tag())
    view = request.view_of(ZOMBIE)
    own = view.own
    if not (own and own.attackable):
        raise Refused("There is nobody whom you can attack now. /help attacks has the rule.")
    fields: list[Ask | Pick] = [
        Pick("target", "Whom?", named(own.attackable), "The lower total takes a wound"),
        Pick("trait", "With which trait?", hand.traits_in_a_fight(own), hand.bare_odds(own), required=False),
        Pick("tools", "Any tools?", hand.tools(own), "Only with a trait", required=False, most=len(own.sheet.tools)),
        Ask("narration", "What do you try?", TEXT_LIMIT, hand.NARRATION_HINT, required=False, long=True),
    ]
    return Form("Attack", "attack", fields, words.today(view.day))


def stalk(request: Request, narration: str = "") -> Answer:
    if prey := request.text("prey"):
        return Stalk(prey=prey, text=request.text("narration"))
    view = request.view_of(ZOMBIE)
    living = [sheet.name for sheet in words.in_play(view) if sheet.seat not in view.table.away]
    request.check(Stalk(prey=next(iter(living), "")))
    fields: list[Ask | Pick] = [
        Pick("prey", "Whom do you go for?", named(living), "If nobody faces you today, they alone take the wound"),
        Ask("narration", "What do they see or hear?", TEXT_LIMIT, default=narration, required=False, long=True),
    ]
    return Form("Stalk", "stalk", fields)


def _defend(request: Request) -> Answer:
    if "defend" not in request.view_of(ZOMBIE).offers:
        raise Refused("You have no attack to answer. To help either side of one, press Act.")
    return hand.act_form(request, aim="defence")


_PLAYERS: dict[str, Handler] = {
    "joined": lambda request: Join(
        name=request.text("name"), traits=request.text("traits"), tools=request.text("tools")
    ),
    "quick join": lambda request: JoinReadyMade(),
    "act": lambda request: hand.act_form(request, key=request.arg or None),
    "acted": hand.acted,
    "defend": _defend,
    "odds": lambda request: hand.tag(),
    "tag against": lambda request: hand.tag(against=request.text()),
    "tag trait": lambda request: hand.tag(trait=request.text()),
    "tag tools": lambda request: hand.tag(tools=hand.tools_in(request.picks())),
    "throw": hand.throw,
    "renarrate": hand.renarrate,
    "order": hand.order,
    "withdraw": lambda request: Submit(WithdrawOrder(), private=True),
    "rest": lambda request: Rest(),
    "get up": lambda request: Rest(resting=False),
    "ready": lambda request: ready(True),
    "unready": lambda request: ready(False),
    "boost": lambda request: Boost(),
    "lead": lambda request: TakeLead(),
    "stalk": stalk,
    "heal": heal,
    "name tool": name_tool,
    "attack": attack,
    "disclose": lambda request: Disclose(),
}
VERBS: dict[str, Handler] = {
    **{verb: onward(handler) for verb, handler in _PLAYERS.items()},
    "details": lambda request: board.board(request.view_of(ZOMBIE), whole=True),
    "end day": lambda request: EndDay(),
    "call off": lambda request: CallOff(),
    "mercy": lambda request: GrantMercy(),
    "secrets": secrets_page,
    "veto": desk.veto,
    # By name, which no rival can read: these buttons are only ever shown to a GM.
    "tell": lambda request: Submit(ManageInfection(survivor=request.arg, action="tell"), private=True),
    "delay": lambda request: Submit(ManageInfection(survivor=request.arg, action="delay"), private=True),
}
