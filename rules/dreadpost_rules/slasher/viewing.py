"""Builds one viewer's view of the state."""

from typing import Any

from dreadpost_rules.audience import Viewer
from dreadpost_rules.game import Rules
from dreadpost_rules.model import Seat
from dreadpost_rules.slasher import moves
from dreadpost_rules.slasher.afterwords import untold_by
from dreadpost_rules.slasher.amend import amendable
from dreadpost_rules.slasher.blows import losing_marks
from dreadpost_rules.slasher.characters import spell_stats, spotlights_left
from dreadpost_rules.slasher.conditions import location_of
from dreadpost_rules.slasher.conflicts import may_attack, onlookers, other_arenas
from dreadpost_rules.slasher.exchanges import call_of, pending
from dreadpost_rules.slasher.inheritance import lots
from dreadpost_rules.slasher.labels import LABELS_A_CONFLICT, as_typed, labelled_so_far, owes_label, suggested_labels
from dreadpost_rules.slasher.objects import handler_of, spotlight_free
from dreadpost_rules.slasher.odds import Hand
from dreadpost_rules.slasher.offscreen import exposable
from dreadpost_rules.slasher.orders import under_orders
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.prizes import Contest, open_terms
from dreadpost_rules.slasher.prompts import suggest
from dreadpost_rules.slasher.relevance import at_hand
from dreadpost_rules.slasher.reveal import alibis, suspects
from dreadpost_rules.slasher.roles import (
    beat,
    director,
    fighters_of,
    hunting_side,
    names_of,
    on_stage,
    played_by,
    player_of,
    protagonist,
)
from dreadpost_rules.slasher.scenes import quiet
from dreadpost_rules.slasher.stakes import shield
from dreadpost_rules.slasher.state import MASK, Character, Conflict, Fighter, Orders, Side, SlasherState
from dreadpost_rules.slasher.tags import basics, part, strikable, taggable
from dreadpost_rules.slasher.view import Handful, Invitation, Participant, Pickup, Sheet, SlasherView, Tracker, You
from dreadpost_rules.table.viewing import table_view

IDEAS = 6


def view(rules: Rules[Any], state: SlasherState, viewer: Viewer) -> SlasherView:
    hero, scene = protagonist(state), state.scene
    table = table_view(rules, state, viewer)
    return SlasherView(
        table=table,
        sheets=tuple(_sheet(state, each, each is hero) for each in state.figures),
        places=tuple(state.cards),
        length=state.length,
        story=story_of(state),
        deal=sum(state.deck[:7]),
        quiet=quiet(state),
        finales=state.finales,
        theme=scene.theme if scene else "attack",
        lull=bool(scene and not (scene.struck or scene.quarrelled or quiet(state))),
        has_struck=state.strikes > 0,
        omens=tuple(omen.sides for omen in state.omens if not omen.lucky),
        omens_offered=state.omens_offered,
        breaks=tuple(omen.sides for omen in state.omens if omen.lucky),
        proposed=tuple(f"{clue.name} 1d{clue.sides}" for clue in state.clues),
        exposed=tuple(s.name for each in state.slashers for s in each.sources if s.id in state.exposed),
        unexplained=tuple(source.name for source in exposable(state)) if state.revealed else (),
        explained=tuple(s.name for each in state.slashers for s in each.sources if s.id in state.explained),
        begun=state.turn > 0,
        scene=state.scenes,
        scene_card=scene.card if scene else None,
        finished=tuple(scene.finished) if scene else (),
        rolled=bool(scene and (scene.conflicts_rolled or not (scene.calm or quiet(state)))),
        fallen=tuple(each.name for each in state.characters if scene and each.id in scene.fallen),
        finale=bool(scene and scene.finale),
        framer=state.framer,
        director=director(state),
        conflicts=state.conflicts,
        conflict=_tracker(state, state.conflict) if state.conflict else None,
        labelled=labelled_so_far(state) if state.characters else 0,
        shield=shield(state),
        spotlight_free=bool(scene and spotlight_free(state, scene.card)),
        revealed=state.revealed,
        suspects=alibis(state) if state.ballots is not None else (),
        lots={lot.name: lot.shown for lot in lots(state)} if state.wishes is not None else {},
        you=You() if viewer.seat is None else _you(state, viewer.seat, table.offers),
    )


def _sheet(state: SlasherState, character: Character, hero: bool) -> Sheet:
    return Sheet(
        name=character.name,
        seat=character.seat,
        player=player_of(state, character),
        profile=character.profile,
        stats=spell_stats(character),
        entries=tuple(character.sources),
        unnamed={kind: tuple(dice) for kind, dice in character.unnamed.items() if dice},
        active=tuple(character.active),
        inactive=tuple(character.inactive),
        card=location_of(state, character),
        alive=character.alive,
        on_stage=on_stage(state, character),
        in_scene=state.in_scene(character),
        slasher=character.slasher,
        masked=character.id == MASK,
        protagonist=hero,
        fair_game=may_attack(state, state.characters[0], character),
        could_suffer=bool(character.chosen),
        alibis=tuple(character.alibis),
        spotlights_left=spotlights_left(character),
    )


