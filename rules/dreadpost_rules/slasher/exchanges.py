"""Throwing the dice and comparing them, and everything in a conflict that needs nobody: rules 16 to 19."""

from collections.abc import Iterator

from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.blows import (
    can_take_blow,
    conclude,
    drop_out,
    is_silent,
    last_blow,
    losing_marks,
    ordered_blow,
    struggle_on,
    take_blow,
)
from dreadpost_rules.slasher.ending import hail_protagonist
from dreadpost_rules.slasher.events import Call, Called, Committed, Exchanged, Faces, Gave, Giving, Thrown
from dreadpost_rules.slasher.labels import LABELS_A_CONFLICT, leave_clue
from dreadpost_rules.slasher.roles import hunting_side, names_of, narration, player_of, protagonist, side_names
from dreadpost_rules.slasher.stakes import judges, settle_stakes
from dreadpost_rules.slasher.state import MASK, Condition, Conflict, Fighter, Side, SlasherState
from dreadpost_rules.slasher.tags import PROTAGONIST, basics, open_arenas, part, taggable

# Whose dice omens and lucky breaks are.
THE_NIGHT = "The night"
# An unmasked slasher can have fifty dice left, and only the next few matter.
MOST_SHOWN = 6


def advance(state: SlasherState, ctx: Context) -> Events:
    """Plays the conflict on until it needs a player or is over."""
    while conflict := state.conflict:
        standing = [side for side in (0, 1) if not all(fighter.gave for fighter in conflict.side(side))]
        if len(standing) < 2:
            yield from leave_clue(state, conflict)
            yield from conclude(state, conflict, next(iter(standing), None))
        elif giver := next((fighter for fighter in conflict.fighters if fighter.gave), None):
            # While the framer has still to roll, the labels are theirs to choose.
            if giver.id == MASK:
                yield from leave_clue(state, conflict)
            yield from drop_out(state, conflict, giver)
        elif conflict.beaten is not None and not pending(conflict):
            struggle_on(conflict)
        elif conflict.offer and not judges(state, conflict):
            yield settle_stakes(state, conflict, accepted=False)
        elif unasked := _next_unasked(state, conflict):
            yield from unasked
        else:
            # Only now, since the last one standing may have had to give straight after the others.
            if state.revealed:
                yield from hail_protagonist(state)
            if conflict.offer or pending(conflict):
                yield from _call(state, conflict, ctx)
                return
            yield from leave_clue(state, conflict)
            yield from _exchange(state, conflict, ctx)


def pending(conflict: Conflict) -> list[Fighter]:
    if conflict.offer:
        return []
    if conflict.beaten is None:
        return [fighter for fighter in conflict.fighters if not fighter.committed]
    return [fighter for fighter in conflict.side(conflict.beaten) if not (fighter.gave or fighter.stood)]


def awaited(state: SlasherState, conflict: Conflict) -> tuple[Seat, ...]:
    seats = judges(state, conflict) if conflict.offer else []
    waiting = pending(conflict)
    if conflict.beaten is not None:
        # Someone who can only die is not asked while an ally could still save them.
        waiting = [fighter for fighter in waiting if not _doomed(state, fighter)] or waiting
    players = (player_of(state, state.character(fighter.id)) for fighter in waiting)
    return tuple(dict.fromkeys([*seats, *(seat for seat in players if seat is not None)]))


def call_of(conflict: Conflict) -> Call:
    if conflict.offer:
        return "deadlock" if conflict.offer.deadlocked else "stakes"
    return "roll" if conflict.beaten is None else "blow"


def _call(state: SlasherState, conflict: Conflict, ctx: Context) -> Events:
    if conflict.announced != conflict.prompt:
        conflict.announced = conflict.prompt
        asked = pending(conflict)
        # Whoever has just moved is here, and needs no ping.
        seats = tuple(seat for seat in awaited(state, conflict) if seat != ctx.actor)
        yield Called(
            call=call_of(conflict),
            prompt=conflict.prompt,
            seats=seats,
            names=names_of(state, asked),
            singly=conflict.singly,
            mortal=names_of(state, (each for each in asked if each.mortal)),
            marked=names_of(state, (each for each in asked if losing_marks(state, conflict, each))),
            unhurt=names_of(state, (each for each in asked if not state.character(each.id).chosen)),
            doomed=names_of(state, (each for each in asked if _blow_kills(state, each))),
            emptied=names_of(state, (each for each in asked if not _has_dice(state, conflict, each))),
        )


