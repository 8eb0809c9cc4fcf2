"""A survivor's day: leading, helping and resting (rules 3, 4 and 10 to 15)."""

from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import (
    MAIN_ROOM,
    Duplicate,
    Elsewhere,
    Illegal,
    Malformed,
    NotFound,
    Room,
    Seat,
    Stale,
    Unconfirmed,
    Untimely,
)
from dreadpost_rules.names import listed, within
from dreadpost_rules.table.presence import ShowsOnBoard
from dreadpost_rules.table.superseding import Superseded
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.dice import Pool, chance, counts_as, in_percent
from dreadpost_rules.zombie.events import LEADERLESS, LeadTaken, NarratedAside, Renarrated, Rested, Rolled, Source
from dreadpost_rules.zombie.forecast import forecast
from dreadpost_rules.zombie.state import TOOL_DICE, Roll, Survivor, Tagged, Zombie
from dreadpost_rules.zombie.tagging import (
    Tag,
    is_lethal,
    is_own_defence,
    other_wound,
    read_hand,
    require_action,
    require_open,
    traits_left,
    unanswered,
)
from dreadpost_rules.zombie.targets import Target

BARE_HANDS = "Bare hands"
BARE_DICE = 2


class Act(Tag, kind="zombie.Act"):
    """Throws what is tagged, with any changes given here."""

    attends = True
    text: str = ""
    # They mean only to help, so it must not make them the leader.
    helping: bool = False
    # They have been told that it could kill them.
    warned: bool = False
    # It was given in private, so a mission roll may come from any room.
    unseen: bool = False
    # It was posted, so they have been shown no odds.
    blind: bool = False

    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor, text = state.acting(ctx), within(self.text, "narration")
        new_hand = self.against or self.what or self.trait or survivor.tagged
        defends = unanswered(state, ctx.seat) and (new_hand or not text)
        if vetoed_roll(state, ctx.seat) and not defends:
            yield from Renarrate(text=text).apply(state, ctx)
            return
        tagged = self.hand(survivor, state, ctx.seat)
        target = aimed(tagged, survivor, state, ctx.seat)
        if target.room not in (MAIN_ROOM, ctx.room) and not self.unseen:
            raise Elsewhere(
                "Rivals could read a mission roll here. Nothing was spent: roll with your team.", target.room
            )
        if not (text or state.has_posted(ctx.seat) or is_own_defence(target, state, ctx.seat)):
            raise Malformed(f"Say what {survivor.name} tries: a roll needs a line of story with it.")
        if self.helping and targets.needs_leader(target, state):
            raise Stale(f"Nobody leads against {target.name} now, so you would. Press Act if you mean to.")
        if not (ctx.confirmed or self.warned or tagged.warned) and is_lethal(target, ctx.seat, state):
            _warn_of_death(tagged, target, ctx.seat, state)
        if self.blind and not ctx.confirmed and targets.needs_leader(target, state):
            _warn_if_hopeless(tagged, target, survivor, state)
        yield from told_in(ctx.room, throw(ctx.seat, tagged, target, text, state, ctx))


class TakeLead(Command, kind="zombie.TakeLead"):
    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor, roll = state.acting(ctx), helping_roll(state, ctx.seat)
        if roll is None:
            raise Illegal("Only a helper can take over the lead, on a threat that still stands. Roll against it first.")
        target, leader = targets.keyed(roll.target, ctx.seat, state), state.leader_of(roll.target)
        assert target
        if (other := other_wound(ctx.seat, state)) and target.cost == "physical" and not ctx.confirmed:
            raise Unconfirmed(f"Take the lead while {other}? If nobody beats {target.name} by dusk, {_dies(survivor)}.")
        if leader:
            leader.leads = False
        roll.leads = True
        yield LeadTaken(to=EVERYONE, name=survivor.name, instead_of=leader.name if leader else None, target=target.name)


class Renarrate(Command, kind="zombie.Renarrate"):
    text: str

    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor, roll = state.acting(ctx), vetoed_roll(state, ctx.seat)
        if roll is None:
            raise NotFound("No narration of yours is under a veto. To mend a typo, use /fix.")
        if not (text := within(self.text, "narration")):
            raise Malformed(f"Say what {survivor.name} tries instead. Your dice stand.")
        yield from answer_veto(roll, text, state, ctx)


