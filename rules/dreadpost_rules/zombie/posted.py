"""Moves as people write them between a post's double brackets: `Strong, Axe vs Horde`, `rest`, `ready`.

A refusal from here is public, so it follows from nothing but what everyone can see.
"""

import re

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Refused, Seat, Unconfirmed, Unknown
from dreadpost_rules.names import NAME_LIMIT, fold, listed, one_of, split
from dreadpost_rules.table.presence import ShowsOnBoard
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.attacks import MakeAttack
from dreadpost_rules.zombie.day import Act, Ready, Renarrate, Rest, TakeLead
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.forecast import doomed, forecast, wounds_in
from dreadpost_rules.zombie.giving import GiveTool
from dreadpost_rules.zombie.infection import Stalk
from dreadpost_rules.zombie.rewards import Boost, Heal
from dreadpost_rules.zombie.state import Survivor, Zombie, stack_named
from dreadpost_rules.zombie.survivors import JoinReadyMade
from dreadpost_rules.zombie.tagging import obvious_target, require_action, traits_left, unanswered

_AGAINST = re.compile(r"(?:^|[\s,]+)(?:vs\.?|v\.?|versus|against|->|→)(?:\s+|$)", re.IGNORECASE)
_WITH = re.compile(r"(?:^|\s+)(?:with|using)\s+|\s*:\s*", re.IGNORECASE)
_AND = re.compile(r"\s*[+&]\s*|\s+(?:and|with)\s+", re.IGNORECASE)
_GIFT = re.compile(r"give (?:my |the )?(.+) to (.+)", re.IGNORECASE)
_VERB = re.compile(r"(help|lead|roll|act|explore|scavenge|attack|defend|heal)(?:[\s:,]+(.*))?", re.IGNORECASE)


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
    said = fold(words).rstrip(".!")
    if said in ("join", "quick join"):
        return JoinReadyMade()
    if said in ("dusk", "end day", "end the day"):
        return EndDay()
    if said.startswith("stalk "):
        return Stalk(prey=words[len("stalk ") :])
    state.table.require_phase("playing")
    survivor = state.own_sheet(seat)
    if command := _bare_word(said, text):
        return command
    if gift := _GIFT.fullmatch(words):
        if state.veiled:
            raise Refused("Rivals cannot see what you hold just now, so that cannot be done in a post. Use /give.")
        return GiveTool(tool=gift[1], to=gift[2].rstrip(".!"))
    # A trait may be called "Lead guitar".
    first = split(_AGAINST.split(words, 1)[0])[:1]
    found = None if first and fold(first[0]) in _sheet(survivor) else _VERB.fullmatch(words)
    verb, rest = (found[1].lower(), found[2] or "") if found else ("", words)
    if verb == "heal":
        hurt = [one.name for one in state.living.values() if one.wounded and one is not survivor]
        if not rest and len(hurt) != 1:
            raise Refused("Say whose wound it is, as in [[heal Ana]].")
        return Heal(survivor=rest or hurt[0])

    hand, aim = _parts(rest, survivor, aim_first=verb in ("explore", "attack"))
    unknown = not aim and not any(f" {fold(split(hand or '?')[0])}" in f" {name}" for name in _sheet(survivor))
    if unknown and verb == "help":
        aim, _, hand = hand.partition(",")
    # A phone offers no mention for a character's name, but people type the sign.
    aim = aim.removeprefix("@")
    if unknown and not verb:
        trait, threat = _example(seat, state)
        raise Refused(
            f"“{words[:60]}” is no move, trait or tool of {survivor.name}'s. "
            f"Write [[{trait} vs {threat}]], [[rest]] or [[ready]]."
        )
    if verb in ("", "roll", "act", "lead") and fold(aim) in (fold(one.name) for one in state.living.values()):
        raise Refused(f"{aim} is a survivor. To fight them, write [[attack {aim} with {_example(seat, state)[0]}]].")
    if verb == "attack":
        if not aim:
            raise Refused("Say whom or what you attack, as in [[attack Bob with Strong]].")
        if _names_a_survivor(aim, seat, state):
            return MakeAttack(target=aim, what=hand, text=text)
    attack = unanswered(state, seat)
    if verb == "defend":
        if not attack:
            raise Refused("You have no attack to answer. To help either side of one, write [[Strong vs defence]].")
        return Act(what=hand, against=attack.sides[1], text=text)
    if not attack:
        require_action(survivor, state, seat)
    if verb == "explore" and not aim:
        raise Refused("Say which type of run it is, as in [[explore science with Clever]].")
    if verb in ("explore", "scavenge"):
        aim = targets.run_to_join("scavenge" if verb == "scavenge" else f"explore-{stack_named(aim)}", state)
    else:
        aim = _threat(aim, seat, state, helping=verb == "help")
    if not hand:
        trait, threat = _example(seat, state)
        raise Refused(f"Name one trait as well, as in [[{trait} vs {threat}]]. {traits_left(survivor)}")
    return Act(what=hand, against=aim, text=text, helping=verb == "help")


