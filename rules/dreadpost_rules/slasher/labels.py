"""The unidentified slasher: rules 22 and 23."""

from itertools import count

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, listed
from dreadpost_rules.slasher.characters import add_source, describe, pick_up, require_spotlight
from dreadpost_rules.slasher.events import Labelled
from dreadpost_rules.slasher.pools import Pool, Written, draw, holds, read_entries, spell
from dreadpost_rules.slasher.roles import require_conflict, require_director
from dreadpost_rules.slasher.state import MASK, Character, Conflict, Kind, SlasherState, Source

TO_LABEL, LABELS_A_CONFLICT = 15, 2
POSSESSION = [6, 6]
# For dice that must be labelled when no player is there to do it.
STOCK: dict[Kind, tuple[str, ...]] = {
    "trait": ("Never hurries", "Knows every shortcut", "Hard to put down", "Silent on the stairs", "Plans ahead"),
    "relationship": (
        "An old grudge", "The town that forgot", "A name on a gravestone", "Last summer's witness",
        "A trusted face", "The one who laughed", "A promise to a parent", "The sheriff's blind spot",
        "A friend who knew", "The one who got away",
    ),
    "object": ("Rusty hook",),
}  # fmt: skip


class Label(Command, kind="slasher.Label"):
    """Labels the slasher's dice, and picks them up. The size tells a trait from a relationship."""

    entries: str
    possession: bool = False

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        require_director(state, ctx, "label the slasher's dice", 23)
        fighter, mask = conflict.fighter(MASK), state.character(MASK)
        if fighter is None or fighter.committed:
            raise Refused("The unidentified slasher's dice are labelled in its conflicts, before it rolls (rule 23).")
        entries = read_entries(self.entries)
        if not entries:
            raise Refused("Write a label and its die, such as Never hurries 1d8 (rule 23).")
        named = [_possession(state, entry) if self.possession else _label(state, entry) for entry in entries]
        if not self.possession:
            by_entry = state.table.house_rules["labels"] == "entries"
            conflict.labels += len(named) if by_entry else sum(len(source.dice) for source in named)
            if conflict.labels > LABELS_A_CONFLICT:
                most = "two entries" if by_entry else "two of the slasher's dice"
                raise Refused(f"At most {most} can be labelled in one conflict (rule 23). The rest must wait.")
        pick_up(state, mask, named)
        yield _labelled(state, named)


def new_mask() -> Character:
    return Character(
        id=MASK,
        name="The slasher",
        slasher=True,
        stats={"Fleeing": [10] * 2, "Fighting": [10] * 4},
        unnamed={"trait": [6, 6, 6, 8, 8], "relationship": [4] * 8 + [10] * 2, "object": POSSESSION * 2},
    )


def unlabelled(state: SlasherState) -> Pool:
    unnamed = state.character(MASK).unnamed
    return unnamed["trait"] + unnamed["relationship"]


def labelled_so_far(state: SlasherState) -> int:
    return TO_LABEL - len(unlabelled(state))


def owes_label(state: SlasherState) -> bool:
    conflict = state.conflict
    return bool(conflict and conflict.fighter(MASK) and not conflict.labels and unlabelled(state))


def leave_clue(state: SlasherState, conflict: Conflict) -> Events:
    """Runs once a conflict can no longer be called off. If the masked slasher is in it, it has been seen."""
    assert state.scene
    if mask := conflict.fighter(MASK):
        faced = (each.id for each in conflict.fighters + conflict.out if each.side != mask.side)
        state.scene.attacked = sorted({*state.scene.attacked, *faced})
    if owes_label(state):
        conflict.labels += 1
        yield from label_from_stock(state, 1)


def label_from_stock(state: SlasherState, most: int = TO_LABEL) -> Events:
    named = [_label(state, Written(_stock(state, _kind(sides)), [sides], False)) for sides in unlabelled(state)[:most]]
    if named:
        yield _labelled(state, named)


def arm(state: SlasherState) -> None:
    """The slasher has at least one possession, even if no framer ever named it."""
    mask = state.character(MASK)
    if not mask.objects and mask.unnamed["object"]:
        _possession(state, Written(_stock(state, "object"), [], False))


def _kind(sides: int) -> Kind:
    return "trait" if sides in (6, 8) else "relationship"


def _label(state: SlasherState, entry: Written) -> Source:
    mask = state.character(MASK)
    dice = entry.dice or unlabelled(state)[:1]
    if not dice or not holds(unlabelled(state), dice):
        left = listed(f"{spell(mask.unnamed[kind])} for {kind}s" for kind in STOCK if kind != "object")
        raise Refused(f"The slasher has no such dice left for {entry.name} (rule 23). Unlabelled: {left}.")
    require_spotlight(mask, entry)
    draw(mask.unnamed[_kind(dice[0])], dice)
    return add_source(state, mask, _kind(dice[0]), entry._replace(dice=dice))


def _possession(state: SlasherState, entry: Written) -> Source:
    mask = state.character(MASK)
    if entry.dice not in ([], POSSESSION) or not holds(mask.unnamed["object"], POSSESSION):
        raise Refused("The slasher has at most two possessions, of 2d6 each (rule 22). /board lists those it has.")
    require_spotlight(mask, entry)
    draw(mask.unnamed["object"], POSSESSION)
    return add_source(state, mask, "object", entry._replace(dice=list(POSSESSION)))


def _stock(state: SlasherState, kind: Kind) -> str:
    taken = {fold(source.name) for source in state.character(MASK).sources}
    names = (f"{name} {again}" if again > 1 else name for again in count(1) for name in STOCK[kind])
    return next(name for name in names if fold(name) not in taken)


def _labelled(state: SlasherState, named: list[Source]) -> Labelled:
    entries = tuple((source.kind, describe(source)) for source in named)
    return Labelled(entries=entries, count=labelled_so_far(state))
