"""Simulated players who plan each day together, from public facts only."""

from collections.abc import Iterable

from dreadpost.games.zombie.simulation.playing import Moves
from dreadpost_rules.model import Seat
from dreadpost_rules.zombie import day, dice, rewards, targets, threats
from dreadpost_rules.zombie.state import BOOST, TOOL_DICE, StackName, Survivor, Zombie
from dreadpost_rules.zombie.targets import Target

# Between stacks of one length, it works first on the one whose failures cost most.
PREFERRED: tuple[StackName, ...] = ("physical", "psychological", "material", "science")
# The share of the party that rests each day. Without a rota, everyone runs out of traits on the same one.
RESTING = 0.4
# Mean dice as a share of what is needed: the least at which it tries, gives up, and stops adding tools.
WORTH_A_TRY, WORTH_A_WOUND, HOPELESS = 1, 0.8, 0.65
SAFE, SAFE_FROM_WOUNDS = 1.15, 1.3


def sensible(state: Zombie, present: list[Seat], resting: float = RESTING) -> Moves:
    present = [seat for seat in present if seat in state.living]
    for seat in present:
        healer = state.survivors[seat]
        for patient in state.living.values() if healer.heals else ():
            if healer.heals and patient.wounded and patient is not healer:
                yield seat, rewards.Heal(survivor=patient.name)
    yield from _Day(state, present, resting).play()


def off_the_rota(state: Zombie, present: list[Seat]) -> list[Seat]:
    """Those who have a trait left, and whose turn it is not to rest."""
    return _Day(state, present, RESTING).free