def _bare_word(said: str, text: str) -> Command | None:
    match said:
        case "rest" | "rests" | "sleep":
            return StandDown(ready=False)
        case "ready" | "done":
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


def _sheet(survivor: Survivor) -> set[str]:
    return {*(fold(trait.name) for trait in survivor.traits), *map(fold, survivor.tools)}


def _run_together(words: list[str], sheet: set[str]) -> list[str]:
    """The names in "my strong axe", or none if some word belongs to no name."""
    names = []
    while words:
        ends = range(min(len(words), NAME_LIMIT // 2), 0, -1)
        end = next((end for end in ends if fold(" ".join(words[:end])) in sheet), 0)
        if end:
            names.append(" ".join(words[:end]))
        elif fold(words[0]) != "my":
            return []
        words = words[end or 1 :]
    return names


def _example(seat: Seat, state: Zombie) -> tuple[str, str]:
    """A trait and a threat that would do, since people copy examples."""
    survivor = state.own_sheet(seat)
    standing = (target.name for target in targets.threats(state) if not targets.is_beaten(target, state))
    return (survivor.unspent or survivor.traits)[0].name, next(standing, "scavenge")


def _parts(words: str, survivor: Survivor, *, aim_first: bool) -> tuple[str, str]:
    """The hand, with commas between, and what it is aimed at. Either may come first, and either may be missing."""
    sheet = _sheet(survivor)

    def items(typed: str) -> list[str]:
        parts = [part for item in split(typed) for part in ([item] if fold(item) in sheet else _AND.split(item))]
        return [name for part in parts if part for name in _run_together(part.split(), sheet) or [part]]

    def is_a_hand(typed: str) -> bool:
        return any(name.startswith(fold(item)) for item in items(typed)[:1] for name in sheet)

    before, *after = _AGAINST.split(words, 1)
    if after and before:
        hand, aim = _WITH.sub("", before, 1) if _WITH.match(before) else before, after[0]
    elif not (after or aim_first) and is_a_hand(words):
        hand, aim = words, ""
    else:
        aim, hand, *_ = *_WITH.split(after[0] if after else words, 1), ""
        if not (hand or after or aim_first):
            hand, aim = aim, ""
        elif not hand and "," in aim and is_a_hand(aim.partition(",")[2]):
            aim, _, hand = aim.partition(",")
    return ", ".join(items(hand)), aim.strip()


def _names_a_survivor(typed: str, seat: Seat, state: Zombie) -> bool:
    """People also attack the Horde."""
    people = [survivor.name for survivor in state.survivors.values()]
    threats = [name for target in targets.open_to(seat, state) for name in (target.name, target.label)]
    return one_of(_without_article(typed, threats), [*people, *threats], "survivor or threat") in people


def _without_article(typed: str, names: list[str]) -> str:
    return typed if any(fold(typed) in fold(name) for name in names) else re.sub(r"(?i)^the\s+", "", typed)


def _threat(typed: str, seat: Seat, state: Zombie, *, helping: bool) -> str:
    if typed and not helping and not fold(typed).startswith("the "):
        return typed
    among = targets.open_to(seat, state)
    led = {
        target.key: leader.name
        for target in among
        if helping and target.aim != "mission" and (leader := state.leader_of(target.key))
        if not targets.is_beaten(target, state)
    }
    if typed:
        keys = [key for key, leader in led.items() if f" {fold(typed)} " in f" {fold(leader)} "]
        if keys:
            return keys[0]
        names = [name for target in among for name in (target.name, target.label, target.key)]
        typed = _without_article(typed, [target.name for target in among])
        if helping and not any(fold(typed) in fold(name) for name in names):
            ways = [f"[[help {leader} with {_example(seat, state)[0]}]]" for leader in led.values()]
            instead = f"Write {listed(ways, 'or')}." if ways else "Write [[{} vs {}]].".format(*_example(seat, state))
            cause = f"No threat, and no survivor who leads against one, is called “{typed[:60]}”. {instead}"
            raise Unknown(cause, typed, led.values())
        return typed
    if key := next(iter(led)) if len(led) == 1 else obvious_target(among, state, seat):
        return key
    standing = [t.name for t in among if t.aim in ("stack", "turned") and not targets.is_beaten(t, state)]
    trait, threat = _example(seat, state)
    raise Refused(f"Say which threat, as in [[{trait} vs {threat}]]: {listed(standing or ['scavenge'], 'or')}.")
