"""Moves as people write them between a post's double brackets: `Strong, Axe vs Horde`, `rest`, `ready`.

A refusal from here is public, so it follows from nothing but what everyone can see.
"""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Refused, Seat, Unconfirmed, Unknown
from dreadpost_rules.names import fold, listed
from dreadpost_rules.table.presence import ShowsOnBoard
from dreadpost_rules.zombie import phrasing, targets
from dreadpost_rules.zombie.attacks import MakeAttack
from dreadpost_rules.zombie.day import Act, Ready, Renarrate, Rest, TakeLead
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.forecast import doomed, forecast, wounds_in
from dreadpost_rules.zombie.giving import GiveTool
from dreadpost_rules.zombie.infection import Stalk
from dreadpost_rules.zombie.phrasing import Found, Name, Phrase
from dreadpost_rules.zombie.rewards import Boost, Heal
from dreadpost_rules.zombie.state import STACKS, Survivor, Zombie
from dreadpost_rules.zombie.survivors import JoinReadyMade
from dreadpost_rules.zombie.tagging import obvious_target, require_action, traits_left, unanswered

# Marks a survivor among the keys of targets.
_PERSON = "@"
_GIFT = re.compile(r"give (?:my |the )?(?P<tool>.+) to (?P<to>.+)", re.IGNORECASE)
_GIFT_TO_FIRST = re.compile(r"give (?P<to>.+?) (?:my|the|an?) (?P<tool>.+)", re.IGNORECASE)
_HEAL = re.compile(r"heal(?:[ :,]+@?(.*))?", re.IGNORECASE)
# Around a bare word, as in "I'm ready now".
_CHATTER = re.compile(r"^/|^i(?:'?m|'ll| am| will)? | (?:now|today)$")


class StandDown(ShowsOnBoard, Command, kind="zombie.StandDown"):
    """A posted `rest` or `ready`. Its writer may not have seen the board, so it asks first if dusk would kill them."""

    ready: bool

    def apply(self, state: Zombie, ctx: Context) -> Events:
        events = list((Ready(ready=True) if self.ready else Rest()).apply(state, ctx))
        name = state.survivors[ctx.seat].name
        if not ctx.confirmed and name in doomed(wounds_in(forecast(state)), state):
            raise Unconfirmed(f"As things stand, {name} dies at dusk. {'Be ready' if self.ready else 'Rest'} anyway?")
        yield from events


def read(words: str, text: str, seat: Seat, state: Zombie) -> Command:
    words = " ".join(words.split())
    bare = words.strip('“”"').rstrip(".!…")
    said = _CHATTER.sub("", fold(bare))
    if said in ("join", "quick join"):
        return JoinReadyMade()
    if said in ("dusk", "end day", "end the day"):
        return EndDay()
    if fold(bare).startswith("stalk "):
        return Stalk(prey=bare.partition(" ")[2])
    state.table.require_phase("playing")
    survivor = state.own_sheet(seat)
    if command := _bare_word(said, text):
        return command
    if gift := _GIFT.fullmatch(bare) or _GIFT_TO_FIRST.fullmatch(bare):
        if state.veiled:
            raise Refused("Rivals cannot see what you hold just now, so that cannot be done in a post. Use /give.")
        return GiveTool(tool=gift["tool"], to=gift["to"].removeprefix("@"))
    # A trait may be called "Heal".
    if (healing := _HEAL.fullmatch(bare)) and not any(each.words[:1] == ["heal"] for each in _sheet(survivor)):
        hurt = [one.name for one in state.living.values() if one.wounded and one is not survivor]
        if not healing[1] and len(hurt) != 1:
            raise Refused("Say whose wound it is, as in [[heal Ana]].")
        return Heal(survivor=healing[1] or hurt[0])
    return _roll(phrasing.read(words, _sheet(survivor), _aims(seat, state)), text, seat, state)


def _roll(phrase: Phrase, text: str, seat: Seat, state: Zombie) -> Command:
    survivor, verb = state.own_sheet(seat), phrase.verb
    if fold(phrase.unknown) in ("rest", "ready"):
        raise Refused("Give each move brackets of its own, as in [[rest]] [[ready]].")
    if phrase.unknown:
        raise _unknown(phrase, seat, state)
    hand = ", ".join(_only(each, {}) for each in phrase.hand)
    aim = _aim(phrase, seat, state)
    if person := aim.removeprefix(_PERSON) if aim.startswith(_PERSON) else "":
        if verb == "attack":
            return MakeAttack(target=person, what=hand, text=text)
        if verb == "help":
            raise Refused(f"{person} leads against no threat. {_ways_to_help(seat, state)}")
        if verb != "defend":
            trait = _example(seat, state)[0]
            raise Refused(f"{person} is a survivor. To fight them, write [[attack {person} with {trait}]].")
    if verb == "attack" and not aim:
        raise Refused("Say whom or what you attack, as in [[attack Bob with Strong]].")
    attack = unanswered(state, seat)
    if verb == "defend":
        if not attack:
            raise Refused("You have no attack to answer. To help either side of one, write [[Strong vs defence]].")
        return Act(what=hand, against=attack.sides[1], text=text)
    if not attack:
        require_action(survivor, state, seat)
    if verb == "explore" and aim not in STACKS:
        raise Refused("Say which type of run it is, as in [[explore science with Clever]].")
    if verb in ("explore", "scavenge"):
        aim = targets.run_to_join("scavenge" if verb == "scavenge" else f"explore-{aim}", state)
    aim = aim or _obvious(seat, state, helping=verb == "help")
    if not hand:
        trait = _example(seat, state)[0]
        named = f"{verb} {phrase.aims[0].typed}" if verb and phrase.aims else verb
        example = f"{named} with {trait}" if verb else f"{trait} vs {_called(seat, state).get(aim, aim)}"
        raise Refused(f"Name one trait as well, as in [[{example}]]. {traits_left(survivor)}")
    return Act(what=hand, against=aim, text=text, helping=verb == "help")


