"""The adviser's part in conflicts: arming, when the slasher strikes, and what to do with the dice."""

from collections.abc import Collection

from dreadpost_rules.game import Advice, Blank
from dreadpost_rules.names import NAME_LIMIT, fold, listed
from dreadpost_rules.slasher import conflict_lines, menus, moves, scene_lines
from dreadpost_rules.slasher.afterwords import AddLine
from dreadpost_rules.slasher.attacks import Attack, Commit
from dreadpost_rules.slasher.blows import BlowOrGive, Give
from dreadpost_rules.slasher.conditions import MEANINGS
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.objects import NameObject, TakeObject
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.prompts import LEAVES
from dreadpost_rules.slasher.roles import mid_sentence
from dreadpost_rules.slasher.stakes import AnswerStakes
from dreadpost_rules.slasher.state import Arena, Condition, Kind
from dreadpost_rules.slasher.stories import ANYTOWN
from dreadpost_rules.slasher.teenagers import TEENAGERS
from dreadpost_rules.slasher.view import Participant, Sheet, SlasherView

ARMED_ENOUGH = 2
# The masked slasher kills nobody until this many of its dice are labelled.
KILLS_FROM = 8
SAFE_EDGE = 0
LATER_TIES = ("Would do anything for {}", "Was there that night with {}", "Promised to get {} home", "Believes {}")


def arm(view: SlasherView, me: Sheet) -> Advice | None:
    enough = ARMED_ENOUGH if view.theme == "search" else int(view.revealed)
    if view.scene_card is None or not me.in_scene or me.slasher or view.you.spoken or len(me.objects) >= enough:
        return None
    place, why = view.places[view.scene_card], "What you carry can add its dice to a conflict."
    why = f"You are in a conflict, with just time to grab something before you roll. {why}" if view.conflict else why
    if lying := [each for each in place.objects if not each.fixed]:
        best = max(lying, key=lambda each: max(each.dice))
        return Advice(f"Pick up {best.name}", why, TakeObject(name=best.name))
    thing = _unused_object(view, place.name)
    if not (thing and place.dice):
        return None
    dice = spell([sides for sides in place.dice if sides == max(place.dice)][:2])
    carried = sum(len(sheet.objects) for sheet in view.sheets if not sheet.masked)
    found = carried + sum(len(each.objects) for each in view.places)
    blanks = [
        Blank("name", "What do you find?", limit=NAME_LIMIT),
        Blank("text", "How do you come by it?", view.line(scene_lines.FINDS, found, thing=thing.lower())),
    ]
    return Advice(f"Arm yourself ({dice})", why, NameObject(name=thing, dice=dice, take=True), blanks)


def _unused_object(view: SlasherView, place: str) -> str | None:
    """An object from the story whose name is free, from this place if it has one."""
    piles = [*(each.objects for each in view.places), *(list(each.entries) for each in view.sheets)]
    taken = {fold(entry.name) for pile in piles for entry in pile}
    settings = (*sorted(view.story.places, key=lambda each: each.name != place), *ANYTOWN.places)
    return next((name for each in settings for name in each.objects if fold(name) not in taken), None)


def confront(view: SlasherView, me: Sheet) -> Advice | None:
    """The bot rolls for a slasher who has no player, but never opens a conflict."""
    unplayed = [each.name for each in view.sheets if each.slasher and each.alive and each.player is None]
    if not (view.revealed and unplayed and me.in_scene and not me.slasher and moves.ATTACK.offered(view)):
        return None
    commit, blanks = _plan(view, me, "Fighting", unplayed, mortal=True)
    attack = Attack(**dict(commit), against=", ".join(unplayed), lethal=True)
    why = "Nobody is here to play the slasher, so the bot rolls for them. Your life is at stake, and so is theirs."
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
        blank = Blank("text", "What do they not see?", view.line(scene_lines.LURKS, view.scene))
        return Advice("Lurk", why, Lurk(), [blank])
    if not view.revealed:
        return _masked_attack(view, slasher, prey)
    example = ("" if view.has_struck else f"“{view.story.motive}” ") + _unmasked_strike(view, names[0])
    why = "It is to the death, and that binds you too." if deadly else "Together they could kill you. Wear them down."
    return _attack(view, slasher, names, "Fighting", example, why, lethal=deadly)


