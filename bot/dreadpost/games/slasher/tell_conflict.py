"""The events of a conflict, in words."""

from itertools import groupby

from dreadpost.games.slasher import actions, words
from dreadpost.games.slasher.buttons import CALLS, buttons
from dreadpost.games.slasher.tell_story import cast_line, seats_of
from dreadpost.games.slasher.words import explained, faces, named, people
from dreadpost.plugin import AMBER, BLOOD, Acknowledgement, Post, tell
from dreadpost.plugin.text import bold, example, lines, names, plain, quote, small, subject
from dreadpost_rules.names import listed, true_keys
from dreadpost_rules.slasher import events as e
from dreadpost_rules.slasher.roles import mid_sentence


@tell.register
def conflict_opened(event: e.ConflictOpened) -> Post:
    text = lines(
        f"### {event.arena}: {named(event.sides[0])} against {named(event.sides[1])}",
        words.stakes(event.sides, (event.stakes, event.counter)),
        _lives(event.mortal),
        small(f"{names(event.spared)} cannot die yet, unless their player stakes their life.") if event.spared else "",
    )
    return Post(text, BLOOD if event.mortal else AMBER, follows=True)


@tell.register
def called(event: e.Called) -> Post:
    if event.call == "stakes":
        text = "The other side may accept these stakes, or refuse and leave it to the framer."
    elif event.call == "deadlock":
        text = "The new stakes are refused, so the framer settles it: accept them, or refuse and keep the first."
    else:
        text = lines(
            f"{listed(map(bold, event.names))}: {_going_on(event)}, or give in ({_giving(event)}).",
            small(f"{_allies(event)}Post {example(event.call)} or {example('give')}."),
        )
    return Post(text, pings=event.seats, buttons=buttons(CALLS[event.call], event.prompt), follows=True)


def _going_on(event: e.Called) -> str:
    """The first answer to a call, with its cost."""
    if event.call == "roll":
        return "go on with the dice left (a new trait or arena adds more)" if event.emptied == event.names else "roll"
    if event.doomed:
        return f"take the Blow (it **kills** {named(event.doomed)})"
    return f"take the Blow ({'gain a Condition, and ' * (event.unhurt != event.names)}struggle on)"


def _giving(event: e.Called) -> str:
    if event.mortal == event.names:
        return "you **die**"
    if event.marked == event.names:
        return "lose, and gain a Condition"
    costs = {
        f"it **kills** {named(event.mortal)}": event.mortal,
        f"a Condition for {named(event.marked)}": event.marked,
    }
    return "; ".join(["lose the stakes", *true_keys(costs)])


def _allies(event: e.Called) -> str:
    if event.call != "blow" or len(event.names) == 1:
        return ""
    return "In the finale, each takes their own Blow. " if event.singly else "One Blow keeps you all in. "


@tell.register
def stakes_proposed(event: e.StakesProposed) -> Post:
    lethal = ", with the other side's lives in the balance" if event.lethal else ""
    text = lines(
        f"{bold(event.name)} proposes other stakes{lethal}.",
        f"If they win: {plain(event.stakes)}",
        f"If they lose: {plain(event.counter)}" if event.counter else "",
    )
    return Post(text, AMBER)


@tell.register
def stakes_settled(event: e.StakesSettled) -> str:
    terms = words.stakes(event.sides, (event.stakes, event.counter)) if all(event.sides) else plain(event.stakes)
    return lines(f"The stakes {'are now' if event.changed else 'remain'}:", terms, _lives(event.mortal))


@tell.register
def life_staked(event: e.LifeStaked) -> str:
    return _lives((event.name,))


@tell.register
def conflict_joined(event: e.ConflictJoined) -> Post:
    risk = _lives((event.name,)) if event.mortal else ""
    text = lines(f"{bold(event.name)} joins in, beside {people(event.allies)}.", risk)
    return Post(text, buttons=[] if event.rolls else [actions.ROLL.button()])


@tell.register
def called_off(event: e.CalledOff) -> str:
    return f"{bold(event.name)} walks away, and the conflict comes to nothing."


@tell.register
def arena_changed(event: e.ArenaChanged) -> str:
    return f"{bold(event.name)} turns it to **{event.arena}**. Everyone who has not yet rolled that stat adds it."


@tell.register
def fled(event: e.Fled) -> Post:
    text = lines(
        f"{bold(event.name)} runs to {bold(event.location)}, and the scene follows.",
        "Already there, and free to join in:" if event.drawn_in else "",
        *map(cast_line, event.drawn_in),
    )
    return Post(text, AMBER, pings=seats_of(event.drawn_in), buttons=[actions.SIDE.button()] if event.drawn_in else [])


