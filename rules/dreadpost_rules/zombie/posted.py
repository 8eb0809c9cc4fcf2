"""Moves as people write them between a post's double brackets: `Strong, Axe vs Horde`, `rest`, `ready`.

A refusal from here is public, so it follows from nothing but what everyone can see.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches

from dreadpost_rules import moves, phrases
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Ambiguous, Illegal, Malformed, NotFound, Refused, Seat, Unconfirmed, Unknown, Untimely
from dreadpost_rules.names import fold, listed, split
from dreadpost_rules.table.presence import ShowsOnBoard
from dreadpost_rules.zombie import danger, phrasing, targets
from dreadpost_rules.zombie.attacks import MakeAttack, attackable, obstacle_to
from dreadpost_rules.zombie.day import Act, Ready, Rest
from dreadpost_rules.zombie.infection import Stalk
from dreadpost_rules.zombie.missions import on_no_team
from dreadpost_rules.zombie.phrasing import Found, Name, Phrase
from dreadpost_rules.zombie.rewards import GiveTool, Heal
from dreadpost_rules.zombie.state import STACKS, Survivor, Zombie
from dreadpost_rules.zombie.tagging import (
    ALL_TOOLS,
    obvious_target,
    read_hand,
    require_action,
    require_open,
    traits_left,
    unanswered,
)

Said = moves.Phrase[Zombie]

# Marks a survivor among the keys of targets.
_PERSON = "@"
_VERBS = ("help", "attack", "defend", "explore", "scavenge")
# The most that one hint mends.
_MOST_SLIPS = 4


class StandDown(ShowsOnBoard, Command, kind="zombie.StandDown"):
    """A posted `rest` or `ready`. Its writer may not have seen the board, so it asks first if dusk would kill them."""

    ready: bool

    def apply(self, state: Zombie, ctx: Context) -> Events:
        state.acting(ctx)
        risks = [] if ctx.confirmed else danger.wounds(state).get(ctx.seat, [])
        # Whoever has acted can do no more for their team.
        risks = [risk for risk in risks if risk.key != danger.MISSION or not state.action_of(ctx.seat)]
        warnings = danger.warnings(danger.deadly(state, {ctx.seat: risks}), state)
        # One Confirm answers every question, so death comes before any other.
        asking = replace(ctx, confirmed=True) if warnings else ctx
        events = list((Ready(ready=True) if self.ready else Rest()).apply(state, asking))
        for warning in warnings:
            raise Unconfirmed(f"{warning} {'Be ready' if self.ready else 'Rest'} anyway?")
        yield from events


def stand_down(said: Said) -> Command | None:
    return None if said.rest else StandDown(ready=said.word in phrases.READY)


def stalk(said: Said) -> Command | None:
    return Stalk(prey=said.rest) if said.rest else None


def give(said: Said) -> Command | None:
    # A tool may be called "Hand axe".
    if not (gift := phrases.gift(said.rest)) or (_begins_a_name(said) and said.word == "hand"):
        return None
    if said.state.veiled:
        raise Untimely("Rivals cannot see what you hold just now, so that cannot be done in a post. Use /give.")
    return GiveTool(tool=gift.what, to=gift.to)


def heal(said: Said) -> Command | None:
    if _begins_a_name(said):
        return None
    hurt = [one.name for seat, one in said.state.living.items() if one.wounded and seat != said.seat]
    if not said.rest and len(hurt) != 1:
        raise Malformed(f"Say whose wound it is, as in [[heal {next(iter(hurt), 'Ana')}]].")
    return Heal(survivor=said.rest.removeprefix("@") or hurt[0])


def sheet_names(state: Zombie, seat: Seat) -> list[str]:
    if seat not in state.living or seat not in state.played or state.action_of(seat):
        return []
    return state.survivors[seat].names


def _begins_a_name(said: Said) -> bool:
    """Whether the move's word also begins a name on the writer's sheet. It refuses whoever has none in play."""
    said.state.table.require_phase("playing")
    return any(each.words[:1] == [said.word] for each in _sheet(_as_rivals_see(said.seat, said.state)))


def roll(said: Said) -> Command:
    state, seat, words = said.state, said.seat, said.rest
    state.table.require_phase("playing")
    survivor = _as_rivals_see(seat, state)
    phrase = phrasing.read(words, _sheet(survivor), _aims(seat, state))
    if fold(phrase.unknown) in ("rest", "ready"):
        raise Malformed("Give each move brackets of its own, as in [[rest]] [[ready]].")
    if phrase.unknown:
        raise _unknown(words, phrase, seat, state)
    return _roll(phrase, said)


def _roll(phrase: Phrase, said: Said) -> Command:
    text, seat, state = said.text, said.seat, said.state
    survivor, verb = _as_rivals_see(seat, state), phrase.verb
    hand = ", ".join(_only(each, {}) for each in phrase.hand)
    aim = _aim(phrase, seat, state)
    if person := aim.removeprefix(_PERSON) if aim.startswith(_PERSON) else "":
        if verb == "attack":
            return MakeAttack(target=person, what=hand, text=text)
        if verb == "help":
            raise Illegal(f"{person} leads against no threat. {_ways_to_help(phrase, seat, state)}")
        if verb != "defend":
            hint = _hint(phrase._replace(verb="attack"), seat, state)
            raise Illegal(f"{person} is a survivor. To fight them, write {hint}.")
    if verb == "attack" and not aim:
        raise Malformed(f"Say whom or what you attack, as in {_hint(phrase, seat, state)}.")
    attack = unanswered(state, seat)
    if verb == "defend":
        if not attack:
            hint = _hint(phrase._replace(verb=""), seat, state, "defence")
            raise NotFound(f"You have no attack to answer. To help either side of one, write {hint}.")
        return Act(what=hand, against=attack.sides[1], text=text)
    if not attack:
        require_action(survivor, state, seat)
    if verb == "explore" and aim not in STACKS:
        raise Malformed(f"Say which type of run it is, as in {_hint(phrase._replace(aims=[]), seat, state)}.")
    if verb in ("explore", "scavenge"):
        aim = targets.run_to_join("scavenge" if verb == "scavenge" else f"explore-{aim}", state)
    aim = aim or _obvious(phrase, said.rest, seat, state)
    if not hand:
        hint = _hint(phrase, seat, state, "" if verb else _called(seat, state).get(aim, aim))
        raise Malformed(f"Name one trait as well, as in {hint}. {traits_left(survivor)}")
    return Act(what=hand, against=aim, text=text, helping=verb == "help", blind=True)


def _as_rivals_see(seat: Seat, state: Zombie) -> Survivor:
    return state.own_sheet(seat).as_rivals_see(state.action_of(seat))


def _sheet(survivor: Survivor) -> list[Name]:
    """A trait may be copied with its dice."""
    with_dice = (phrasing.name(f"{trait.name} {trait.dice}d6", trait.name, whole=True) for trait in survivor.traits)
    kit = ", ".join(survivor.tools)
    all_tools = (phrasing.name(words, kit, whole=True) for words in ALL_TOOLS if kit)
    return [*(phrasing.name(each, each) for each in survivor.names), *with_dice, *all_tools]


def _aims(seat: Seat, state: Zombie) -> list[Name]:
    names = [phrasing.name(stack, stack) for stack in STACKS]
    for target in targets.open_to(seat, state):
        # A stack's name must never open an exploration by accident.
        names.append(phrasing.name(target.name, target.key, whole=target.aim == "explore"))
        names.append(phrasing.name(target.key, target.key, whole=True))
        if target.aim not in ("explore", "scavenge"):
            names.append(phrasing.name(target.label, target.key))
    return names + [phrasing.name(one.name, _PERSON + one.name) for one in state.living.values()]


def _called(seat: Seat, state: Zombie) -> dict[str, str]:
    """By key, each with its kind if it has a namesake."""
    among = targets.open_to(seat, state)
    names = [target.name for target in among]
    return {t.key: f"{t.name} ({t.label})" if names.count(t.name) > 1 else t.name for t in among}


def _aim(phrase: Phrase, seat: Seat, state: Zombie) -> str:
    """All the words for it must agree. To help someone is to roll against what they lead, or else for their team."""
    if not phrase.aims:
        return ""
    led = _helped(seat, state) if phrase.verb == "help" else {}
    first, *others = ([led.get(meaning, meaning) for meaning in found.meanings] for found in phrase.aims)
    agreed = [meaning for meaning in dict.fromkeys(first) if all(meaning in other for other in others)]
    if not agreed:
        raise Malformed(f"A roll has one aim, and that names {listed(f'“{found.typed}”' for found in phrase.aims)}.")
    return _only(Found(phrase.aims[0].typed, agreed), _called(seat, state) if agreed[1:] else {})


def _only(found: Found, called: Mapping[str, str]) -> str:
    if len(found.meanings) > 1:
        names = (called.get(meaning, meaning.removeprefix(_PERSON)) for meaning in found.meanings)
        raise Ambiguous(f"“{found.typed}” could be {listed(names, 'or')}. Type more of the name.")
    return found.meanings[0]


def _unknown(typed: str, phrase: Phrase, seat: Seat, state: Zombie) -> Unknown | Ambiguous:
    """A slip is never taken for the name that it is like, since a roll spends what it names."""
    survivor, people = _as_rivals_see(seat, state), [one.name for one in state.living.values()]
    words, mended, likes = _mend_slips(typed, phrase, seat, state)
    # The hint for "no axe" must not spend the axe.
    unwanted = re.findall(r"\b(?:no|not|without) (?:my |the )?(\w+)", fold(words))
    mended = mended._replace(hand=[found for found in mended.hand if fold(found.typed).split()[0] not in unwanted])
    try:
        advice, usable = _advice(words, mended, seat, state), True
    except Refused as obstacle:
        advice, usable = str(obstacle), False
    # They may have meant a tool, which the hint would leave out.
    unnamed = [tool for tool in survivor.tools if not any(tool in found.meanings for found in mended.hand)]
    if usable and unnamed and mended.unknown and mended.hand and mended.aims and not unwanted:
        advice += f" You can add {listed(dict.fromkeys(unnamed), 'or')}."
    cause = f"“{phrase.unknown[:60]}” is no move or threat, and not on {survivor.name}'s sheet now."
    choices = people if phrase.verb in ("help", "attack", "defend") else []
    like = [f"Did you mean {listed(dict.fromkeys(likes))}?"] if likes else []
    told = " ".join([cause, *like, advice])
    if usable and likes and mended.hand and not (mended.unknown or unwanted or choices):
        return Ambiguous(told, typed, {words: words})
    return Unknown(told, phrase.unknown, choices)


def _advice(words: str, phrase: Phrase, seat: Seat, state: Zombie) -> str:
    if fold(words) in ("rest", "ready"):
        return f"Write [[{words}]]."
    if phrase.verb == "help" and not (phrase.aims and _can_be_helped(phrase.aims[0], seat, state)):
        return _ways_to_help(phrase, seat, state)
    others = "" if phrase.verb or phrase.hand or phrase.aims else ", [[rest]] or [[ready]]"
    return _left_out(seat, state) * (not phrase.aims) or f"Write {_hint(phrase, seat, state)}{others}."


def _mend_slips(words: str, phrase: Phrase, seat: Seat, state: Zombie) -> tuple[str, Phrase, list[str]]:
    """Replaces unknown words with the names most like them. Returns the new words, their reading, and those names."""
    survivor, people = _as_rivals_see(seat, state), [one.name for one in state.living.values()]
    threats = [t.name for t in targets.open_to(seat, state) if t.aim in ("stack", "turned", "mission")]
    # A later name takes a word from an earlier one.
    names = [*people, *threats, *survivor.names, *STACKS, *_VERBS, "rest", "ready"]
    spellings = {word: each for each in names for word in (*fold(each).split(), fold(each)) if len(word) > 2}
    mended, likes = phrase, []
    for _ in range(_MOST_SLIPS):
        slips = [mended.unknown, *mended.unknown.split()]
        close = ((slip, word) for slip in slips for word in get_close_matches(fold(slip), spellings, 1, 0.7))
        if not (found := next(close, None)):
            break
        likes.append(spellings[found[1]])
        words = likes[-1].join(re.split(rf"(?<!\w){re.escape(found[0])}(?!\w)", words, maxsplit=1))
        mended = phrasing.read(words, _sheet(survivor), _aims(seat, state))
    return words, mended, likes


def _hint(phrase: Phrase, seat: Seat, state: Zombie, aim: str = "") -> str:
    """The move as it was written, with only what it lacks filled in, since people copy a hint.

    If that move would be refused too, it raises that refusal instead.
    """
    survivor, verb = _as_rivals_see(seat, state), phrase.verb
    if not unanswered(state, seat) or verb not in ("", "defend"):
        require_action(survivor, state, seat)
    meant = phrase.aims[0].meanings[0] if phrase.aims else ""
    if meant.startswith(_PERSON) and verb in ("", "attack"):
        obstacle = obstacle_to(seat, state.named(meant.removeprefix(_PERSON)), state)
        if obstacle and verb:
            raise Illegal(obstacle)
        return _completed(phrase._replace(aims=[]) if obstacle else phrase._replace(verb="attack"), seat, state, aim)
    if verb != "explore" and (target := targets.keyed(meant, seat, state)):
        require_open(target, survivor, state, seat)
    return _completed(phrase, seat, state, aim)


def _completed(phrase: Phrase, seat: Seat, state: Zombie, aim: str) -> str:
    survivor, verb = _as_rivals_see(seat, state), "defend" if state.action_of(seat) else phrase.verb
    held = [name for found in phrase.hand for name in split(found.meanings[0])]
    if not read_hand(held, survivor)[0]:
        if not survivor.unspent and (held or verb not in ("attack", "defend")):
            raise Illegal(traits_left(survivor))
        held[:0] = [trait.name for trait in survivor.unspent[:1]]
    aim = aim or (phrase.aims[0].typed if phrase.aims else _likely_aim(verb, seat, state))
    hand = ", ".join(held)
    return f"[[{' '.join(filter(None, [verb, aim, hand and f'with {hand}']))}]]" if verb else f"[[{hand} vs {aim}]]"


def _likely_aim(verb: str, seat: Seat, state: Zombie) -> str:
    if verb == "explore":
        runs = [run.stack for run in targets.runs(state) if run.aim == "explore"]
        return "science" if "science" in runs or not runs else runs[0]
    if verb in ("defend", "scavenge", "help"):
        return ""
    foes = attackable(seat, state) if verb == "attack" else ()
    mission = [state.mission.threat.name] if state.mission and state.team_of(seat) else []
    return [*foes, *mission, *(target.name for target in targets.standing(state)), "scavenge"][0]


def _left_out(seat: Seat, state: Zombie) -> str:
    if not state.mission or state.team_of(seat):
        return ""
    return on_no_team(state.mission.threat.name, has_gm=state.table.has_gm)


def _helped(seat: Seat, state: Zombie) -> dict[str, str]:
    """For each survivor whom this one can help, the key of the target."""
    helped = {}
    if state.mission and (team := state.team_of(seat)):
        key = targets.mission_for(team, state).key
        helped = {_PERSON + one.name: key for them, one in state.living.items() if them in team.members}
    return helped | {_PERSON + leader: key for key, leader in _leaders(seat, state).items()}


def _can_be_helped(found: Found, seat: Seat, state: Zombie) -> bool:
    return not found.meanings[0].startswith(_PERSON) or found.meanings[0] in _helped(seat, state)


def _leaders(seat: Seat, state: Zombie) -> dict[str, str]:
    """By the key of each target that still stands."""
    return {
        target.key: leader.name
        for target in targets.open_to(seat, state)
        if target.aim != "mission" and (leader := state.leader_of(target.key))
        if not targets.is_beaten(target, state)
    }


def _ways_to_help(phrase: Phrase, seat: Seat, state: Zombie) -> str:
    ways = [_hint(phrase, seat, state, leader) for leader in _leaders(seat, state).values()]
    if left_out := _left_out(seat, state):
        return f"{left_out} Write {listed([*ways, '[[rest]]'], 'or')}."
    if state.mission or not ways:
        ways.insert(0, _hint(phrase._replace(verb="", aims=[]), seat, state))
    return f"Write {listed(ways, 'or')}."


def _obvious(phrase: Phrase, typed: str, seat: Seat, state: Zombie) -> str:
    led = _leaders(seat, state) if phrase.verb == "help" else {}
    if key := next(iter(led)) if len(led) == 1 else obvious_target(state, seat):
        return key
    standing = [target.name for target in targets.standing(state)]
    hint = _hint(phrase if led else phrase._replace(verb=""), seat, state, next(iter(led.values()), ""))
    readings = {name: f"{typed} vs {name}" for name in standing if phrase.hand and not phrase.verb}
    raise Ambiguous(f"Say which threat, as in {hint}: {listed(standing or ['scavenge'], 'or')}.", typed, readings)
