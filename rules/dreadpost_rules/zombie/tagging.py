"""Picking up dice, which spends nothing (rules 2 and 11)."""

import re
from collections.abc import Sequence

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Illegal, Seat
from dreadpost_rules.names import fold, listed, pick, split
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.state import Attack, Survivor, Tagged, Trait, Zombie
from dreadpost_rules.zombie.targets import Target

ALL_TOOLS = ("all my tools", "all of my tools", "all tools", "all the tools", "every tool", "my tools")
_COUNTED = re.compile(r"(.+?)(?: ?[×*]| x) ?([1-9])", re.IGNORECASE)


class Tag(Command, kind="zombie.Tag"):
    """Changes what is given and keeps the rest. `what` is a whole new hand; `trait` and `tools` are parts of one."""

    # Looking at the odds is not playing.
    attends = False
    what: str | None = None
    trait: str | None = None
    tools: list[str] | None = None
    against: str | None = None

    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor = state.acting(ctx)
        survivor.tagged = tagged = self.hand(survivor, state, ctx.seat)
        target = targets.keyed(tagged.target, ctx.seat, state) if other_wound(ctx.seat, state) else None
        tagged.warned = bool(target and tagged.trait and is_lethal(target, ctx.seat, state))
        yield from ()

    def hand(self, survivor: Survivor, state: Zombie, seat: Seat) -> Tagged:
        if not unanswered(state, seat):
            require_action(survivor, state, seat)
        tagged = Tagged(**vars(survivor.tagged)) if survivor.tagged else Tagged()
        if self.what is not None:
            tagged.trait, tagged.tools = read_hand(itemised(self.what, survivor.names, survivor.tools), survivor)
        if self.trait is not None:
            tagged.trait = read_hand(split(self.trait), survivor)[0]
        if self.tools is not None:
            tagged.tools = read_hand(self.tools, survivor)[1]
        if self.against is not None:
            target = targets.find(self.against, targets.open_to(seat, state))
            require_open(target, survivor, state, seat)
            tagged.target, tagged.warned = target.key, tagged.warned and tagged.target == target.key
        elif not targets.keyed(tagged.target, seat, state):
            tagged.target, tagged.warned = obvious_target(state, seat), False
        return tagged


def itemised(what: str, names: Sequence[str], tools: Sequence[str]) -> list[str]:
    """A typed hand with a name for each thing in it, in place of "Rope ×2" or "all my tools". `names` stay whole."""
    items: list[str] = []
    for item in split(what):
        if fold(item) in map(fold, names):
            items.append(item)
        elif counted := _COUNTED.fullmatch(item):
            items += [counted[1]] * int(counted[2])
        else:
            items += tools if fold(item) in ALL_TOOLS else [item]
    return items


def read_hand(names: list[str], survivor: Survivor) -> tuple[str | None, list[str]]:
    """The one trait and the tools that these names mean."""
    traits: list[Trait] = []
    tools: list[str] = []
    sheet: list[tuple[str, Trait | str]] = [(trait.name, trait) for trait in survivor.traits]
    sheet += [(tool, tool) for tool in survivor.tools]
    exactly = dict(sheet)
    for name in names:
        entry = exactly.get(name) or pick(name, sheet, "trait or tool of yours")
        if isinstance(entry, str):
            tools.append(entry)
            if tools.count(entry) > survivor.tools.count(entry):
                raise Illegal(f"You named {entry} more often than you carry it. Each tool can be used once.")
        elif entry.spent:
            raise Illegal(
                f"{entry.name} is spent{'' if survivor.sleepless else ' until you rest'}. {traits_left(survivor)}"
            )
        elif entry not in traits:
            traits.append(entry)
    if len(traits) > 1:
        raise Illegal(
            f"A roll takes exactly one trait. Choose {listed((t.name for t in traits), 'or')}, and any tools."
        )
    return traits[0].name if traits else None, tools


def other_wound(seat: Seat, state: Zombie) -> str:
    """What would make a failed lead their second wound, to follow "while". Empty if nothing would."""
    if state.survivors[seat].wounded:
        return "wounded"
    if state.mission and state.mission.consequence == "physical" and state.team_of(seat):
        return "the mission may wound you too"
    return "a fight may wound you too" * any(seat in (fight.attacker, fight.defender) for fight in state.attacks)


def is_lethal(target: Target, seat: Seat, state: Zombie) -> bool:
    """They would lead it, and the wound for failing could be their second."""
    return target.cost == "physical" and targets.needs_leader(target, state) and bool(other_wound(seat, state))


def no_trait_left(*, sleepless: bool) -> str:
    if sleepless:
        return "You have no trait left, and rest brings none back until the psychological threat is beaten."
    return "You have no trait left, and only a day's rest brings them back."


def traits_left(survivor: Survivor) -> str:
    if not survivor.unspent:
        return no_trait_left(sleepless=survivor.sleepless) + " Use /rest." * (
            not (survivor.sleepless or survivor.resting)
        )
    return f"You can still tag {listed((f'{trait.name} ({trait.dice}d6)' for trait in survivor.unspent), 'or')}."


def unanswered(state: Zombie, seat: Seat) -> Attack | None:
    """The attack that this survivor has yet to defend against."""
    for attack in state.attacks:
        if attack.defender == seat and not any(roll.free and roll.target == attack.sides[1] for roll in state.rolls):
            return attack
    return None


def is_own_defence(target: Target, state: Zombie, seat: Seat) -> bool:
    attack = unanswered(state, seat)
    return attack is not None and attack.sides[1] == target.key


def obvious_target(state: Zombie, seat: Seat) -> str | None:
    if attack := unanswered(state, seat):
        return attack.sides[1]
    if state.mission and (team := state.team_of(seat)):
        return targets.mission_for(team, state).key
    standing = targets.standing(state)
    return standing[0].key if len(standing) == 1 else None


def require_action(survivor: Survivor, state: Zombie, seat: Seat) -> None:
    if state.action_of(seat):
        raise Duplicate(
            f"{survivor.name} has already acted today. Your next action comes at dawn; /ready hurries it on."
        )


def require_open(target: Target, survivor: Survivor, state: Zombie, seat: Seat) -> None:
    if is_own_defence(target, state, seat):
        return
    require_action(survivor, state, seat)
    if obstacle := closed_to(seat, target, state):
        raise Illegal(f"{obstacle}, so nothing was spent. Pick another threat, or /rest.")


def closed_to(seat: Seat, target: Target, state: Zombie) -> str | None:
    """Why this survivor cannot spend their action on it, if they cannot."""
    if any(target.key in attack.sides and seat in (attack.attacker, attack.defender) for attack in state.attacks):
        return "You roll once in a fight of your own, and only others can help"
    # A team plays for the higher total, so more dice count even once it has passed.
    if target.aim != "mission" and targets.is_beaten(target, state):
        return f"The party has already beaten {target.name} today"
    return None
