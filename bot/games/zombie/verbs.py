"""What each button, menu and form does."""

from bot.games.zombie import desk, hand, words
from bot.ui.onward import onward
from bot.ui.post import NIGHT, Ask, Choice, Form, Pick, Post
from bot.ui.text import lines
from bot.ui.visit import Answer, Do, Handler, Visit
from rules.model import Refused
from rules.names import NAME_LIMIT, TEXT_LIMIT
from rules.zombie.attacks import MakeAttack
from rules.zombie.day import Ready, Rest
from rules.zombie.dusk import EndDay
from rules.zombie.ending import GrantMercy
from rules.zombie.infection import Disclose, ManageInfection
from rules.zombie.orders import WithdrawOrder
from rules.zombie.rewards import Boost, Heal, NameTool
from rules.zombie.state import BOOST
from rules.zombie.survivors import Join, JoinReadyMade
from rules.zombie.tagging import Tag
from rules.zombie.view import ZombieView


def join_form(visit: Visit, name: str = "", traits: str = "", tools: str = "") -> Form:
    visit.check(JoinReadyMade())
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


def ready(state: bool | None) -> Do:
    return Do(Ready(ready=state), then=lambda visit: visit.stage.next_page(visit))


def heal(visit: Visit) -> Answer:
    if name := visit.text("survivor"):
        return Heal(survivor=name)
    view: ZombieView = visit.view
    if "heal" not in view.offers:
        raise Refused("That takes a healing from a science milestone, and another survivor who is wounded.")
    hurt = [s.name for s in view.sheets if s.wounded and s.fate == "alive" and s.seat != visit.seat]
    return Form("Heal a wound", "heal", [Pick("survivor", "Whose?", [Choice(name, name) for name in hurt])])


def name_tool(visit: Visit) -> Answer:
    if name := visit.text("name"):
        return Do(NameTool(name=name), private=True)
    visit.check(NameTool(name="…"))
    return Form("Name a tool", "name tool", [Ask("name", "What did you find?", NAME_LIMIT)])


def rewards(visit: Visit) -> Answer:
    view: ZombieView = visit.view
    if view.own is None:
        raise Refused("Rewards are for survivors, and you have none here. Make one with /game join.")
    own, usable = view.own.sheet, [offer for offer in view.offers if offer in ("boost", "heal", "name tool")]
    text = lines(
        f"**+{BOOST} on a roll:** {own.boosts}. Add one to your roll while it is still short." if own.boosts else "",
        f"**Healings:** {own.heals}. Each heals another survivor's wound." if own.heals else "",
        "**New tools** work at once, and you can name them whenever you like." if "name tool" in usable else "",
    )
    nothing = "You have no reward to use. They come from milestones, finished stacks, `/explore` and `/scavenge`."
    return Post(text or nothing, NIGHT, buttons=[words.button(offer, view.day) for offer in usable])


def attack(visit: Visit) -> Answer:
    if name := visit.text("target"):
        held = ", ".join([*visit.picks("trait"), *hand.tools_in(visit.picks("tools"))])
        return MakeAttack(target=name, what=held, text=visit.text("narration"))
    visit.check(Tag())
    view: ZombieView = visit.view
    own = view.own
    if not (own and own.attackable):
        raise Refused("There is nobody whom you can attack now. /help attacks has the rule.")
    fields: list[Ask | Pick] = [
        Pick("target", "Whom?", [Choice(name, name) for name in own.attackable], "The lower total takes a wound"),
        Pick("trait", "With which trait?", hand.traits(own), "Leave it empty to roll a bare 2d6", required=False),
        Pick("tools", "Any tools?", hand.tools(own), "Only with a trait", required=False, most=len(own.sheet.tools)),
        Ask("narration", "What do you try?", TEXT_LIMIT, hand.NARRATION_HINT, required=False, long=True),
    ]
    return Form("Attack", "attack", fields, words.today(view.day))


def _defend(visit: Visit) -> Answer:
    if "defend" not in visit.view.offers:
        raise Refused("You have no attack to answer. To help either side of one, press Act.")
    return hand.act_form(visit, aim="defence")


_PLAYERS: dict[str, Handler] = {
    "joined": lambda visit: Join(name=visit.text("name"), traits=visit.text("traits"), tools=visit.text("tools")),
    "quick join": lambda visit: JoinReadyMade(),
    "act": lambda visit: hand.act_form(visit, key=visit.arg or None),
    "acted": hand.acted,
    "defend": _defend,
    "odds": lambda visit: hand.tag(),
    "tag against": lambda visit: hand.tag(against=visit.text()),
    "tag trait": lambda visit: hand.tag(trait=visit.text()),
    "tag tools": lambda visit: hand.tag(tools=hand.tools_in(visit.picks())),
    "throw": hand.throw,
    "renarrate": hand.renarrate,
    "order": hand.order,
    "withdraw": lambda visit: Do(WithdrawOrder(), private=True),
    "rest": lambda visit: Rest(),
    "get up": lambda visit: Rest(resting=False),
    "ready": lambda visit: ready(True),
    "unready": lambda visit: ready(False),
    "boost": lambda visit: Boost(),
    "heal": heal,
    "name tool": name_tool,
    "attack": attack,
    "disclose": lambda visit: Disclose(),
}
VERBS: dict[str, Handler] = {
    **{verb: onward(handler) for verb, handler in _PLAYERS.items()},
    "end day": lambda visit: EndDay(),
    "mercy": lambda visit: GrantMercy(),
    "secrets": desk.secrets,
    # By name, which no rival can read: these buttons are only ever shown to a GM.
    "tell": lambda visit: Do(ManageInfection(survivor=visit.arg, action="tell"), private=True),
    "delay": lambda visit: Do(ManageInfection(survivor=visit.arg, action="delay"), private=True),
}
