"""What one player should do now, from their own view alone.

It never reads what the player knows of their own infection, or their moves would give that away.
"""

from collections import Counter
from collections.abc import Sequence

from dreadpost_rules.game import Advice, Blank
from dreadpost_rules.names import listed
from dreadpost_rules.table.desk import Dawn
from dreadpost_rules.table.ending import End
from dreadpost_rules.zombie import moves
from dreadpost_rules.zombie.day import BARE_DICE, Act, Ready, Renarrate, Rest, TakeLead
from dreadpost_rules.zombie.dice import Pool, chance, in_percent, mean_face
from dreadpost_rules.zombie.ending import GrantMercy
from dreadpost_rules.zombie.forecast import who_dies
from dreadpost_rules.zombie.missions import on_no_team
from dreadpost_rules.zombie.rewards import Boost, Heal
from dreadpost_rules.zombie.state import BOOST, TOOL_DICE
from dreadpost_rules.zombie.survivors import JoinReadyMade
from dreadpost_rules.zombie.view import Front, Own, ZombieView
from dreadpost_rules.zombie.weighing import Plan, best_plan, lives_on_the_mission

NEGLECT = {
    "physical": "everyone takes a wound",
    "material": "everyone gains a supply shortage",
    "science": "another threat is added",
    "psychological": "rest stops working for everyone",
}
FAILURE = {
    "physical": "takes a wound",
    "material": "gains a supply shortage",
    "science": "lets the science stack grow",
    "psychological": "loses sleep",
}
YOUR_RISK = {
    "physical": "only you are wounded",
    "material": "only you gain a shortage",
    "science": "only the science stack grows",
    "psychological": "only you lose sleep, and your best unspent trait",
}
# Below this chance, a roll is advised as a share of the work.
LONG_SHOT = 0.25
POST_TELLS_IT = "Leave this empty if your post has told it"
EXAMPLES = {
    "physical": "I plant my feet and wait for it to come within reach.",
    "material": "I lay out everything that we have, and start making do.",
    "science": "I go back over the notes, one line at a time.",
    "psychological": "I put the kettle on and get everyone talking.",
}


def advise(view: ZombieView) -> Advice | None:
    advice = _best_move(view)
    if advice and view.own and view.own.warning:
        return advice._replace(why=f"{view.own.warning} {advice.why}")
    return advice


def _best_move(view: ZombieView) -> Advice | None:
    own = view.own
    if view.desk:
        return _for_the_gm(view)
    if moves.JOIN.offered(view):
        return _joining(view)
    if own is None or view.table.phase != "playing" or own.sheet.fate != "alive" or own.sheet.arriving:
        return None
    if moves.DEFEND.offered(view):
        return _defending(own)
    if moves.RENARRATE.offered(view):
        blank = Blank("text", "What do you try?", "On second thoughts, I do it the slow and careful way.")
        return Advice("Tell your attempt another way", "It was vetoed. Your dice stand.", Renarrate(text=""), [blank])
    if (advice := _healing(own, view) or _after_rolling(own, view)) or view.all_clear:
        return advice
    sheet = own.sheet
    if moves.ACT.offered(view) and not own.order and (plan := best_plan(own, view)):
        return _rolling(plan, own, view)
    if moves.REST.offered(view) and not (sheet.ready or own.order):
        left_out = view.mission if not own.mission else None
        why = on_no_team(left_out.name, has_gm=view.table.has_gm) if left_out else _why_rest(own, view)
        return Advice("Rest today", why, Rest())
    if moves.READY.offered(view):
        return Advice(
            "Say that you are ready", "Your day is done, and dusk comes early once all are.", Ready(ready=True)
        )
    return None


