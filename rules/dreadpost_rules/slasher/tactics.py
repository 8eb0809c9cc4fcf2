"""The adviser's part in conflicts: arming, when the slasher strikes, and what to do with the dice."""

from typing import NamedTuple

from dreadpost_rules.game import Advice, Blank
from dreadpost_rules.names import NAME_LIMIT, fold, listed
from dreadpost_rules.slasher import conflict_lines, moves, scene_lines
from dreadpost_rules.slasher.attacks import Attack, Commit, usual_stakes
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.conditions import mildest
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.objects import NameObject, TakeObject
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.prompts import LEAVES
from dreadpost_rules.slasher.stakes import HARMED_ENOUGH, STAKES_LIMIT, AnswerStakes
from dreadpost_rules.slasher.state import Condition, Kind
from dreadpost_rules.slasher.stories import ANYTOWN
from dreadpost_rules.slasher.teenagers import TEENAGERS
from dreadpost_rules.slasher.view import Participant, Sheet, SlasherView

ARMED_ENOUGH = 2
# The masked slasher kills nobody until this many of its dice are labelled.
KILLS_FROM = 8
SAFE_EDGE = 0
LATER_TIES = ("Would do anything for {}", "Was there that night with {}", "Promised to get {} home", "Believes {}")


def arm(view: SlasherView, me: Sheet) -> Advice | None:
    if view.scene_card is None or sum(each.kind == "object" for each in me.entries) >= ARMED_ENOUGH:
        return None
    place, why = view.places[view.scene_card], "What you carry adds its dice to every conflict."
    why = f"You are in a conflict, with just time to grab something before you roll. {why}" if view.conflict else why
    if lying := [each for each in place.objects if not each.fixed]:
        best = max(lying, key=lambda each: max(each.dice))
        return Advice(f"Pick up {best.name}", why, TakeObject(name=best.name))
    thing = _unused_object(view, place.name)
    if not (thing and place.dice):
        return None
    dice = spell([sides for sides in place.dice if sides == max(place.dice)][:2])
    carried = sum(each.kind == "object" for sheet in view.sheets if not sheet.masked for each in sheet.entries)
    found = carried + sum(len(each.objects) for each in view.places)
    blanks = [
        Blank("name", "What do you find?", limit=NAME_LIMIT),
        Blank("text", "How do you come by it?", view.line(scene_lines.FINDS, found, thing=thing.lower())),
    ]
    return Advice(f"Arm yourself ({dice})", why, NameObject(name=thing, dice=dice, take=True), blanks)


def _unused_object(view: SlasherView, place: str) -> str | None:
    """An object from the story whose name is free, from this place if it has one."""
    piles = [each.objects for each in view.places] + [each.entries for each in view.sheets]
    taken = {fold(entry.name) for pile in piles for entry in pile}
    settings = (*sorted(view.story.places, key=lambda each: each.name != place), *ANYTOWN.places)
    return next((name for each in settings for name in each.objects if fold(name) not in taken), None)


def confront(view: SlasherView, me: Sheet) -> Advice | None:
    """The bot rolls for a slasher who has no player, but never opens a conflict."""
    unplayed = [each.name for each in view.sheets if each.slasher and each.alive and each.player is None]
    if not (view.revealed and unplayed and me.in_scene and not me.slasher and moves.ATTACK.offered(view)):
        return None
    commit, blanks = _plan(view, me, mortal=True)
    attack = Attack(**dict(commit), against=", ".join(unplayed), lethal=True)
    why = "Nobody is here to play the slasher, so the bot rolls for them. Your life is the stakes, and so is theirs."
    blank = Blank("text", "What do you do?", _reckoning(view, me))
    return Advice(f"Fight {listed(unplayed)} to the death", why, attack, [blank, *blanks])


