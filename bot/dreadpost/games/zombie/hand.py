"""Picking up dice and throwing them: the /tag page and the forms that end in a roll."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean

from dreadpost.games.zombie import words
from dreadpost.plugin import BONE, Ask, Button, Choice, Form, Menu, Pick, Post, Request, Submit, named, plugin_of
from dreadpost.plugin.actions import Fields, Typed
from dreadpost.plugin.text import clip, lines, percent, plain, quote, small
from dreadpost_rules.model import Elsewhere, Illegal, Stale
from dreadpost_rules.names import TEXT_LIMIT, counted, one_of, pick
from dreadpost_rules.zombie import adviser, events, moves, orders, tagging
from dreadpost_rules.zombie.day import BARE_DICE, Act
from dreadpost_rules.zombie.dice import Pool, chance, in_percent, mean_face
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.state import TOOL_DICE
from dreadpost_rules.zombie.view import Front, Hand, Own, ZombieView

NARRATION_HINT = "Tell the attempt, not the result: the dice decide that"
NARRATION = Ask("narration", "What do you try?", TEXT_LIMIT, NARRATION_HINT, long=True)


def targets(own: Own, fronts: Iterable[Front], chosen: Front | None = None) -> list[Choice]:
    def hint(front: Front) -> str:
        if own.mortal and front.cost == "physical" and front.aim != "mission" and front.needs and not front.efforts:
            return f"You would lead, and you {'die' if own.sheet.wounded else 'could die'} if it falls short"
        if front.aim == "explore" and not front.efforts:
            return f"For {words.FINDS[front.stack]}. If it fails, {words.failure(front.cost)}"
        if front.aim == "scavenge" and not front.efforts:
            return "For two tools each. If it fails, the leader takes a wound"
        if front.verdict == "neglected":
            return f"Nobody is on it. At dusk {words.at_dusk(front)}"
        if front.aim == "mission":
            return "Your team's mission. The highest total that passes wins"
        if front.verdict == "waited":
            return f"{words.label(front)}. It can wait today"
        return f"{len(front.efforts)} on it so far" if front.efforts else words.label(front)

    best = _best(own)
    return [
        Choice(f.key, words.listing(f), f"{_chance(best, f, own)} with {best}d6. {hint(f)}", f == chosen)
        for f in fronts
    ]


def traits(own: Own, fronts: Sequence[Front]) -> list[Choice]:
    """A form cannot answer a pick, so each trait gives its odds against everything that it might be thrown at."""
    held = own.hand.trait if own.hand else None
    return [
        Choice(trait.name, f"{trait.name} ({trait.dice}d6)", _chances(trait.dice, fronts, own), trait.name == held)
        for trait in own.sheet.traits
        if not trait.spent
    ]


def tools(own: Own, fronts: Sequence[Front] = ()) -> list[Choice]:
    held, choices, dice = list(own.hand.tools if own.hand else ()), [], _best(own)
    for number, tool in enumerate(own.sheet.tools, 1):
        odds = f"{dice}d6 and {counted(number, 'tool')}: {_chances(dice + TOOL_DICE * number, fronts, own)}"
        # A menu's values must differ, and tools may share a name.
        choices.append(Choice(f"{number - 1} {tool}", f"{tool} (+{TOOL_DICE}d6)", odds, tool in held))
        if tool in held:
            held.remove(tool)
    return choices


def _against_bare_hands(dice: int, own: Own) -> str:
    defences = product(range(1, 7), repeat=BARE_DICE)
    odds = fmean(chance([Pool(dice, own.sheet.penalty)], sum(faces) + 1) for faces in defences)
    return f"{in_percent(odds)} to beat an unhurt 2d6"


def _best(own: Own) -> int:
    """The dice of the trait in hand, or else of the best that is left."""
    unspent = {trait.name: trait.dice for trait in own.sheet.traits if not trait.spent}
    return unspent.get(own.hand.trait or "" if own.hand else "") or max(unspent.values(), default=BARE_DICE)


def _chance(dice: int, front: Front, own: Own) -> str:
    return in_percent(chance([Pool(dice, own.sheet.penalty)], front.short))


def _chances(dice: int, fronts: Sequence[Front], own: Own) -> str:
    if len(fronts) == 1:
        return f"{_chance(dice, fronts[0], own)} to {'beat it' if fronts[0].needs else 'put this side ahead'}"
    main = [front for front in fronts if front.efforts or front.aim not in ("explore", "scavenge")] or fronts
    odds = [f"{clip(front.name.removeprefix('The '), 13)} {_chance(dice, front, own)}" for front in main[:4]]
    return " · ".join(odds) or f"Rolls about {int(dice * mean_face(own.sheet.penalty))}"


def tools_in(picks: list[str]) -> list[str]:
    return [pick.partition(" ")[2] for pick in picks]


def tag(**changes: str | list[str] | None) -> Submit:
    return Submit(tagging.Tag.model_validate(changes), then=page)


def page(request: Request) -> Post:
    view = request.view_of(ZOMBIE)
    own, prompt = view.own, words.today(view.day)
    if not (own and own.hand):
        return plugin_of(request).sheet(view, view.table.viewer.seat)
    hand = own.hand
    aimed = [hand.target] if hand.target else own.choices
    menus = [
        Menu("Against which threat?", "tag against", targets(own, own.choices, hand.target), prompt),
        Menu("With which trait?", "tag trait", traits(own, aimed), prompt, least=0),
        Menu("Any tools? Each is used up", "tag tools", tools(own, aimed), prompt, least=0, most=len(own.sheet.tools)),
    ]
    roll = [Button("Roll", "throw", prompt, style="primary")] if hand.chance is not None else []
    back = ", which brings you back into play" * (moves.COME_BACK.offered(view))
    colour = words.COLOURS[hand.target.stack] if hand.target else BONE
    return Post(
        lines(*_odds(hand, wounded=own.sheet.wounded), small(f"Nothing is spent until you roll{back}.")),
        colour,
        menus=menus,
        buttons=roll,
    )


def _odds(hand: Hand, *, wounded: bool) -> list[str]:
    target = hand.target
    dice = words.pool(hand.trait, hand.dice - TOOL_DICE * len(hand.tools), hand.tools) or "Bare hands"
    held = f"**{dice}**" if hand.trait and not hand.tools else f"{dice} = **{hand.dice}d6**"
    held += f", −{hand.penalty} on every die" if hand.penalty else ""
    if target is None:
        return ["### Pick a threat", held if hand.dice else "Then pick one trait, and any tools."]
    heading = [
        f"### {plain(words.titled(target.name, target.aim))}",
        quote(target.description),
        f"It {words.standing(target)}." if target.needs else "",
    ]
    if hand.chance is None:
        return [*heading, "Pick one trait, and any tools."]
    if target.needs and target.total >= target.needs:
        return [*heading, held, "Only the highest team wins, so more dice still help."]
    goal = "beat it" if target.needs else "put this side ahead"
    role = ""
    if hand.leads:
        death = "**you die**, since you are wounded already" if wounded else "**you die** of any other wound tonight"
        cost = death if hand.lethal else words.failure(target.cost)
        role = f"You would lead, and others can add their dice until dusk. If it falls short, {cost}."
    elif target.aim in ("stack", "turned", "explore", "scavenge"):
        role = "You would help, and risk nothing."
    return [*heading, held, f"**{percent(hand.chance)}** to {goal} with this roll.", role]


def _holding(request: Request, what: str | None, against: str | None = None) -> Own:
    """The player's view as if they had tagged these, so that what they typed reaches a form."""
    request.check(tagging.Tag(what=what, against=against))
    own = request.view_of(ZOMBIE).own
    assert own
    hand = own.hand or Hand(None, (), None, 0, 0, None, leads=False, lethal=False)
    if what:
        sheet = [*(trait.name for trait in own.sheet.traits), *own.sheet.tools]
        held = [
            one_of(name, sheet, "trait or tool of yours") for name in tagging.itemised(what, sheet, own.sheet.tools)
        ]
        trait = next((name for name in held if name not in own.sheet.tools), None)
        hand = hand._replace(trait=trait, tools=tuple(name for name in held if name in own.sheet.tools))
    if against:
        names = [(name, front) for front in own.choices for name in (front.key, front.name, words.label(front))]
        hand = hand._replace(target=pick(against, names, "threat"))
    return replace(own, hand=hand)


