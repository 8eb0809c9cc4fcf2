"""The unidentified slasher: rules 22 and 23."""

from collections.abc import Iterable, Iterator
from itertools import count

from dreadpost_rules.audience import only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Malformed, NotFound, OverLimit, Untimely
from dreadpost_rules.names import fold, listed
from dreadpost_rules.slasher.characters import add_source, describe, pick_up, require_spotlight
from dreadpost_rules.slasher.events import ClueLapsed, Labelled
from dreadpost_rules.slasher.pools import Pool, Written, draw, holds, read_entries, spell
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.roles import require_conflict, require_director
from dreadpost_rules.slasher.state import MASK, MASK_NAME, Character, Clue, Conflict, Kind, SlasherState, Source
from dreadpost_rules.slasher.stories import ANYTOWN

TO_LABEL, LABELS_A_CONFLICT = 15, 2
POSSESSION = [6, 6]
# The slasher's blank dice, in the order of a story's clues.
BLANK = [6, 6, 6, 8, 8, *[4] * 8, 10, 10]


class Label(Command, kind="slasher.Label"):
    """Labels the slasher's dice, and picks them up. The size tells a trait from a relationship."""

    entries: str
    possession: bool = False

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        require_director(state, ctx, "label the slasher's dice")
        fighter, mask = conflict.fighter(MASK), state.character(MASK)
        if fighter is None or fighter.committed:
            raise Untimely("The unidentified slasher's dice are labelled in its conflicts, before it rolls.")
        entries = read_entries(self.entries)
        if not entries:
            raise Malformed("Write a label and its die, such as Never hurries 1d8.")
        proposed = list(state.clues)
        named = [_possession(state, entry) if self.possession else _label(state, entry) for entry in entries]
        if not self.possession:
            by_entry = state.table.house_rules["labels"] == "entries"
            conflict.labels += len(named) if by_entry else sum(len(source.dice) for source in named)
            if conflict.labels > LABELS_A_CONFLICT:
                most = "two entries" if by_entry else "two of the slasher's dice"
                raise OverLimit(f"At most {most} can be labelled in one conflict. The rest must wait.")
        pick_up(state, mask, named)
        yield from _labelled(state, named, proposed)


def new_mask() -> Character:
    return Character(
        id=MASK,
        name=MASK_NAME,
        slasher=True,
        stats={"Fleeing": [10] * 2, "Fighting": [10] * 4},
        unnamed={"trait": BLANK[:5], "relationship": BLANK[5:], "object": POSSESSION * 2},
    )


def unlabelled(state: SlasherState) -> Pool:
    unnamed = state.character(MASK).unnamed
    return unnamed["trait"] + unnamed["relationship"]


def labelled_so_far(state: SlasherState) -> int:
    return TO_LABEL - len(unlabelled(state))


def owes_label(state: SlasherState) -> bool:
    conflict = state.conflict
    return bool(conflict and conflict.fighter(MASK) and not conflict.labels and unlabelled(state))


def unclaimed(state: SlasherState) -> Pool:
    """The blank dice for which no clue has been proposed."""
    left = unlabelled(state)
    draw(left, [clue.sides for clue in state.clues])
    return left


def clue_names(state: SlasherState) -> list[str]:
    return [source.name for source in state.character(MASK).sources] + [clue.name for clue in state.clues]


def suggested_labels(state: SlasherState, most: int | None = None, *, proposed: bool = True) -> list[Written]:
    """The clues that players have proposed, the oldest first, and then the story's own."""
    wanted = state.pacing.labels if most is None else most
    waiting, left = (list(state.clues), unlabelled(state)) if proposed else ([], unclaimed(state))
    taken, labels = set(map(fold, clue_names(state))), list[Written]()
    while left and len(labels) < wanted:
        waiting = [clue for clue in waiting if clue.sides in left]
        clue = waiting.pop(0) if waiting else None
        sides = clue.sides if clue else left[0]
        left.remove(sides)
        name = clue.name if clue else next(name for name in _stock(state, sides) if fold(name) not in taken)
        taken.add(fold(name))
        labels.append(Written(name, [sides], False))
        if most is None and state.table.house_rules["labels"] == "entries" and sides in left:
            left.remove(sides)
            labels[-1].dice.append(sides)
    return labels