def strike(view: SlasherView, me: Sheet) -> Advice | None:
    if not moves.ATTACK.offered(view) or not view.quiet or me.seat in view.finished:
        return None
    slasher = view.sheet(view.you.acting_as[0])
    prey = [each for each in view.sheets if each.in_scene and each.on_stage and each.seat and not each.slasher]
    if not (slasher.slasher and prey):
        return None
    names = [each.name for each in prey]
    # A side can lose one exchange for each Blow that it has left, and each two extra dice win about one.
    edge = len(slasher.inactive) + len(view.omens) / 2 - sum(len(each.inactive) for each in prey)
    deadly = view.finale or len(prey) == 1 or edge >= SAFE_EDGE
    if moves.LURK.offered(view) and not deadly and view.has_struck:
        why = f"{listed(names)} are too many at once. Let this scene go by, and add 2d10 to your next strike."
        return Advice(
            "Lurk", why, Lurk(), [Blank("text", "What do they not see?", view.line(scene_lines.LURKS, view.scene))]
        )
    approach = _unmasked(view, names[0], deadly=deadly) if view.revealed else _masked(view, prey)
    return _attack(view, slasher, names, approach)


class _Approach(NamedTuple):
    lethal: bool
    arena: str
    example: str
    why: str


def _masked(view: SlasherView, prey: list[Sheet]) -> _Approach:
    living = sum(each.alive and each.seat is not None for each in view.sheets)
    ripe = view.labelled >= KILLS_FROM and any(len(each.active) >= view.shield for each in prey)
    lethal = ripe and living - len(prey) >= LEAVES
    arena = "Fighting" if lethal or view.scene % 3 != 1 else "Fleeing"
    assert view.scene_card is not None
    here = next((each for each in view.story.places if each.name == view.places[view.scene_card].name), None)
    entrance = here.strike if here and view.first_visit else ""
    why = "You play the slasher in this scene. Each attack labels a little more of it, and brings the reveal nearer."
    return _Approach(lethal, arena, entrance or view.line(conflict_lines.STRIKES, view.scene), why)


def _unmasked(view: SlasherView, victim: str, *, deadly: bool) -> _Approach:
    example = _unmasked_strike(view, victim)
    why = "It is to the death, and that binds you too." if deadly else "Together they could kill you. Wear them down."
    return _Approach(deadly, "Fighting", example if view.has_struck else f"“{view.story.motive}” {example}", why)


def _attack(view: SlasherView, slasher: Sheet, names: list[str], approach: _Approach) -> Advice:
    lethal, arena, example, why = approach
    stakes, counter = usual_stakes(hunting=True, lethal=lethal, revealed=view.revealed)
    commit, blanks = _plan(view, slasher, mortal=lethal and view.revealed)
    attack = Attack(
        **dict(commit), against=", ".join(names), arena=arena, stakes=stakes, counter=counter, lethal=lethal
    )
    # A form holds five fields, so labels take the place of the line for a Blow.
    first, last = (blanks[:1], blanks[-1:]) if attack.naming else (blanks, [])
    blanks = [
        Blank("text", "How does the slasher come?", example),
        *first,
        Blank("stakes", "If I win…", limit=STAKES_LIMIT),
        Blank("counter", "If you win…", required=False, limit=STAKES_LIMIT),
        *last,
    ]
    verb = "Try to kill" if lethal else "Attack" if arena == "Fighting" else "Chase"
    return Advice(f"{verb} {listed(names)}", why, attack, blanks)


def in_conflict(view: SlasherView, me: Sheet) -> Advice | None:
    conflict = view.conflict
    if conflict is None:
        return None
    if moves.ACCEPT.offered(view):
        why = f"They propose: {conflict.proposed}. The board has a button to refuse."
        return Advice("Accept the new stakes", why, AnswerStakes(accept=True))
    mine = next((each for each in conflict.participants if each.awaited and each.name in view.you.acting_as), None)
    if mine is None:
        return _join(view, me) if moves.SIDE.offered(view) and me.name in view.you.onlookers else None
    actor = view.sheet(mine.name)
    if moves.ROLL.offered(view):
        if actor is me and not (me.slasher or view.you.spoken) and (advice := arm(view, me)):
            return advice
        return _roll_everything(view, actor, mine)
    return _blow_or_give(view, actor, mine) if view.awaits(me.seat) else None


