"""The stakes that the bot words, and what winning them does: rule 17."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dreadpost_rules.game import Events
from dreadpost_rules.slasher.conditions import exit_scene
from dreadpost_rules.slasher.events import ObjectHandled, PawnMoved
from dreadpost_rules.slasher.labels import label_from_stock, unlabelled
from dreadpost_rules.slasher.locations import found_at
from dreadpost_rules.slasher.offscreen import OMEN_DIE
from dreadpost_rules.slasher.roles import lonely
from dreadpost_rules.slasher.state import Arena, Character, Conflict, Omen, Prize, Side, SlasherState

# Who opens it against whom: the slasher against its prey, they against it, or two of a kind, in words or not.
Contest = Literal["hunt", "stand", "quarrel", "scuffle"]


class Outcome(NamedTuple):
    # It names nobody, since no player wrote it and so nobody could erase it. Both sides read it as “If you win: …”.
    words: str
    prizes: tuple[Prize, ...] = ()


class Terms(NamedTuple):
    key: str
    title: str
    # If the opener wins, and if the others do.
    won: Outcome
    lost: Outcome


_FOR, _AGAINST = f"a d{OMEN_DIE} for the slasher", f"a d{OMEN_DIE} against the slasher"
_OUTWITTED = Outcome(f"It shows how it moves: {_AGAINST}.", ("luck",))
_SENT_PACKING = Outcome("Whoever started it has to leave.", ("exit",))
_HANDED_OVER = Outcome("The loser hands over the best thing that they carry.", ("object",))
TERMS: dict[Contest, tuple[Terms, ...]] = {
    "hunt": (
        Terms(
            "stalk",
            "Mark them for later",
            Outcome(f"It finds the hiding place: {_FOR}.", ("omen",)),
            Outcome("It is shaken off, and leaves a clue behind.", ("clue",)),
        ),
        Terms("disarm", "Disarm them", Outcome("It knocks away its victims' best objects.", ("object",)), _OUTWITTED),
        Terms(
            "scatter",
            "Drive them out",
            Outcome("It drives its victims out of this place.", ("exit",)),
            Outcome(f"It is faced down: {_AGAINST}.", ("luck",)),
        ),
        Terms("toy", "Toy with them", Outcome(f"It spreads panic: {_FOR}.", ("omen",)), _OUTWITTED),
    ),
    "stand": (
        Terms(
            "stand",
            "Beat it back",
            Outcome(f"It is beaten back: {_AGAINST}.", ("luck",)),
            Outcome(f"It shows no mercy: {_FOR}.", ("omen",)),
        ),
    ),
    "quarrel": (
        Terms(
            "secret",
            "The truth",
            Outcome("The secret comes out, and it is a clue to the slasher.", ("clue",)),
            Outcome("The asker lets a clue slip instead, and storms off.", ("clue", "exit")),
        ),
        Terms(
            "plan",
            "What to do next",
            Outcome(f"They agree on a plan: {_AGAINST}.", ("luck",)),
            Outcome("Nobody follows, and the planner goes off alone.", ("exit",)),
        ),
        Terms("share", "Who carries what", _HANDED_OVER, _SENT_PACKING),
        Terms(
            "blame",
            "Whose fault it is",
            Outcome("The accused owns up, and that is a clue to the slasher.", ("clue",)),
            Outcome(f"The air is cleared: {_AGAINST}.", ("luck",)),
        ),
        Terms(
            "trust",
            "Whether to trust each other",
            Outcome(f"They make it up: {_AGAINST}.", ("luck",)),
            Outcome(f"They fall out, loudly, and are overheard: {_FOR}.", ("omen",)),
        ),
    ),
    "scuffle": (
        Terms("grab", "What they carry", _HANDED_OVER, _SENT_PACKING),
        Terms("oust", "Who stays", Outcome("The loser is seen off.", ("exit",)), _SENT_PACKING),
    ),
}
# For when none of those is left to play for.
PLAIN: dict[Contest, tuple[str, str]] = {
    "hunt": ("The slasher catches its prey.", "The slasher is shaken off."),
    "stand": ("The slasher is beaten back.", "The slasher shows no mercy."),
    "quarrel": ("The challenge succeeds.", "The challenge fails."),
    "scuffle": ("The attacker comes out on top.", "The attacker is beaten."),
}


def contest(opener: Character, foes: Sequence[Character], arena: Arena) -> Contest:
    if arena == "Social":
        return "quarrel"
    if all(foe.slasher == opener.slasher for foe in foes):
        return "scuffle"
    return "hunt" if opener.slasher else "stand"


def open_terms(state: SlasherState, opener: Character, kind: Contest) -> list[Terms]:
    """Those that would do something here. Each is played for once a scene, so that nobody farms dice or clues."""
    scene = state.scene
    assert scene
    possible: dict[Prize, object] = {
        "clue": not state.revealed and unlabelled(state),
        "exit": not (scene.finale or (any(each.slasher for each in state.cast) and kind != "hunt")) and _refuges(state),
    }
    armed = any(each.objects for each in state.cast if each is not opener)
    return [
        terms
        for terms in TERMS[kind]
        if terms.key not in scene.staked
        and all(possible.get(prize, True) for prize in (*terms.won.prizes, *terms.lost.prizes))
        and (armed or "object" not in terms.won.prizes)
    ]


def usual_terms(state: SlasherState, opener: Character, kind: Contest, *, lethal: bool) -> Terms:
    """The stakes for somebody who named none. They go round, so that one conflict's differ from the last's."""
    assert state.scene
    if not lethal and (offered := open_terms(state, opener, kind)):
        return offered[0 if state.scene.theme == "secret" else state.conflicts % len(offered)]
    won, lost = PLAIN[kind]
    if lethal and kind == "hunt":
        won = "The slasher is the last thing that its prey sees."
        lost = "The killing stops here." if state.revealed else "Nobody dies, for now."
    elif lethal:
        won = "It ends here." if kind == "stand" else "It ends in a death."
    return Terms("", "", Outcome(won), Outcome(lost))


def award(state: SlasherState, conflict: Conflict, winner: Side) -> Events:
    beaten = (state.character(each.id) for each in (*conflict.fighters, *conflict.out) if each.side != winner)
    losers, victor = [each for each in beaten if state.in_scene(each)], state.character(conflict.side(winner)[0].id)
    for prize in conflict.prizes[winner]:
        if prize == "clue":
            yield from label_from_stock(state, None)
        elif prize in ("luck", "omen"):
            state.omens.append(Omen(seat=None, lucky=prize == "luck", sides=OMEN_DIE))
        else:
            for loser in losers:
                yield from _take_object(state, loser, victor) if prize == "object" else _send_off(state, loser)


def _take_object(state: SlasherState, loser: Character, victor: Character) -> Events:
    assert state.scene
    if not loser.objects:
        return
    thing, card = max(loser.objects, key=lambda each: sum(each.dice)), state.cards[state.scene.card]
    loser.sources.remove(thing)
    if victor.innocent:
        victor.sources.append(thing)
        yield ObjectHandled(name=loser.name, how="gave", thing=thing.name, where=victor.name)
    else:
        card.objects.append(thing)
        yield ObjectHandled(name=loser.name, how="dropped", thing=thing.name, where=card.name)


def _send_off(state: SlasherState, loser: Character) -> Events:
    refuges = sorted(_refuges(state), key=lambda card: bool(lonely(state, [loser, *found_at(state, card)])))
    if refuges and not loser.slasher:
        exit_scene(state, loser)
        loser.pawn = refuges[0]
        yield PawnMoved(name=loser.name, location=state.cards[refuges[0]].name)


def _refuges(state: SlasherState) -> list[int]:
    """The other known places, the emptiest first."""
    known = (index for index, card in enumerate(state.cards) if card.name and state.scene and index != state.scene.card)
    return sorted(known, key=lambda card: len(found_at(state, card)))