def _for_the_gm(view: ZombieView) -> Advice | None:
    if moves.MERCY.offered(view):
        return Advice("Grant mercy", "The party can do nothing more: without it, they lose at dusk.", GrantMercy())
    if view.table.phase == "playing" and view.all_clear:
        return Advice("End the game in victory", "No threat is left. To play on instead, add one.", End())
    if view.table.phase == "playing" and view.safe and not view.playing_on:
        return Advice("End the game in victory", "Two stacks are finished. To play on instead, end the day.", End())
    if any(wait.prompt == "gm" for wait in view.table.waits):
        blank = Blank("text", "What happens between dusk and dawn?", "The night is long.", required=False)
        return Advice(f"End Day {view.day}", "Everyone has moved, and you have the last word.", Dawn(), [blank])
    return None


def _joining(view: ZombieView) -> Advice:
    when = "when the game starts" if view.table.phase == "lobby" else "at the next dawn"
    if view.left_behind:
        return Advice(f"Come back as {view.left_behind}", "They are as you left them.", JoinReadyMade())
    if view.own:
        why = f"{view.own.sheet.name} is gone, and the others need you. Someone fresh arrives {when}."
        return Advice("Bring in a new survivor", why, JoinReadyMade())
    return Advice("Join as a ready-made survivor", f"You play {when}. /game join makes your own.", JoinReadyMade())


def _defending(own: Own) -> Advice:
    side, sheet = own.choices[0], own.sheet
    best = next((trait for trait in sheet.traits if not trait.spent), None)
    tools = sheet.tools[:1] if best and sheet.wounded else ()
    dice = best.dice + TOOL_DICE * len(tools) if best else BARE_DICE
    odds = in_percent(chance([Pool(dice, sheet.penalty)], side.short))
    return Advice(
        f"Defend with {_hand(best.name, tools) if best else 'bare hands'} ({odds})",
        f"Attacked: if you roll under {side.short - 1}, {'you die' if sheet.wounded else 'you take a wound'}.",
        Act(trait=best.name if best else "", tools=list(tools), against=side.key),
    )


def _healing(own: Own, view: ZombieView) -> Advice | None:
    if not moves.HEAL.offered(view):
        return None
    hurt = [sheet.name for sheet in view.sheets if sheet.wounded and sheet.fate == "alive" and sheet is not own.sheet]
    name = min(hurt, key=lambda name: name not in view.doomed)
    return Advice(f"Heal {name}", "Your healing takes no action, and a second wound kills.", Heal(survivor=name))


def _after_rolling(own: Own, view: ZombieView) -> Advice | None:
    sheet = own.sheet
    if not moves.BOOST.offered(view) and not moves.LEAD.offered(view):
        return None
    for front in (*view.fronts, *filter(None, [own.mission])):
        short = front.short
        if short <= 0 or not any(effort.name == sheet.name for effort in front.efforts):
            continue
        if moves.BOOST.offered(view) and short <= BOOST * sheet.boosts:
            return Advice(f"Add your +{BOOST}", f"It takes only {short} more to beat {front.name}.", Boost())
        dying = [name for name in front.victims if name in view.doomed]
        if moves.LEAD.offered(view) and front.cost == "physical" and dying and not own.mortal:
            why = f"{dying[0]} dies at dusk if it stands. In the lead, you would only be wounded."
            return Advice(f"Take over the lead against {front.name}", why, TakeLead())
    return None


def _rolling(plan: Plan, own: Own, view: ZombieView) -> Advice:
    front, sheet = plan.front, own.sheet
    short, tools = front.short, list(sheet.tools[: plan.tools])
    dice = plan.trait.dice + TOOL_DICE * plan.tools
    odds = chance([Pool(dice, sheet.penalty)], short)
    on_a_mission = front.aim == "mission"
    leads = not (on_a_mission or any(effort.leads for effort in front.efforts))
    lethal = leads and own.mortal and front.cost == "physical"
    why = _why_roll(plan, short, view)
    shown = in_percent(odds)
    if odds < LONG_SHOT:
        shown = f"about {round(dice * mean_face(sheet.penalty))} of the {short} needed"
        why += f" It takes more than one of you ({in_percent(odds)} alone), and dice add up until dusk."
    if own.mission and front.aim == "stack":
        why += " Your dice do more good here than on the mission."
    elif front.cost != "physical" and (exposed := _exposed(view)):
        # They may have come here from the call for help.
        why += f" {exposed[0]} needs help too, but you do more good here."
    if lethal and not sheet.wounded:
        why += " If it falls short and you take another wound tonight, you die."
    elif lethal:
        why += " You are wounded: if it falls short, you die, unless a helper takes the lead."
    elif leads:
        why += f" If it falls short, {YOUR_RISK[front.cost]}."
    hint = POST_TELLS_IT * own.has_posted
    doing = "Roll for" if on_a_mission else "Lead against" if leads else "Help against"
    return Advice(
        f"{doing} {front.name} with {_hand(plan.trait.name, tools)} ({shown})",
        why,
        Act(trait=plan.trait.name, tools=tools, against=front.key, warned=lethal, unseen=on_a_mission),
        [Blank("text", "What do you try?", EXAMPLES[front.stack], required=not own.has_posted, hint=hint)],
        private=on_a_mission,
    )