def _roll_everything(view: SlasherView, actor: Sheet, mine: Participant) -> Advice:
    assert view.conflict
    commit, blanks = _plan(view, actor, mortal=mine.mortal, blown=mine.blows > 0)
    foes, stakes = listed(view.conflict.sides[1 - mine.side]), view.conflict.stakes
    outcomes = (("win", stakes[mine.side]), ("lose", stakes[1 - mine.side]))
    why = [f"If you {result}: {outcome}" for result, outcome in outcomes if outcome]
    why.append(f"{'Your life is the stakes. ' * mine.mortal}The best two dice a side count. {_if_beaten(commit)}")
    return Advice(f"Roll everything against {foes}", "\n".join(why), commit, [_effort(view, actor), *blanks])


def _blow_or_give(view: SlasherView, actor: Sheet, mine: Participant) -> Advice:
    costs = mildest(view.you.blow_costs)
    survivable = costs or not actor.could_suffer
    worth_it = mine.mortal or view.you.loss_costs or actor.masked
    if moves.BLOW.offered(view) and survivable and worth_it:
        blank = Blank("text", "How does it land?", _blow_line(view, actor, costs), required=False)
        why = "You lost that exchange. " + ("To give is to die." if mine.mortal else "Giving would cost as much.")
        what = f"Take the Blow as {costs[0]}" if costs else "Take the Blow"
        return Advice(what, why, TakeTheBlow(condition=next(iter(costs), None)), [blank])
    blank = Blank("text", "How do you lose?", _give_line(view, actor, mortal=mine.mortal), required=False)
    why = "No Blow is left but the last." if mine.mortal else "You lost that exchange, and a Blow would cost you more."
    return Advice("Give", why, Give(), [blank])


def _join(view: SlasherView, me: Sheet) -> Advice | None:
    assert view.conflict
    people = [view.sheet(each.name) for each in view.conflict.participants]
    sides = {each.side for each, sheet in zip(view.conflict.participants, people, strict=True) if sheet.slasher}
    if len(sides) != 1 or view.conflict.call != "roll" or any(each.name in view.you.acting_as for each in people):
        return None
    allies = listed(each.name for each in people if each.slasher == me.slasher)
    mortal = any(each.mortal for each in view.conflict.participants) and len(me.active) >= view.shield
    commit, blanks = _plan(view, me, mortal=mortal)
    why = (
        f"A side pools its dice, and shares its fate. {'Your life would be the stakes. ' * mortal}{_if_beaten(commit)}"
    )
    return Advice(f"Stand with {allies}", why, commit, [_effort(view, me), *blanks])


def _plan(view: SlasherView, actor: Sheet, *, mortal: bool, blown: bool = False) -> tuple[Commit, list[Blank]]:
    """Everything is tagged. A Blow is taken to save a life, or if losing would cost a Condition anyway."""
    costs = mildest(actor.inactive)
    blows = costs if mortal else costs[: len(actor.active) < HARMED_ENOUGH and not blown]
    fights_on = bool(blows) or (actor.masked and not blown) or mortal
    naming = view.you.labels if actor.masked else ", ".join(undiscovered(view, actor) if mortal else ())
    unarmed = actor.masked and not any(each.kind == "object" for each in actor.entries)
    commit = Commit(
        what="all",
        naming=naming,
        weapon=view.story.weapon if unarmed else "",
        if_beaten="blow" if fights_on else "give",
        conditions=", ".join(blows),
    )
    label = "What do we glimpse? Labels, and their dice" if actor.masked else "What do we learn about you?"
    blanks = [Blank("naming", label, required=False, limit=200)] if naming else []
    if fights_on:
        blanks.append(
            Blank("blow_line", "My line, if I take the Blow…", _blow_line(view, actor, blows), required=False)
        )
    blanks.append(Blank("give_line", "My line, if I lose…", _give_line(view, actor, mortal=mortal), required=False))
    return commit, blanks