def _bare_word(said: str, text: str) -> Command | None:
    match said:
        case "rest" | "rests" | "resting" | "sleep":
            return StandDown(ready=False)
        case "ready" | "ready up" | "done" | "end turn":
            return StandDown(ready=True)
        case "not ready" | "unready":
            return Ready(ready=False)
        case "get up" | "stop resting":
            return Rest(resting=False)
        case "+4" | "boost" | "add +4":
            return Boost()
        case "lead" | "take the lead" | "take over" | "take over the lead":
            return TakeLead()
        case "again" | "retell":
            return Renarrate(text=text)
        case "disclose" | "order":
            raise Refused(f"That is private, so it cannot be done in a post. Use /{said}.")
    return None


def _sheet(survivor: Survivor) -> list[Name]:
    """A trait may be copied with its dice."""
    own = [*(trait.name for trait in survivor.traits), *survivor.tools]
    with_dice = (phrasing.name(f"{trait.name} {trait.dice}d6", trait.name, whole=True) for trait in survivor.traits)
    return [*(phrasing.name(each, each) for each in own), *with_dice]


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
    """All the words for it must agree. To help a leader is to roll against their threat."""
    if not phrase.aims:
        return ""
    led = {_PERSON + leader: key for key, leader in _leaders(seat, state).items()} if phrase.verb == "help" else {}
    first, *others = ([led.get(meaning, meaning) for meaning in found.meanings] for found in phrase.aims)
    agreed = [meaning for meaning in dict.fromkeys(first) if all(meaning in other for other in others)]
    if not agreed:
        raise Refused(f"A roll has one aim, and that names {listed(f'“{found.typed}”' for found in phrase.aims)}.")
    return _only(Found(phrase.aims[0].typed, agreed), _called(seat, state) if agreed[1:] else {})


def _only(found: Found, called: Mapping[str, str]) -> str:
    if len(found.meanings) > 1:
        names = (called.get(meaning, meaning.removeprefix(_PERSON)) for meaning in found.meanings)
        raise Refused(f"“{found.typed}” could be {listed(names, 'or')}. Type more of the name.")
    return found.meanings[0]


def _unknown(phrase: Phrase, seat: Seat, state: Zombie) -> Unknown:
    """A slip is never taken for the name that it is like, since a roll spends what it names."""
    survivor, people = state.own_sheet(seat), [one.name for one in state.living.values()]
    own = [*(trait.name for trait in survivor.traits), *survivor.tools]
    names = [*own, *(target.name for target in targets.threats(state)), *people, "rest", "ready"]
    spellings = {word: each for each in names for word in (*fold(each).split(), fold(each)) if len(word) > 3}
    like = [f"Did you mean {spellings[word]}?" for word in get_close_matches(fold(phrase.unknown), spellings, 1, 0.7)]
    if phrase.verb == "help":
        advice = _ways_to_help(seat, state)
    else:
        advice = "Write [[{} vs {}]], [[rest]] or [[ready]].".format(*_example(seat, state))
    cause = f"“{phrase.unknown[:60]}” is no move, trait or tool of {survivor.name}'s, and no threat."
    choices = people if phrase.verb in ("help", "attack", "defend") else []
    return Unknown(" ".join([cause, *like, advice]), phrase.unknown, choices)


def _example(seat: Seat, state: Zombie) -> tuple[str, str]:
    """A trait and a threat that would do, since people copy examples."""
    survivor = state.own_sheet(seat)
    standing = (target.name for target in targets.threats(state) if not targets.is_beaten(target, state))
    return (survivor.unspent or survivor.traits)[0].name, next(standing, "scavenge")


def _leaders(seat: Seat, state: Zombie) -> dict[str, str]:
    """By the key of each target that still stands."""
    return {
        target.key: leader.name
        for target in targets.open_to(seat, state)
        if target.aim != "mission" and (leader := state.leader_of(target.key))
        if not targets.is_beaten(target, state)
    }


def _ways_to_help(seat: Seat, state: Zombie) -> str:
    trait, threat = _example(seat, state)
    ways = [f"[[help {leader} with {trait}]]" for leader in _leaders(seat, state).values()]
    return f"Write {listed(ways or [f'[[{trait} vs {threat}]]'], 'or')}."


def _obvious(seat: Seat, state: Zombie, *, helping: bool) -> str:
    among, led = targets.open_to(seat, state), _leaders(seat, state) if helping else {}
    if key := next(iter(led)) if len(led) == 1 else obvious_target(among, state, seat):
        return key
    standing = [t.name for t in among if t.aim in ("stack", "turned") and not targets.is_beaten(t, state)]
    trait, threat = _example(seat, state)
    raise Refused(f"Say which threat, as in [[{trait} vs {threat}]]: {listed(standing or ['scavenge'], 'or')}.")