def _exposed(view: ZombieView) -> list[str]:
    """The leaders whom dusk would wound, as things stand."""
    failing = (front for front in view.fronts if front.cost == "physical" and front.verdict == "failed")
    return [name for front in failing for name in front.victims]


def _hand(trait: str, tools: Sequence[str]) -> str:
    return listed([trait, *(tool if number == 1 else f"{tool} ×{number}" for tool, number in Counter(tools).items())])


def _why_roll(plan: Plan, short: int, view: ZombieView) -> str:
    front = plan.front
    if front.aim == "mission" and view.own and (lives := lives_on_the_mission(view.own, view)):
        return f"Your team needs {short} more, or the best total, to keep {listed(lives)} safe."
    if front.aim == "mission":
        return f"Your team needs {short} more." if short > 0 else "Your team has passed, but only the highest wins."
    dying = [name for name in front.victims if front.cost == "physical" and name in view.doomed]
    if front.verdict == "neglected" and dying:
        others = ", and everyone else takes a wound" * (len(dying) < len(front.victims))
        return f"If nobody faces it, {who_dies(dying)} at dusk{others}."
    if front.verdict == "neglected" and front.aim == "turned" and len(front.victims) == 1:
        return f"If nobody faces it, {front.victims[0]} takes a wound at dusk."
    if front.verdict == "neglected":
        return f"If nobody faces it, {NEGLECT[front.cost]} at dusk."
    if front.victims and front.cost != "science":
        fate = "dies" if front.victims[0] in dying else FAILURE[front.cost]
        return f"It takes {short} more to beat {front.name}, or {front.victims[0]} {fate} at dusk."
    return f"It takes {short}{' more' if front.efforts else ''} to beat {front.name}. {_progress(front, view)}"


def _progress(front: Front, view: ZombieView) -> str:
    left = next(stack.remaining for stack in view.stacks if stack.name == front.stack)
    if front.aim != "stack":
        return "It is a danger for as long as it stands."
    return (
        f"It is the last of the {front.stack} stack." if left == 1 else f"The {front.stack} stack is {left} from done."
    )


def _why_rest(own: Own, view: ZombieView) -> str:
    me = own.sheet
    spent = [trait.name for trait in me.traits if trait.spent]
    in_play = [s for s in view.sheets if s.fate == "alive" and not (s.arriving or s.leaving or s.today == "acted")]
    able = [s for s in in_play if not (view.table.absent(s.seat) or all(trait.spent for trait in s.traits))]
    takers = [s.name for s in able if s is not me and (s.team == me.team or not view.mission)] if me.tools else []
    gift = f"{takers[0]} can still roll, and could use your tools: /give takes no action." if takers else ""
    if me.sleepless:
        return (
            f"{gift or 'You can do nothing useful today.'} Your traits return once the psychological threat is beaten."
        )
    if len(spent) == len(me.traits):
        return f"Every trait is spent, and a rest brings them all back. {gift if own.warning else ''}".rstrip()
    if own.warning:
        return "No roll of yours is likely to change that."
    if spent:
        return f"The others can spare you, and you get {listed(spent)} back."
    return "The others can spare you, and tomorrow they will need someone fresh."