def _stock(state: SlasherState, sides: int) -> Iterator[str]:
    for story in (story_of(state), ANYTOWN):
        yield from (name for name, size in zip(story.clues, BLANK, strict=True) if size == sides)
    yield from (f"Something unsaid {number}" for number in count(1))


def as_typed(labels: Iterable[Written]) -> str:
    return ", ".join(f"{label.name} {spell(label.dice)}" for label in labels)


def leave_clue(state: SlasherState, conflict: Conflict) -> Events:
    """Runs once a conflict can no longer be called off. If a slasher is in it, it has been seen."""
    assert state.scene
    fighters = conflict.fighters + conflict.out
    if not state.scene.struck and any(state.character(each.id).slasher for each in fighters):
        state.scene.struck, state.strikes = True, state.strikes + state.revealed
    if mask := conflict.fighter(MASK):
        prey = {each.id for each in fighters if each.side != mask.side}
        state.scene.attacked = sorted(prey.union(state.scene.attacked))
    if owes_label(state):
        conflict.labels += state.pacing.labels
        yield from label_from_stock(state, None)


def label_from_stock(state: SlasherState, most: int | None = TO_LABEL) -> Events:
    proposed = list(state.clues)
    if named := [_label(state, label) for label in suggested_labels(state, most)]:
        yield from _labelled(state, named, proposed)


def arm(state: SlasherState) -> None:
    """The slasher has at least one possession, even if no framer ever named it."""
    mask = state.character(MASK)
    if not mask.objects and mask.unnamed["object"]:
        taken, weapon = {fold(source.name) for source in mask.sources}, story_of(state).weapon
        _possession(state, Written(f"{weapon} 2" if fold(weapon) in taken else weapon, [], False))


def _kind(sides: int) -> Kind:
    return "trait" if sides in (6, 8) else "relationship"


def _label(state: SlasherState, entry: Written) -> Source:
    mask = state.character(MASK)
    proposed = [[clue.sides] for clue in state.clues if fold(clue.name) == fold(entry.name)]
    dice = entry.dice or next(iter(proposed), (unclaimed(state) or unlabelled(state))[:1])
    if not dice or not holds(unlabelled(state), dice):
        left = listed(f"{spell(mask.unnamed[kind])} for {kind}s" for kind in mask.unnamed if kind != "object")
        raise NotFound(f"The slasher has no such dice left for {entry.name}. Unlabelled: {left}.")
    require_spotlight(mask, entry)
    draw(mask.unnamed[_kind(dice[0])], dice)
    source = add_source(state, mask, _kind(dice[0]), entry._replace(dice=dice))
    source.seen_in = max(state.scenes, 1)
    # A proposed clue lapses when it is used, or when the last die of its size goes to another label.
    waiting, state.clues = [clue for clue in state.clues if fold(clue.name) != fold(entry.name)], []
    for clue in waiting:
        if clue.sides in unclaimed(state):
            state.clues.append(clue)
    return source


def _possession(state: SlasherState, entry: Written) -> Source:
    mask = state.character(MASK)
    if entry.dice not in ([], POSSESSION) or not holds(mask.unnamed["object"], POSSESSION):
        raise OverLimit("The slasher has at most two possessions, of 2d6 each. /board lists those it has.")
    require_spotlight(mask, entry)
    draw(mask.unnamed["object"], POSSESSION)
    return add_source(state, mask, "object", entry._replace(dice=list(POSSESSION)))


def _labelled(state: SlasherState, named: list[Source], proposed: list[Clue]) -> Events:
    """`proposed` are the clues that were waiting before these labels."""
    entries = tuple((source.kind, describe(source)) for source in named)
    yield Labelled(entries=entries, count=labelled_so_far(state))
    kept = set(map(fold, clue_names(state)))
    yield from (ClueLapsed(to=only(clue.seat), clue=clue.name) for clue in proposed if fold(clue.name) not in kept)