def answer_veto(roll: Roll, text: str, state: Zombie, ctx: Context) -> Events:
    room = in_room(roll.room or ctx.room or MAIN_ROOM)
    yield Renarrated(to=room, author=ctx.seat, text=text, name=state.survivors[ctx.seat].name)
    yield Superseded(to=room, seat=ctx.seat, move=roll.move)
    roll.vetoed, roll.move = False, ctx.move


class Rest(Command, kind="zombie.Rest"):
    resting: bool = True

    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor = state.acting(ctx)
        require_action(survivor, state, ctx.seat)
        if survivor.resting and self.resting:
            raise Duplicate(f"{survivor.name} is resting already. To take it back, just act before dusk.")
        if not survivor.resting and not self.resting:
            raise Duplicate(f"{survivor.name} is not resting. /sheet shows what you can do.")
        survivor.resting, survivor.ready = self.resting, survivor.ready and self.resting
        survivor.order = None
        yield Rested(to=EVERYONE, name=survivor.name, resting=self.resting, sleepless=survivor.sleepless)


class Ready(ShowsOnBoard, Command, kind="zombie.Ready"):
    # None turns it over.
    ready: bool | None = None

    def apply(self, state: Zombie, ctx: Context) -> Events:
        survivor = state.acting(ctx)
        survivor.ready = not survivor.ready if self.ready is None else self.ready
        if survivor.ready and vetoed_roll(state, ctx.seat):
            raise Untimely("Your narration was vetoed. Tell it another way with /roll narration, and then be ready.")
        unused = survivor.unspent and not (survivor.resting or state.action_of(ctx.seat))
        if survivor.ready and survivor.refused and unused and not ctx.confirmed:
            raise Unconfirmed(f"Your posted move was not made, and {survivor.name} has yet to act. Be ready anyway?")
        yield from ()


def _dies(survivor: Survivor) -> str:
    return f"{survivor.name} dies" + ("" if survivor.wounded else " of the two wounds, if both come")


def _pool(tagged: Tagged, survivor: Survivor) -> Pool:
    dice = next(trait.dice for trait in survivor.unspent if trait.name == tagged.trait)
    return Pool(dice + TOOL_DICE * len(tagged.tools), survivor.penalty)


def _warn_if_hopeless(tagged: Tagged, target: Target, survivor: Survivor, state: Zombie) -> None:
    """A lead that spares the party its neglect is worth making at any odds, so it is never held up."""
    most, short = _pool(tagged, survivor).dice * counts_as(6, survivor.penalty), targets.short_by(target, state)
    if most >= short or target.cost == "science":
        return
    owed = any(each.target.key == target.key and each.verdict == "neglected" for each in forecast(state, brief=True))
    if not owed or (target.cost == "psychological" and all(one.sleepless for one in state.active.values())):
        raise Unconfirmed(
            f"Lead against {target.name}? This roll makes {most} at most, and it needs {short}. "
            f"Unless others add the rest, {survivor.name} pays for the failure at dusk."
        )


def _warn_of_death(tagged: Tagged, target: Target, seat: Seat, state: Zombie) -> None:
    survivor = state.survivors[seat]
    odds = chance([_pool(tagged, survivor)], targets.short_by(target, state))
    if odds < 1:
        raise Unconfirmed(
            f"Lead against {target.name} while {other_wound(seat, state)}? "
            f"This roll beats it {in_percent(odds)} of the time. "
            f"If it still stands at dusk, {_dies(survivor)}, unless a helper takes over the lead."
        )


def told_in(room: Room | None, rolled: Rolled) -> Events:
    """Words that were written in a team's room stay in it, wherever the dice must be shown."""
    if not (room and rolled.text and rolled.to.public):
        yield rolled
        return
    yield rolled.model_copy(update={"text": ""})
    words = rolled.model_dump(include={"author", "text", "name", "target", "total"})
    yield NarratedAside(to=in_room(room), **words)