def act_form(
    request: Request, *, aim: str | None = None, key: str | None = None, what: str | None = None, narration: str = ""
) -> Form:
    """One form for the threat, the trait, the tools and the narration."""
    view = request.view_of(ZOMBIE)
    own = _holding(request, what)
    defending = moves.DEFEND.offered(view) and aim in (None, "defence") and key in (None, own.choices[0].key)
    if not (defending or moves.ACT.offered(view)):
        raise Illegal(tagging.no_trait_left(sleepless=own.sheet.sleepless))
    choices = [front for front in own.choices if aim in (None, front.aim) and key in (None, front.key)]
    if not choices:
        raise Stale("That is beaten already, or not open to you. Press Act on the board to see what is.")
    if request.arg and choices[0].verdict != "failed" and choices[0].aim not in events.LEADERLESS:
        raise Stale("Nobody leads against that now: the roll was taken back. Press Act if you mean to lead.")
    held = own.hand.target if own.hand else None
    obvious = len(choices) == 1 or defending or choices[0].aim == "mission"
    chosen = held if held in choices else choices[0] if obvious else None
    _require_own_room(chosen, request)
    leading = "" if defending or own.mission else "Whoever rolls on it first leads, and pays if it falls short"
    bare = (
        f"Empty, it is a bare 2d6: {_chance(BARE_DICE, choices[0], own)}" if defending else "It is spent until you rest"
    )
    fields: Fields = [
        Pick("against", "Against which threat?", targets(own, choices, chosen), leading),
        Pick("trait", "With which trait?", traits(own, choices), bare, required=not defending),
        Pick("tools", "Any tools?", tools(own, choices), "Each is used up", required=False, most=len(own.sheet.tools)),
        _narration(own, optional=defending)._replace(default=narration),
    ]
    return Form(f"Day {view.day}: {own.sheet.name}", "acted", fields, words.today(view.day), request.arg)