class _Day:
    def __init__(self, state: Zombie, present: list[Seat], resting: float) -> None:
        self.state, self.sheets, living = state, state.survivors, state.living.values()
        self.free = [seat for seat in present if seat in state.living and self.sheets[seat].unspent]
        self.in_bed = self._send_to_bed(int(resting * len(living) + 0.6) - (len(living) - len(self.free)))

        lengths = {name: len(state.stacks[name].threats) for name in threats.unfinished(state)}
        nearest = sorted(lengths, key=lambda name: (name != "physical", lengths[name], PREFERRED.index(name)))
        self.goals = nearest[: 2 - sum(stack.finished for stack in state.stacks.values())]
        penalties = {"material": sum(s.shortages for s in living), "psychological": sum(s.sleepless for s in living)}
        self.urgent = {"physical", *(name for name, count in penalties.items() if count >= max(1, len(living) / 4))}
        self.owed = set(threats.owed(state))
        if penalties["psychological"] == len(living):
            self.owed.discard("psychological")

    def play(self) -> Moves:
        agenda = sorted(targets.threats(self.state), key=self._priority)
        for position, target in enumerate(agenda, 1):
            yield from self._face(target, [later for later in agenda[position:] if self._punishes(later)])

    def _send_to_bed(self, beds: int) -> list[Seat]:
        left = {seat: len(self.sheets[seat].unspent) for seat in self.free if not self.sheets[seat].sleepless}
        # A small party cannot spare anyone who has spent only one trait.
        tired = 2 if len(self.state.living) < threats.SMALL_PARTY else 3
        resting = sorted((seat for seat in left if left[seat] <= tired), key=left.__getitem__)[: max(0, beds)]
        self.free = [seat for seat in self.free if seat not in resting]
        return resting

    def _priority(self, target: Target) -> tuple[bool, bool, bool, int]:
        stack = target.stack
        return stack != "physical", stack not in self.urgent, stack not in self.goals, PREFERRED.index(stack)

    def _punishes(self, target: Target) -> bool:
        return target.aim == "turned" or target.stack in self.owed

    def _face(self, target: Target, later: list[Target]) -> Moves:
        """Beats a threat if that looks likely, and otherwise sends one survivor so that it is not neglected."""
        needs, wounds, urgent = target.needs or 0, target.stack == "physical", target.stack in self.urgent
        if wounds and self._strength(self.free, tools=True) < needs:
            self.free, self.in_bed = self.free + self.in_bed, []
        self.free.sort(key=lambda seat: -_best(self.sheets[seat]))
        # One is kept back for each threat still to come; in a crisis, only for those whose neglect hurts at once.
        spare = len(self.free) - len(later)
        at_a_pinch = len(self.free) - sum(other.stack in ("physical", "material") for other in later)
        crew = self.free[: max(spare, 0)]
        if urgent and self._strength(crew, tools=True) < needs:
            crew = self.free[: max(at_a_pinch, 1)]
        elif not crew and at_a_pinch > 0 and self._punishes(target):
            crew = self.free[:1]

        wanted = urgent or target.stack in self.goals
        likely = self._strength(crew, tools=wanted) >= needs * (WORTH_A_WOUND if wounds else WORTH_A_TRY)
        if likely and (wanted or self._punishes(target)):
            yield from self._beat(target, self._led_safely(crew) if wounds else crew, tools=wanted)
        elif self.free and self._punishes(target) and (at_a_pinch > 0 or target.stack in ("physical", "material")):
            seat = min(self.free, key=lambda seat: (_stake(self.sheets[seat], target), _best(self.sheets[seat])))
            self.free.remove(seat)
            yield seat, day.Act(trait=self.sheets[seat].unspent[-1].name, against=target.key, text="Holds it off.")

    def _led_safely(self, crew: list[Seat]) -> list[Seat]:
        leader = min(self.free, key=lambda seat: self.sheets[seat].wounded)
        return [leader, *(seat for seat in crew if seat != leader)][: len(crew)]

    def _beat(self, target: Target, crew: list[Seat], *, tools: bool) -> Moves:
        safe = SAFE_FROM_WOUNDS if target.stack == "physical" else SAFE
        for position, seat in enumerate(crew):
            short, survivor, helpers = self._short(target), self.sheets[seat], crew[position + 1 :]
            if short <= 0 or (position and self._strength(crew[position:], tools=True) < HOPELESS * short):
                break
            enough = short * safe + 1
            trait = next((t for t in survivor.unspent[::-1] if t.dice * _die(survivor) >= enough), survivor.unspent[0])
            gap = (short if helpers else enough) - self._strength(crew[position:], tools=False)
            used = self._tools_for(gap, survivor, helpers) if tools else []
            self.free.remove(seat)
            yield seat, day.Act(trait=trait.name, tools=used, against=target.key, text="Goes at it.")
        for roll in self.state.rolls_on(target.key):
            while 0 < self._short(target) <= BOOST * self.sheets[roll.seat].boosts:
                yield roll.seat, rewards.Boost()

    def _tools_for(self, gap: float, survivor: Survivor, helpers: list[Seat]) -> list[str]:
        """This survivor's share of the tools that would close the gap. The last to roll rounds up."""
        if gap <= 0 or not survivor.tools or _die(survivor) <= 1:
            return []
        share = len(survivor.tools) / (len(survivor.tools) + sum(len(self.sheets[seat].tools) for seat in helpers))
        return survivor.tools[: int(share * gap / (TOOL_DICE * _die(survivor)) + (0.5 if helpers else 0.8))]

    def _short(self, target: Target) -> int:
        return (target.needs or 0) - targets.running_total(target, self.state)

    def _strength(self, seats: Iterable[Seat], *, tools: bool) -> float:
        sheets = (self.sheets[seat] for seat in seats)
        return sum(_best(s) + tools * (TOOL_DICE * len(s.tools) * _die(s) + BOOST * s.boosts) for s in sheets)


def _die(survivor: Survivor) -> float:
    return dice.mean_face(survivor.penalty)


def _best(survivor: Survivor) -> float:
    return survivor.unspent[0].dice * _die(survivor)


def _stake(survivor: Survivor, target: Target) -> bool:
    """Whether failing would cost this survivor more than it would another."""
    return {"physical": survivor.wounded, "psychological": not survivor.sleepless}.get(target.stack, False)