def _masked_attack(view: SlasherView, slasher: Sheet, prey: list[Sheet]) -> Advice:
    living = sum(each.alive and each.seat is not None for each in view.sheets)
    ripe = view.labelled >= KILLS_FROM and any(len(each.active) >= view.shield for each in prey)
    lethal = ripe and living - len(prey) >= LEAVES
    arena: Arena = "Fighting" if lethal or view.scene % 3 != 1 else "Fleeing"
    assert view.scene_card is not None
    card = view.places[view.scene_card]
    entrance = next((each.strike for each in view.story.places if each.name == card.name and len(card.scenes) == 1), "")
    example = entrance or view.line(conflict_lines.STRIKES, view.scene)
    why = "You play the slasher in this scene. Each attack labels a little more of it, and brings the reveal nearer."
    return _attack(view, slasher, [each.name for each in prey], arena, example, why, lethal=lethal)


def _attack(
    view: SlasherView, slasher: Sheet, names: list[str], arena: Arena, example: str, why: str, *, lethal: bool
) -> Advice:
    commit, blanks = _plan(view, slasher, arena, names, mortal=lethal and view.revealed)
    attack = Attack(**dict(commit), against=", ".join(names), arena=arena, lethal=lethal)
    blanks = [Blank("text", "How does the slasher come?", example), *([] if lethal else menus.terms(view)), *blanks]
    verb = "Try to kill" if lethal else "Attack" if arena == "Fighting" else "Chase"
    return Advice(f"{verb} {listed(names)}", why, attack, blanks)


def quarrel(view: SlasherView, me: Sheet) -> Advice | None:
    wanted = view.lull and view.theme in ("quarrel", "secret") and me.seat not in view.finished
    if not (wanted and moves.CONFLICT.offered(view) and me.in_scene and not me.slasher):
        return None
    cast = (each for each in view.sheets if each.in_scene and each.on_stage and each.seat and not each.slasher)
    if not (others := [each.name for each in cast if each is not me and each.seat not in view.finished]):
        return None
    commit, blanks = _plan(view, me, "Social", others, mortal=False)
    examples = conflict_lines.PRESSINGS if view.theme == "secret" else conflict_lines.ACCUSATIONS
    whom = [menus.one_of("against", "With whom?", others)] if others[1:] else []
    blanks = [Blank("text", "What do you say?", view.line(examples, view.scene)), *whom, *menus.terms(view), *blanks]
    what = "Get the truth out of" if view.theme == "secret" else "Have it out with"
    why = "A Social conflict can win a clue, a die for later or what they carry, and losing it costs no Condition."
    attack = Attack(**dict(commit), against=others[0], arena="Social")
    return Advice(f"{what} {listed(others, 'or')}", why, attack, blanks)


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
        return (arm(view, me) if actor is me else None) or _roll(view, actor, mine)
    return _blow_or_give(view, actor, mine) if view.awaits(me.seat) else None


def _roll(view: SlasherView, actor: Sheet, mine: Participant) -> Advice:
    assert view.conflict
    foes, stakes = view.conflict.sides[1 - mine.side], view.conflict.stakes
    commit, blanks = _plan(view, actor, view.conflict.arena, foes, mortal=mine.mortal, blown=mine.blows > 0)
    outcomes = (("win", stakes[mine.side]), ("lose", stakes[1 - mine.side]))
    why = [f"If you {result}: {outcome}" for result, outcome in outcomes if outcome]
    why.append(f"{'Your life is at stake. ' * mine.mortal}Pick what bears on it. The best two dice a side count.")
    return Advice(
        f"Roll against {listed(map(mid_sentence, foes))}", "\n".join(why), commit, [_effort(view, actor), *blanks]
    )


def _blow_or_give(view: SlasherView, actor: Sheet, mine: Participant) -> Advice:
    costs, giving = view.you.blow_costs, _give_line(view, actor, mortal=mine.mortal)
    if not (moves.BLOW.offered(view) and (costs or not actor.could_suffer)):
        why = "No Blow is left but the last, so to give is to die." if mine.mortal else "You have no Blow left to take."
        return Advice("Give", why, Give(), [Blank("text", "How do you lose?", giving, required=False)])
    social = not _faces_slasher(view)
    examples = {f"blow {cost or ''}".strip(): _blow_line(view, actor, cost, social=social) for cost in costs or [None]}
    hint = "How it lands, or how you lose."
    line = Blank("text", "What happens?", giving, required=False, hint=hint, examples=examples)
    what = "Take the Blow" if mine.mortal else "Take the Blow, or give"
    why = "You lost that exchange. " + ("To give is to die." if mine.mortal else "A Blow keeps you in the conflict.")
    return Advice(what, why, BlowOrGive(), [menus.blow_or_give(view, actor, mortal=mine.mortal), line])