def _narration(own: Own | None, *, optional: bool = False) -> Ask:
    if own and own.has_posted:
        return NARRATION._replace(hint=adviser.POST_TELLS_IT, required=False)
    return NARRATION._replace(required=not optional)


def throw_form(request: Request) -> Form | Act:
    """Rolls what is tagged, asking for whatever is missing."""
    view = request.view_of(ZOMBIE)
    hand = view.own.hand if view.own else None
    if not (hand and hand.target and hand.chance is not None):
        return act_form(request)
    if hand.target.aim == "defence" and moves.DEFEND.offered(view):
        return Act()
    request.check(Act(text="…"))
    field = _narration(view.own)._replace(label=f"What do you try? ({in_percent(hand.chance)} to succeed)")
    return Form(hand.target.name, "throw", [field], words.today(view.day))


def attack_form(view: ZombieView) -> Fields:
    own = view.own
    assert own
    dice = {trait.name: trait.dice for trait in own.sheet.traits}
    with_odds = [each._replace(description=_against_bare_hands(dice[each.value], own)) for each in traits(own, ())]
    bare = f"Empty, it is a bare 2d6. {_against_bare_hands(BARE_DICE, own)}"
    return [
        Pick("target", "Whom?", named(own.attackable), "The lower total takes a wound"),
        Pick("trait", "With which trait?", with_odds, bare, required=False),
        Pick("tools", "Any tools?", tools(own), "Only with a trait", required=False, most=len(own.sheet.tools)),
        NARRATION._replace(required=False),
    ]


def order_form(request: Request, options: Typed) -> Form:
    view = request.view_of(ZOMBIE)
    own, narration = _holding(request, options.get("what"), options.get("against")), options.get("narration", "")
    choices = [front for front in own.choices if front.aim in ("stack", "turned", "mission")]
    chosen = own.hand.target if own.hand else None
    if "against" in options and chosen not in choices:
        raise Illegal("A standing order is for a threat or a mission. Runs and fights are rolled there and then.")
    if not (choices and traits(own, choices)):
        raise Illegal("A standing order needs an unspent trait, and a threat that is not beaten yet.")
    fields: Fields = [
        Pick(
            "against",
            "If this still stands at dusk",
            targets(own, choices, chosen),
            "If it is beaten by then, you rest",
        ),
        Pick("trait", "Roll with this trait", traits(own, choices)),
        Pick("tools", "Any tools?", tools(own, choices), required=False, most=len(own.sheet.tools)),
        Ask("narration", "What will you try?", orders.ORDER_LIMIT, NARRATION_HINT, narration, long=True),
    ]
    return Form("Standing order", "order", fields, words.today(view.day))


def _require_own_room(front: Front | None, request: Request) -> None:
    """Before a form, so that nobody writes a mission's narration in the wrong channel."""
    room = request.table.viewer.room
    here = request.interaction.channel_id, getattr(request.interaction.channel, "parent_id", None)
    if front and front.aim == "mission" and room not in map(request.record.room_at, here):
        raise Elsewhere("Your team is on a mission, and rivals could read a roll made here. Nothing was spent.", room)