def helping_roll(state: Zombie, seat: Seat) -> Roll | None:
    """Today's roll of theirs, if it helps against something that has a leader's risk and still stands."""
    roll = state.action_of(seat)
    target = targets.keyed(roll.target, seat, state) if roll and not (roll.leads or roll.void) else None
    led = target and target.aim not in LEADERLESS and not targets.is_beaten(target, state)
    return roll if led else None


def vetoed_roll(state: Zombie, seat: Seat) -> Roll | None:
    return next((roll for roll in state.rolls if roll.seat == seat and roll.vetoed), None)


def aimed(tagged: Tagged, survivor: Survivor, state: Zombie, seat: Seat) -> Target:
    """The target of a hand, once it is certain that the hand can be thrown at it."""
    target = targets.keyed(tagged.target, seat, state)
    if target is None:
        choices = listed([name for name, stack in state.stacks.items() if stack.threats] or ["scavenge"], "or")
        raise Malformed(f"Say which threat first, with /tag against: {choices}. Or press Act on the board.")
    require_open(target, survivor, state, seat)
    require_hand(tagged, survivor, bare=is_own_defence(target, state, seat))
    return target


def require_hand(tagged: Tagged, survivor: Survivor, *, bare: bool) -> None:
    # A name that has left the sheet since it was tagged must not pass for another that begins like it.
    if read_hand([*filter(None, [tagged.trait]), *tagged.tools], survivor) != (tagged.trait, tagged.tools):
        raise Stale("Your sheet has changed since you picked those dice. Pick them again with /tag.")
    if tagged.trait is None and (tagged.tools or not bare):
        raise Illegal(f"This roll takes one trait. {traits_left(survivor)}")


def throw(
    seat: Seat, tagged: Tagged, target: Target, text: str, state: Zombie, ctx: Context, *, by_order: bool = False
) -> Rolled:
    """Spends a hand that has been checked, and puts its dice on the target."""
    survivor, free = state.survivors[seat], is_own_defence(target, state, seat)
    sizes = _spend(tagged, survivor)
    # An attack can outlast its day, and the defender may be attacked again on the next.
    day = next(attack.day for attack in state.attacks if attack.defender == seat) if free else state.day
    occasion = f"day{day}/seat{seat}/{'defence' if free else 'action'}"
    faces = ctx.dice.roll(occasion, sum(size for _, size in sizes), 6, seat=seat)
    unread = iter(faces)
    sources = [Source(name, tuple(next(unread) for _ in range(size))) for name, size in sizes]

    if not free:
        survivor.resting, survivor.order = False, None
    if target.threat and target.aim in ("explore", "scavenge") and target.key not in state.runs:
        state.runs[target.key] = state.numbered(target.threat)
    leads = free or (target.aim != "defence" and not state.leader_of(target.key))
    short = targets.short_by(target, state)
    total = sum(counts_as(face, survivor.penalty) for face in faces)
    state.rolls.append(
        Roll(
            seat=seat,
            name=survivor.name,
            day=state.day,
            target=target.key,
            leads=leads,
            total=total,
            trait=tagged.trait,
            tools=tagged.tools,
            room=target.room,
            free=free,
            move=state.table.heard[seat] if not (text or free) and state.has_posted(seat) else ctx.move,
        )
    )
    return Rolled(
        to=in_room(target.room),
        author=seat,
        text=text,
        name=survivor.name,
        day=state.day,
        aim=target.aim,
        key=target.key,
        target=target.name,
        leads=leads,
        sources=sources,
        wounded=survivor.wounded,
        shortages=survivor.shortages,
        total=total,
        running=targets.running_total(target, state),
        needs=target.needs,
        by_order=by_order,
        chance=chance([Pool(len(faces), survivor.penalty)], short) if short > 0 else None,
    )


def _spend(tagged: Tagged, survivor: Survivor) -> list[tuple[str, int]]:
    """Uses up the trait and the tools. Returns each one's name and number of dice."""
    trait = next((trait for trait in survivor.unspent if trait.name == tagged.trait), None)
    if trait:
        trait.spent = True
    for tool in tagged.tools:
        survivor.tools.remove(tool)
    survivor.tagged = None
    first = (trait.name, trait.dice) if trait else (BARE_HANDS, BARE_DICE)
    return [first, *((tool, TOOL_DICE) for tool in tagged.tools)]