def _join(view: SlasherView, me: Sheet) -> Advice | None:
    assert view.conflict
    people = [view.sheet(each.name) for each in view.conflict.participants]
    sides = {each.side for each, sheet in zip(view.conflict.participants, people, strict=True) if sheet.slasher}
    if len(sides) != 1 or view.conflict.call != "roll" or any(each.name in view.you.acting_as for each in people):
        return None
    allies = listed(each.name for each in people if each.slasher == me.slasher)
    mortal = any(each.mortal for each in view.conflict.participants) and len(me.active) >= view.shield
    commit, blanks = _plan(view, me, view.conflict.arena, [each.name for each in people], mortal=mortal)
    why = f"A side pools its dice, and shares its fate.{' Your life would be at stake.' * mortal}"
    return Advice(f"Stand with {allies}", why, commit, [_effort(view, me), *blanks])


def _plan(
    view: SlasherView, actor: Sheet, arena: Arena, foes: Collection[str], *, mortal: bool, blown: bool = False
) -> tuple[Commit, list[Blank]]:
    """A roll, with what bears on it and what to do if beaten left to the player."""
    labels = view.you.labels if actor.masked else ""
    commit = Commit(what="", naming=labels, weapon=view.story.weapon if actor.masked and not actor.objects else "")
    blanks = menus.dice(view, arena, foes)
    if labels:
        blanks.append(Blank("naming", "What do we glimpse? Labels, and their dice", required=False, limit=200))
    elif mortal and (unnamed := ", ".join(undiscovered(view, actor))):
        blanks.append(Blank("naming", "What do we learn about you? Names, and dice", unnamed, False, 200))
    return commit, [*blanks, *menus.if_beaten(view, actor, mortal=mortal, blown=blown)]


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


def add_line(view: SlasherView, me: Sheet) -> Advice | None:
    if not (moves.ADD_LINE.offered(view) and view.you.untold):
        return None
    name, cost, social = view.you.untold
    actor = next((each for each in view.sheets if each.name == name), me._replace(slasher=True, masked=True))
    why = "Nothing waits for it, and the book puts it where it happened. Leave it empty to say nothing."
    if cost == "Dead":
        blank = Blank("text", "How does it end?", _give_line(view, actor, mortal=True), required=False)
        return Advice(f"Write {name}'s last words", why, AddLine(), [blank])
    blank = Blank("text", "How did it land?", _blow_line(view, actor, cost, social=social), required=False)
    return Advice(
        f"Tell how {mid_sentence(name)} took the Blow{f' and became {cost}' if cost else ''}", why, AddLine(), [blank]
    )


def _effort(view: SlasherView, actor: Sheet) -> Blank:
    assert view.conflict
    arena = view.conflict.arena
    if view.conflict.exchange > 1:
        return Blank("text", "How do you go on?", required=False)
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
    return next((f"the {each.name.lower()}" for each in reversed(actor.objects)), "my bag")


def _faces_slasher(view: SlasherView) -> bool:
    """With no conflict yet, they are about to open one against it."""
    return view.conflict is None or any(view.sheet(each.name).slasher for each in view.conflict.participants)


def _blow_line(view: SlasherView, actor: Sheet, cost: Condition | None, *, social: bool) -> str:
    if actor.slasher:
        if actor.masked:
            return view.line(conflict_lines.SLASHER_BLOWS, view.scene)
        return view.line(conflict_lines.UNMASKED_BLOWS, [*MEANINGS].index(cost or "Dead"))
    if social or not cost:
        return view.line(conflict_lines.STINGS, view.turn(actor))
    # Each of those who could suffer it has a line of their own.
    liable = [each.name for each in view.sheets if cost in (*each.active, *each.inactive) or each is actor]
    return view.line(conflict_lines.BLOWS[cost], liable.index(actor.name))


def _give_line(view: SlasherView, actor: Sheet, *, mortal: bool) -> str:
    if mortal:
        return view.line(conflict_lines.SLASHER_DEATHS if actor.slasher else conflict_lines.DEATHS, view.number(actor))
    if actor.slasher:
        return view.line(conflict_lines.RETREATS if actor.masked else scene_lines.LURKS, view.scene)
    return view.line(conflict_lines.GIVES if _faces_slasher(view) else conflict_lines.CONCESSIONS, view.turn(actor))