def _has_dice(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    return bool(taggable(state, conflict, fighter) or basics(state, conflict, fighter))


def _next_unasked(state: SlasherState, conflict: Conflict) -> Events | None:
    """The next move that can be made for someone: each one saves the table a wait."""
    # One Blow keeps a whole side in, so nobody gives until any that is ordered has been taken.
    for fighter in sorted(pending(conflict), key=lambda each: not ordered_blow(state, each)[0]):
        unplayed = is_silent(state, fighter) or player_of(state, state.character(fighter.id)) is None
        if conflict.beaten is None:
            if unplayed or (conflict.begun and _rolls_unasked(state, conflict, fighter)):
                return _commit(state, conflict, fighter)
            continue
        ordered, condition = ordered_blow(state, fighter)
        answer = state.orders_for(fighter.id).answer
        if why := _why_spent(state, conflict, fighter):
            return _give(state, fighter, why)
        if ordered:
            return _blow(state, conflict, fighter, condition)
        if (answer == "give" or (fighter.plan and answer == "blow")) and not fighter.mortal:
            return _give(state, fighter, "order")
        if unplayed:
            return _give(state, fighter, "silent")
    return None


def _rolls_unasked(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    """Whether their next roll can be made for them, by their orders or because they have no choice to make."""
    hand = conflict.hands[fighter.side]
    # Nobody dies by an order with their hand empty and dice still on their sheet.
    in_reserve = fighter.mortal and taggable(state, conflict, fighter)
    if state.orders_for(fighter.id).press_on and (hand or (fighter.plan and not in_reserve)):
        return True
    # Only whoever has just taken a Blow, or is running out, is woken to name dice or to change the arena.
    content = len(hand) > 1 and not (conflict.struggling == fighter.side and fighter.blows)
    return _nothing_to_decide(state, conflict, fighter, content=content)


def _why_spent(state: SlasherState, conflict: Conflict, fighter: Fighter) -> Giving | None:
    """Why a beaten fighter has nothing to gain by taking the Blow, or None if they have."""
    hand, allies = conflict.hands[fighter.side], conflict.side(fighter.side)
    if not can_take_blow(fighter):
        return "masked"
    if not (hand or any(_could_add(state, conflict, each) for each in allies)):
        return "no dice"
    if fighter.plan and fighter.plan.press_on and not hand and not fighter.mortal:
        return "no dice"
    beyond_help = conflict.singly or len(allies) == 1 or (fighter.plan and all(_doomed(state, a) for a in allies))
    return "doomed" if _doomed(state, fighter) and beyond_help else None


def _doomed(state: SlasherState, fighter: Fighter) -> bool:
    """Their life is at stake, and their next Blow is Dead."""
    return fighter.mortal and _out_of_conditions(state, fighter)


def _blow_kills(state: SlasherState, fighter: Fighter) -> bool:
    return _out_of_conditions(state, fighter) or last_blow(state.character(fighter.id), fighter)


def _out_of_conditions(state: SlasherState, fighter: Fighter) -> bool:
    character = state.character(fighter.id)
    return bool(character.chosen) and not character.inactive


def _nothing_to_decide(state: SlasherState, conflict: Conflict, fighter: Fighter, *, content: bool) -> bool:
    """They have no dice to add, or the exchange falls the same way whatever anyone adds."""
    if not (taggable(state, conflict, fighter) if content else _could_add(state, conflict, fighter)):
        return True
    return any(sum(conflict.hands[side][:2]) > _ceiling(state, conflict, 1 - side) for side in (0, 1))


def _ceiling(state: SlasherState, conflict: Conflict, side: Side) -> int:
    """No pair of this side's can beat it, whatever they name, find or tag. It uses no secret."""
    faces = [*conflict.hands[side], *(omen.sides for omen in state.omens)]
    for fighter in conflict.side(side):
        character = state.character(fighter.id)
        held = (source.dice for source in character.sources if str(source.id) not in fighter.used)
        stats = (dice for arena, dice in character.stats.items() if arena not in fighter.used)
        parts = (each.dice for each in basics(state, conflict, fighter))
        faces += [sides for dice in (*held, *stats, *parts, *character.unnamed.values()) for sides in dice]
        faces += [4, 4] * _could_add(state, conflict, fighter)
    assert state.scene
    card = state.cards[state.scene.card]
    return sum(sorted([*faces, *card.dice, *(sides for thing in card.objects for sides in thing.dice)])[-2:])


def _could_add(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    character = state.character(fighter.id)
    arenas = [each for each in open_arenas(state, conflict, fighter) if each not in fighter.used]
    may_name = fighter.id != MASK or conflict.labels < LABELS_A_CONFLICT
    reach = fighter.blows + (conflict.beaten is not None)
    groups = (s for s in character.sources if s.group is not None and s.group <= reach)
    return bool(
        taggable(state, conflict, fighter)
        or (character is protagonist(state) and PROTAGONIST not in fighter.used)
        or (may_name and any(character.unnamed.values()))
        or any(character.stats.get(arena) for arena in arenas)
        or any(not source.name or (conflict.beaten is not None and source.group == reach) for source in groups)
    )


def _commit(state: SlasherState, conflict: Conflict, fighter: Fighter) -> Events:
    character = state.character(fighter.id)
    fighter.committed, fighter.tags = True, []
    if player_of(state, character) is None:
        if fighter.id == MASK:
            yield from leave_clue(state, conflict)
        fighter.tags = [source.id for source in taggable(state, conflict, fighter)]
    elif is_silent(state, fighter) and not conflict.begun:
        yield Committed(name=character.name, timed_out=True)
    elif conflict.announced == conflict.prompt and state.orders_for(fighter.id).press_on:
        # They gave the order once they had been called, so the table sees them stop being awaited.
        yield Committed(name=character.name)


def _blow(state: SlasherState, conflict: Conflict, fighter: Fighter, condition: Condition | None) -> Events:
    orders = state.orders_for(fighter.id)
    line, orders.blow_line = orders.blow_line, ""
    yield from _line(state, fighter, line)
    yield from take_blow(state, conflict, fighter, condition, by_order=True, told=bool(line))


def _give(state: SlasherState, fighter: Fighter, why: Giving) -> Events:
    orders, fighter.gave = state.orders_for(fighter.id), True
    line, orders.give_line, fighter.told = orders.give_line, "", bool(orders.give_line)
    yield from _line(state, fighter, line)
    yield Gave(name=state.character(fighter.id).name, why=why)


def _line(state: SlasherState, fighter: Fighter, text: str) -> Events:
    character = state.character(fighter.id)
    if (author := player_of(state, character)) is not None:
        for line in narration(author, character.name, text):
            yield line.model_copy(update={"to": state.table.audience_of(state.conflict_room)})


def _exchange(state: SlasherState, conflict: Conflict, ctx: Context) -> Events:
    assert state.scene
    state.scene.conflicts_rolled += not conflict.begun
    thrown = tuple(each for fighter in conflict.fighters for each in _throw(state, conflict, fighter, ctx))
    thrown += tuple(_throw_omens(state, conflict, ctx))
    for each in thrown:
        conflict.hands[each.side] += [face for _, face in each.dice]
    first, second = (tuple(sorted(hand, reverse=True)) for hand in conflict.hands)
    pairs: list[tuple[Faces, Faces]] = []
    winner: Side | None = None
    while winner is None and (first or second):
        pairs.append((first[:2], second[:2]))
        if sum(first[:2]) != sum(second[:2]):
            winner = int(sum(second[:2]) > sum(first[:2]))
        first, second = first[2:], second[2:]
    conflict.hands = [list(first), list(second)]
    for side in (0, 1):
        for face in (face for pair in pairs for face in pair[side]):
            if owner := next((fighter for fighter in conflict.side(side) if face in fighter.hand), None):
                owner.hand.remove(face)
    yield Exchanged(
        number=conflict.exchange,
        arena=conflict.arena,
        sides=side_names(state, conflict),
        thrown=thrown,
        pairs=tuple(pairs),
        winner=winner,
        left=(first[:MOST_SHOWN], second[:MOST_SHOWN]),
        lower=(len(first[MOST_SHOWN:]), len(second[MOST_SHOWN:])),
    )
    if winner is None:
        yield from conclude(state, conflict, None)
    else:
        conflict.beaten = 1 - winner


def _throw_omens(state: SlasherState, conflict: Conflict, ctx: Context) -> Iterator[Thrown]:
    hunting = hunting_side(state, conflict)
    if hunting is None or conflict.begun:
        return
    assert state.scene
    omens, state.omens = state.omens, []
    state.exposed = [each for each in state.exposed if each not in conflict.exposed]
    for number, omen in enumerate(omens):
        earlier = sum(each.seat == omen.seat for each in omens[:number])
        whose = f"lurking{earlier}" if omen.seat is None else f"omen{omen.seat}" + (f"-{earlier}" if earlier else "")
        (face,) = ctx.dice.roll(f"scene{state.scenes}/conflict{state.scene.conflicts_rolled}/{whose}", 1, omen.sides)
        source = "Lucky break" if omen.lucky else "Lying in wait" if omen.seat is None else "Omen"
        maker = None if omen.seat is None else state.pc(omen.seat)
        yield Thrown(THE_NIGHT, hunting ^ omen.lucky, source, ((omen.sides, face),), maker.name if maker else "")


def _throw(state: SlasherState, conflict: Conflict, fighter: Fighter, ctx: Context) -> Iterator[Thrown]:
    """Each size of die has one series per participant, so neither the tags nor their order can change a face."""
    assert state.scene
    character = state.character(fighter.id)
    sources = [source for source in taggable(state, conflict, fighter) if source.id in fighter.tags]
    # NPCs share a series, or bringing in another would be a way to roll again.
    who = "slasher" if fighter.id == MASK else "npc" if character.seat is None else f"seat{character.seat}"
    occasion = f"scene{state.scenes}/conflict{state.scene.conflicts_rolled}/{who}"
    for each in basics(state, conflict, fighter) + [part(character, source) for source in sources]:
        dice: list[tuple[int, int]] = []
        for sides in dict.fromkeys(each.dice):
            series, number = f"{who}/d{sides}", each.dice.count(sides)
            first = conflict.thrown.get(series, 0)
            conflict.thrown[series] = first + number
            dice += [(sides, face) for face in ctx.dice.roll(occasion, number, sides, seat=character.seat, first=first)]
        fighter.used.append(each.key)
        fighter.hand += [face for _, face in dice]
        yield Thrown(character.name, fighter.side, each.name, tuple(dice))
    for source in sources:
        source.rolled = True
    fighter.tags = []