def undiscovered(view: SlasherView, actor: Sheet) -> list[str]:
    """Undetermined dice, the biggest first. Traits go before relationships, which is how they are read."""
    if actor.seat != view.table.viewer.seat or actor.slasher:
        return []
    taken, number = {fold(each.name) for each in actor.entries}, view.number(actor)
    friends = sorted(
        (s for s in view.sheets if s.seat and s is not actor and not s.slasher),
        key=lambda s: (not s.in_scene, not s.alive),
    )
    ties = [tie.format(each.name) for each in friends if each.name.isalpha() for tie in LATER_TIES[number % 2 :: 2]]
    ideas: dict[Kind, list[str]] = {
        "trait": [*TEENAGERS[number % len(TEENAGERS)].later, "Stubborn"],
        "relationship": [*(tie for tie in ties if len(tie) <= NAME_LIMIT), "Home", "An old promise", "Gran"],
    }
    entries = []
    for kind, names in ideas.items():
        free, dice = [name for name in names if fold(name) not in taken], actor.unnamed.get(kind, ())
        handfuls = [[each for each in dice if each == sides] for sides in sorted(set(dice), reverse=True)]
        entries += [f"{name} {spell(handful)}" for name, handful in zip(free, handfuls, strict=False)]
    return entries


def _if_beaten(commit: Commit) -> str:
    if commit.if_beaten == "give":
        return "If you are beaten, you give."
    as_what = f" as {commit.conditions.replace(', ', ', then ')}" if commit.conditions else ""
    return f"If you are beaten, you take the Blow{as_what}."


def _effort(view: SlasherView, actor: Sheet) -> Blank:
    assert view.conflict
    arena = view.conflict.arena
    if actor.masked:
        example = view.line(conflict_lines.STRIKES, view.scene)
    elif actor.slasher:
        example = _unmasked_strike(view, next(e.name for e in view.conflict.participants if e.name != actor.name))
    elif arena == "Fighting" and view.revealed and _faces_slasher(view):
        example = _reckoning(view, actor)
    else:
        # The examples of fighting and fleeing are about the slasher.
        examples = conflict_lines.EFFORTS[arena if _faces_slasher(view) else "Social"]
        example = view.line(examples, view.turn(actor), thing=_in_hand(actor))
    return Blank("text", "What do you do?", example)


def _unmasked_strike(view: SlasherView, victim: str) -> str:
    if view.finale:
        # These are in order, whatever the deal.
        return view.line(conflict_lines.LAST_STRIKES[: view.finales][-1:], 0, victim=victim)
    return view.line(conflict_lines.UNMASKED_STRIKES, view.scene, victim=victim)


def _reckoning(view: SlasherView, actor: Sheet) -> str:
    if view.finale and view.finales == 1:
        return view.line(conflict_lines.LAST_STANDS, view.number(actor), thing=_in_hand(actor))
    return view.line(conflict_lines.RECKONINGS, view.turn(actor), thing=_in_hand(actor))


def _in_hand(actor: Sheet) -> str:
    return next((f"the {each.name.lower()}" for each in reversed(actor.entries) if each.kind == "object"), "my bag")


def _faces_slasher(view: SlasherView) -> bool:
    """With no conflict yet, they are about to open one against it."""
    return view.conflict is None or any(view.sheet(each.name).slasher for each in view.conflict.participants)


def _blow_line(view: SlasherView, actor: Sheet, costs: list[Condition]) -> str:
    if actor.slasher:
        return view.line(conflict_lines.SLASHER_BLOWS if actor.masked else conflict_lines.UNMASKED_BLOWS, view.scene)
    if not (costs and _faces_slasher(view)):
        return "That hurts, but I am not done yet."
    # Each of those who could suffer it has a line of their own.
    liable = [each.name for each in view.sheets if costs[0] in (*each.active, *each.inactive)]
    return view.line(conflict_lines.BLOWS[costs[0]], liable.index(actor.name))


def _give_line(view: SlasherView, actor: Sheet, *, mortal: bool) -> str:
    if mortal:
        return view.line(conflict_lines.SLASHER_DEATHS if actor.slasher else conflict_lines.DEATHS, view.number(actor))
    if actor.slasher:
        return view.line(conflict_lines.RETREATS if actor.masked else scene_lines.LURKS, view.scene)
    return view.line(conflict_lines.GIVES if _faces_slasher(view) else conflict_lines.CONCESSIONS, view.turn(actor))