@tell.register
def struck(event: e.Struck) -> str:
    return (
        f"The framer rules that {bold(event.source)} is no help to {bold(mid_sentence(event.owner))} in this conflict."
    )


@tell.register
def committed(event: e.Committed) -> str:
    if event.timed_out:
        return f"{bold(event.name)} is not here to tag anything, and rolls the stat alone."
    return Acknowledgement(small(f"{plain(event.name)}: dice committed."))


@tell.register
def exchanged(event: e.Exchanged) -> Post:
    if event.winner is None:
        text = "Every pair of dice ties."
    else:
        best, beaten = ("+".join(map(str, event.pairs[-1][side ^ event.winner])) or "no dice" for side in (0, 1))
        text = f"{subject(event.sides[event.winner], 'has', 'have')} the upper hand: {best} to {beaten}."
    return Post(text, AMBER, follows=True, details=_all_the_dice(event))


def _all_the_dice(event: e.Exchanged) -> str:
    rolled = [
        lines(bold(name), small(" · ".join(map(_dice, thrown))))
        for name, thrown in groupby(sorted(event.thrown, key=lambda each: each.side), lambda each: each.name)
    ]
    pairs = [
        f"{names(event.sides[0])}, {_sum(pair[0])} against {named(event.sides[1])}, {_sum(pair[1])}"
        + (". A tie, so both pairs go." if sum(pair[0]) == sum(pair[1]) else ".")
        for pair in event.pairs
    ]
    hands = zip(event.sides, event.left, event.lower, strict=True)
    left = small("Dice left. " + " · ".join(f"{names(side)}: {words.hand(best, lower)}" for side, best, lower in hands))
    rule = small("Each side's best two dice count, and are then spent.") if event.number == 1 else ""
    return lines(f"**Exchange {event.number}: {event.arena}**", rule, *rolled, *pairs, left)


@tell.register
def blow_taken(event: e.BlowTaken) -> Post:
    suffered = [event.condition] if event.condition and event.condition != "Dead" else []
    text = f"{bold(event.name)} takes the Blow{f', and is now {event.condition}' * bool(suffered)}."
    details = lines(f"{bold(event.name)} takes the Blow as ordered beforehand." * event.by_order, explained(suffered))
    return Post(text, BLOOD, follows=True, details=details, buttons=[actions.ADD_LINE.button()] * event.untold)


@tell.register
def gave(event: e.Gave) -> str:
    why = {
        "chose": "",
        "order": ", as ordered",
        "silent": ", with nobody to say otherwise",
        "spent": ", unable to struggle on",
        "masked": ": while masked, it takes only one Blow",
        "no dice": ", with no dice left",
        "doomed": ", with no Condition left for another Blow",
    }
    return f"{bold(event.name)} gives{why[event.why]}."


@tell.register
def conflict_ended(event: e.ConflictEnded) -> Post:
    won = f"{subject(event.winners, 'wins', 'win')}: {plain(event.counter if event.thwarted else event.stakes)}"
    if event.thwarted and not event.counter:
        wanted = f"What {named(event.thwarted)} wanted does not happen: ~~{plain(event.stakes)}~~"
        won = f"{subject(event.winners, 'wins', 'win')}. {wanted}"
    text = lines(
        won if event.winners else "Both sides have run out of dice, and nothing changes.",
        "The slasher is driven off, for now." if event.driven_off else "",
    )
    return Post(text, AMBER, follows=True)


@tell.register
def marked(event: e.Marked) -> Post:
    text = f"Losing costs a Condition: {bold(mid_sentence(event.name))} is now {event.condition}."
    return Post(text, follows=True, details=explained([event.condition]))


@tell.register
def orders_given(event: e.OrdersGiven) -> str:
    orders = words.orders(event.answer, event.conditions, event.press_on)
    return lines(f"Standing orders for {bold(mid_sentence(event.name))}: {orders}.", quote(event.line))


def _lives(mortal: e.Names) -> str:
    return f"**Life is at stake** for {named(mortal)}. To lose is to die." if mortal else ""


def _dice(thrown: e.Thrown) -> str:
    by_size = groupby(thrown.dice, lambda die: die[0])
    source = plain(thrown.source) + (f" from {named([thrown.maker])}" if thrown.maker else "")
    return f"{source}: " + ", ".join(f"d{sides} {faces(face for _, face in dice)}" for sides, dice in by_size)


def _sum(pair: e.Faces) -> str:
    return f"{' + '.join(map(str, pair))} = **{sum(pair)}**" if len(pair) > 1 else f"**{sum(pair)}**"
