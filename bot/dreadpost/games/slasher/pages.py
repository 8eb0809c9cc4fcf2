"""Private pages: a sheet, the dice in hand, and an idea for a scene."""

from dreadpost.games.slasher import board, buttons, fields, words
from dreadpost.games.slasher.actions import ACTIONS, framing
from dreadpost.plugin import AMBER, BLOOD, BONE, MY_SHEET, NIGHT, SAY, Button, Choice, Menu, Post, Request
from dreadpost.plugin.text import bold, lines, names, paragraphs, percent, plain, small
from dreadpost_rules.model import Seat, Untimely
from dreadpost_rules.names import listed, true_keys
from dreadpost_rules.slasher import moves, npcs, pools
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.odds import chance
from dreadpost_rules.slasher.state import Kind
from dreadpost_rules.slasher.view import Pickup, Sheet, SlasherView

HEADINGS: dict[Kind, str] = {"trait": "Traits", "relationship": "Relationships", "object": "Carrying"}
# Discord gives the two menus a row each, which leaves room for these.
WITH_DICE_IN_HAND = (
    moves.LABEL, moves.POSSESS, moves.FLEE, moves.ARENA, moves.NAME_DICE, moves.NAME_NPC, moves.TAKE, moves.PROPOSE,
    moves.CONSENT, moves.STRIKE, moves.CALL_OFF, moves.GIVE,
)  # fmt: skip


def sheet(view: SlasherView, seat: Seat | None) -> Post:
    shown, own = view.sheet_of(seat), seat == view.table.viewer.seat
    if shown is None:
        nobody = "You have no character in this game." if own else "That member has no character in this game."
        return Post(nobody, buttons=ACTIONS.offered(view) if own else ())
    if not own:
        return Post(_sheet(view, shown), BONE)
    you = view.you
    text = paragraphs(
        _sheet(view, shown),
        *(_sheet(view, view.sheet(name)) for name in you.acting_as if name != shown.name),
        lines(
            small(f"Standing orders: {words.orders(you.answer, you.blows, you.press_on)}.") if you.ordering else "",
            small(f"Your sealed ballot names {names(you.ballot)}.") if you.ballot else "",
            small("Your frame for the next scene is held. Framing again replaces it.") if you.holding else "",
        ),
        _absence(view),
        board.waiting(view),
    )
    return Post(text, BONE if shown.alive else BLOOD, buttons=[*ACTIONS.offered(view), *buttons.npc_buttons(view)])


def next_page(request: Request) -> Post:
    view = request.view_of(SLASHER)
    if view.you.pickup:
        return _pickup(view, view.you.pickup)
    return moves_page(request)


def moves_page(request: Request) -> Post:
    view = request.view_of(SLASHER)
    idle = "The host starts the game once everyone has joined." if view.table.phase == "lobby" else "The game is over."
    text = paragraphs(board.tracker(view), _absence(view), board.waiting(view)) or idle
    always = [SAY, MY_SHEET] if view.table.phase == "playing" else [MY_SHEET]
    return Post(text, NIGHT, buttons=[*ACTIONS.offered(view), *buttons.npc_buttons(view), *always])


def idea_page(request: Request) -> Post:
    view = request.view_of(SLASHER)
    if not view.you.ideas:
        raise Untimely("Ideas are for whoever is about to frame a scene. /board shows whose turn it is.")
    number, prompt = (request.numbers()[0] if request.arg else 0) % len(view.you.ideas), framing(view).prompt(view)
    idea = view.you.ideas[number]
    text = lines(f"### {plain(idea.location)}", f"With {words.people(idea.cast)}", f"> {plain(idea.hook)}")
    use = Button("Use this", "use idea", prompt, str(number), "primary")
    return Post(text, NIGHT, buttons=[use, Button("Another", "idea", prompt, str(number + 1))])


def _absence(view: SlasherView) -> str:
    if not view.table.absent(view.table.viewer.seat):
        return ""
    return "**You are still away.** A move that the table can see brings you back. Until then, nobody can cast you."


def _sheet(view: SlasherView, shown: Sheet) -> str:
    roles = true_keys({"the slasher": shown.slasher and not shown.masked, "the Protagonist": shown.protagonist})
    place = f"At {plain(view.places[shown.card].name)}" if shown.card is not None else ""
    groups = (", ".join(words.entry(e) for e in shown.entries if e.group == n) for n in range(len(npcs.GROUPS)))
    return lines(
        f"### {', '.join([plain(shown.name), *roles])}",
        shown.stats,
        *(f"- {group}" for group in groups if group),
        *(_entries(shown, kind) for kind in HEADINGS),
        f"**Conditions:** {words.explained(shown.active) or 'none active'}" if shown.inactive or shown.active else "",
        small(f"Could still become {listed([*shown.inactive, 'Dead'], 'or')}.")
        if shown.inactive and shown.alive
        else "",
        small(place),
    )


def _entries(shown: Sheet, kind: Kind) -> str:
    held = [words.entry(each) for each in shown.entries if each.kind == kind and each.group is None]
    held += [f"*{pools.spell(shown.unnamed[kind])} unnamed*"] if kind in shown.unnamed else []
    return f"**{HEADINGS[kind]}:** {', '.join(held)}" if held else ""


def _pickup(view: SlasherView, pickup: Pickup) -> Post:
    assert view.conflict
    prompt, held = view.conflict.prompt, [each for each in pickup.handfuls if each.tagged]
    choices = {h.tag: Choice(h.tag, h.name, pools.spell(h.dice), h.tagged) for h in pickup.handfuls if h.tag}
    allied = any(pickup.names[0] in side and len(side) > len(pickup.names) for side in view.conflict.sides)
    text = paragraphs(
        lines(
            f"### {names(pickup.names)}: {view.conflict.arena}",
            words.stakes(view.conflict.sides, view.conflict.stakes),
            *(f"- {plain(each.name)}: {pools.spell(each.dice)}" for each in held),
            f"- Left from before: {words.best_of(pickup.ours.faces)}" if pickup.ours.faces else "",
        ),
        lines(_odds(pickup), small("That is if your allies tag nothing.") if allied else ""),
        "**Label one or two of the slasher's dice before it rolls.**" if pickup.owes_label else "",
        small("Your best two dice count. Tag what fits the story to add its dice. Tags are sealed until the throw."),
    )
    others = ACTIONS.offered(view, WITH_DICE_IN_HAND)
    if pickup.owes_label:
        main = [others.pop(0)._replace(style="primary")]
    else:
        main = [Button("Roll", "throw", prompt, style="primary"), Button("Narrate and roll", "narrate", prompt)]
    everything = [Button("Tag all", "tag", prompt, "all")] if not all(c.chosen for c in choices.values()) else []
    menus = [
        Menu("Tag what helps, for more dice", "tag", list(choices.values()), prompt, least=0, most=25),
        Menu("If I lose", "if beaten", fields.answers(view), prompt),
    ]
    return Post(text, AMBER, buttons=[*main, *everything, *others], menus=menus)


def _odds(pickup: Pickup) -> str:
    def against(hand_is: str, odds: tuple[float, float]) -> str:
        return f"{bold(percent(odds[0]))} to win{hand_is} (tie {percent(odds[1])})"

    best, worst = ((float(c.win), float(c.tie)) for c in (chance(pickup.ours, h) for h in (pickup.least, pickup.most)))
    if best == worst:
        return against(" this exchange", best)
    return lines(against(" if the other side tags nothing", best), against(" if it tags everything", worst))