def _tracker(state: SlasherState, conflict: Conflict) -> Tracker:
    waiting, offer = pending(conflict), conflict.offer
    return Tracker(
        prompt=conflict.prompt,
        call=call_of(conflict),
        arena=conflict.arena,
        stakes=(conflict.counter, conflict.stakes) if conflict.named_by else (conflict.stakes, conflict.counter),
        labels_left=LABELS_A_CONFLICT - conflict.labels,
        proposed=offer.stakes + (" (lethal)" if offer.lethal else "") if offer else "",
        exchange=conflict.exchange,
        participants=tuple(
            Participant(state.character(each.id).name, each.side, each in waiting, each.gave, each.mortal, each.blows)
            for each in conflict.fighters
        ),
        hands=tuple(map(tuple, conflict.hands)),
    )


def _you(state: SlasherState, seat: Seat, offers: tuple[str, ...]) -> You:
    framing = moves.FRAME.name in offers or moves.FRAME_AHEAD.name in offers
    handler, ordered = handler_of(state, seat), under_orders(state, seat)
    orders = state.orders_for(ordered[0].id) if ordered else Orders()
    ballot = (state.ballots or {}).get(seat)
    actors = played_by(state, seat)
    contest: Contest = "hunt" if actors and actors[0].slasher else "quarrel"
    labelling = not state.revealed and director(state) == seat and (owes_label(state) or not state.conflict)
    you = You(
        acting_as=tuple(each.name for each in actors),
        handler=handler.name if handler else "",
        ordering=ordered[0].name if ordered else "",
        answer=orders.answer,
        blows=tuple(orders.conditions),
        press_on=orders.press_on,
        ballot=tuple(name for who, name in suspects(state).items() if who in ballot.suspects) if ballot else (),
        ideas=tuple(suggest(state, n, framer=seat) for n in range(IDEAS if framing else 0)),
        spoken=bool(state.scene and seat in state.scene.spoken),
        offered=bool(state.scene and state.scene.cut_away.get(seat) == beat(state)),
        holding=bool(state.held and state.held.seat == seat),
        labels=as_typed(suggested_labels(state)) if labelling else "",
        clue=as_typed(suggested_labels(state, 1, proposed=False)) if moves.CLUE.name in offers else "",
        amendable=tuple(amendable(state)),
        at_hand=tuple(at_hand(state, seat)) if state.scene else (),
        terms=tuple(open_terms(state, actors[0], contest)) if moves.CONFLICT.name in offers else (),
        untold=_invitation(state, seat),
    )
    return _in_conflict(you, state, state.conflict, seat, offers) if state.conflict else you


def _invitation(state: SlasherState, seat: Seat) -> Invitation | None:
    if (character := untold_by(state, seat)) is None:
        return None
    untold = state.untold[character.id]
    answered = untold.posted or seat in state.table.epilogues
    return None if answered else Invitation(character.name, untold.condition, untold.social)


def _in_conflict(you: You, state: SlasherState, conflict: Conflict, seat: Seat, offers: tuple[str, ...]) -> You:
    """Adds what only a conflict has."""
    due = next((each for each in pending(conflict) if each in fighters_of(state, seat)), None)
    costs = tuple(state.character(due.id).inactive) if due else ()
    return you._replace(
        onlookers=tuple(each.name for each in onlookers(state, conflict, seat)),
        pickup=_pickup(state, conflict, seat) if moves.ROLL.name in offers else None,
        blow_costs=costs,
        loss_costs=costs if due and losing_marks(state, conflict, due) else (),
        strikable=tuple(name for name, _ in strikable(state, conflict)) if moves.STRIKE.name in offers else (),
    )


def _pickup(state: SlasherState, conflict: Conflict, seat: Seat) -> Pickup:
    mine = [fighter for fighter in fighters_of(state, seat) if not fighter.committed]
    side, hunting = mine[0].side, None if conflict.begun else hunting_side(state, conflict)

    def handfuls(fighter: Fighter) -> list[Handful]:
        character, own = state.character(fighter.id), fighter in mine
        fixed = [Handful("", each.name, tuple(each.dice), True) for each in basics(state, conflict, fighter)]
        parts = ((source, part(character, source)) for source in taggable(state, conflict, fighter))
        return fixed + [Handful(s.name, p.name, tuple(p.dice), own and s.id in fighter.tags) for s, p in parts]

    def hand(of: Side, everything: bool = False) -> Hand:
        held = (each for fighter in conflict.side(of) for each in handfuls(fighter) if everything or each.tagged)
        # Omens go to the slasher's first roll, and lucky breaks to its prey's.
        omens = [each.sides for each in state.omens if hunting is not None and hunting ^ each.lucky == of]
        return Hand(tuple(conflict.hands[of]), (*(sides for each in held for sides in each.dice), *omens))

    return Pickup(
        names=names_of(state, mine),
        handfuls=tuple(each for fighter in mine for each in handfuls(fighter)),
        ours=hand(side),
        least=hand(1 - side),
        most=hand(1 - side, everything=True),
        owes_label=any(fighter.id == MASK for fighter in mine) and owes_label(state),
        arenas=tuple(other_arenas(state, conflict, mine[0])),
    )
