"""A survivor's sheet, and their rewards."""

from dreadpost.games.zombie import words
from dreadpost.games.zombie.actions import ACTIONS
from dreadpost.plugin import BLOOD, BONE, GIVE, NIGHT, Button, Post
from dreadpost.plugin.text import bold, lines, mention, paragraphs, plain, room_link, small
from dreadpost_rules.model import Forbidden, Seat
from dreadpost_rules.names import counted, true_keys
from dreadpost_rules.zombie import moves
from dreadpost_rules.zombie.adviser import advise
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.missions import on_no_team
from dreadpost_rules.zombie.state import BOOST, TOOL_DICE
from dreadpost_rules.zombie.view import Own, Sheet, ZombieView

SLEEPLESS = "Rest restores nothing for you until the psychological threat is beaten."


def sheet(view: ZombieView, seat: Seat | None) -> Post:
    found = next((sheet for sheet in view.sheets if sheet.seat == seat), None)
    if seat != view.table.viewer.seat and found:
        return Post(_facts(found, view), NIGHT)
    buttons = ACTIONS.offered(view) + ([Button("All secrets", "secrets")] if view.desk else [])
    if view.own is None:
        role = "You are the GM, and have no sheet." if view.desk else "You have no survivor in this game."
        return Post(role, NIGHT, buttons=buttons)
    own = view.own
    if own.sheet.tools and own.sheet.fate == "alive" and view.table.phase == "playing" and len(view.sheets) > 1:
        buttons.append(GIVE)
    text = paragraphs(
        _facts(own.sheet, view), _infection(own), bold(own.warning) if own.warning else "", _next(own, view)
    )
    return Post(text, BLOOD if own.knows_infected else BONE, buttons=buttons)


def rewards(view: ZombieView) -> Post:
    if view.own is None:
        raise Forbidden("Rewards are for survivors, and you have none here. Make one with /game join.")
    own, usable = view.own.sheet, ACTIONS.offered(view, [moves.BOOST, moves.HEAL, moves.NAME_TOOL])
    text = lines(
        f"**+{BOOST} on a roll:** {own.boosts}. Each lifts a roll of yours that is still short." if own.boosts else "",
        f"**Healings:** {own.heals}. Each heals another survivor's wound." if own.heals else "",
        "**New tools** work at once, and you can name them whenever you like." if moves.NAME_TOOL.offered(view) else "",
    )
    nothing = "You have no reward to use. They come from milestones, finished stacks, `/explore` and `/scavenge`."
    return Post(text or nothing, NIGHT, buttons=usable)


def _facts(sheet: Sheet, view: ZombieView) -> str:
    traits = [
        f"- ~~{plain(trait.name)}~~ {trait.dice}d6, spent" if trait.spent else f"- {bold(trait.name)} {trait.dice}d6"
        for trait in sheet.traits
    ]
    penalty = sheet.wounded + sheet.shortages
    status = ", ".join(words.statuses(sheet, view)) or "unhurt"
    if penalty and sheet.fate == "alive":
        status += f" (−{penalty} on every die)"
    rewards = true_keys(
        {f"+{BOOST} on a roll ×{sheet.boosts}": sheet.boosts, counted(sheet.heals, "healing"): sheet.heals}
    )
    return lines(
        f"## {plain(sheet.name)}",
        small(f"{mention(sheet.seat)} plays {bold(sheet.name)}" + (f", on {plain(sheet.team)}" if sheet.team else "")),
        f"**Status:** {status}",
        *traits,
        f"**Tools** ({TOOL_DICE}d6 each, once): {words.toolkit(sheet.tools) or 'none'}",
        f"**Rewards:** {', '.join(rewards)}" if rewards else "",
    )


def _infection(own: Own) -> str:
    if not (own.knows_infected and own.sheet.fate == "alive"):
        return ""
    news = "**You are infected**, and turn on a 1 in 6 each dusk."
    return news if own.sheet.disclosed else f"{news} The others do not know."


def _next(own: Own, view: ZombieView) -> str:
    """What to do now, in one line."""
    sheet = own.sheet
    team = next((team for team in view.teams if team.name == sheet.team), None)
    move = f"**Your move on Day {view.day}.**"
    advised, mission = advise(view), view.mission.name if view.mission else ""
    cases = [
        (moves.START.offered(view), "You are in. **Start the game** once everyone has joined."),
        (view.table.phase == "lobby", "You are in. Wait for the game to start."),
        (view.table.stopped, "**The X-card has stopped play.** Nothing is wanted of you just now."),
        (view.table.phase != "playing", "The game is over. You may write an epilogue."),
        (
            moves.STALK.offered(view) and sheet.fate != "alive",
            "You can **Stalk** the living, and **Join** as someone new.",
        ),
        (sheet.fate != "alive", "**Join** brings in a new survivor at the next dawn."),
        (sheet.arriving, "You come in at the next dawn."),
        (moves.COME_BACK.offered(view), "You are not awaited. Any action brings you back."),
        (moves.DEFEND.offered(view), "**You are under attack.** Defend before dusk, or you roll a bare 2d6."),
        (moves.RENARRATE.offered(view), "**Your narration was vetoed.** Write another: the dice stand."),
        (
            own.order is not None,
            f"Your standing order is to roll against {plain(own.order or '')} at dusk, if it is needed.",
        ),
        (
            moves.BOOST.offered(view) and not sheet.ready,
            f"You have rolled, and can still **Add +{BOOST}**. Then press **Ready**.",
        ),
        (sheet.ready and sheet.today == "acted", "You are ready for dusk."),
        (sheet.ready, "You are ready for dusk. Unless you act before it, you rest."),
        (sheet.today == "acted", "You have acted today. **Ready** tells the others that dusk can come."),
        (sheet.today == "resting", "You are resting, and can still change your mind. **Ready** lets dusk come."),
        (not moves.ACT.offered(view) and sheet.sleepless, f"Every trait is spent. {SLEEPLESS} Press **Ready**."),
        (not moves.ACT.offered(view), "Every trait is spent, so today is for **Rest**."),
        (
            own.mission is not None,
            f"**Your team needs you.** Act in {room_link(team.room) if team else 'its channel'}.",
        ),
        (view.mission is not None, f"{move} {plain(on_no_team(mission, has_gm=view.table.has_gm))}"),
        (sheet.sleepless, f"{move} {SLEEPLESS}"),
        (isinstance(advised and advised.command, Rest), f"{move} This is a good day to **Rest**."),
    ]
    return next(
        (line for holds, line in cases if holds),
        f"{move} Act against a threat, or rest to get spent traits back.",
    )
