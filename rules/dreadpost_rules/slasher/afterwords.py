"""A line for a Blow or a death that came with none: rule 30. Nothing waits for it."""

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import NotFound, Seat
from dreadpost_rules.names import within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.events import LineAdded
from dreadpost_rules.slasher.roles import player_of
from dreadpost_rules.slasher.state import Character, Condition, SlasherState, Untold


class AddLine(Command, kind="slasher.AddLine"):
    """With no text, it declines the invitation."""

    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("playing", "over")
        if (character := untold_by(state, ctx.seat)) is None:
            raise NotFound("No Blow or death of yours is waiting for a line. An ordinary post does as well.")
        untold = state.untold.pop(character.id)
        if text := within(self.text, "narration"):
            dying = untold.condition == "Dead"
            yield LineAdded(
                to=EVERYONE, author=ctx.seat, text=text, name=character.name, move=untold.move, last_words=dying
            )


def invite(state: SlasherState, character: Character, condition: Condition | None) -> tuple[Seat, ...]:
    """Invites a line, and returns whom from: nobody, if the bot plays them."""
    seat = character.seat if character.seat is not None else player_of(state, character)
    if seat is None:
        return ()
    social = bool(state.conflict and state.conflict.arena == "Social")
    state.untold[character.id] = Untold(seat=seat, scene=state.scenes, condition=condition, social=social)
    return (seat,)


def date_invitations(state: SlasherState, move: int) -> None:
    for untold in state.untold.values():
        untold.move = untold.move or move


def untold_by(state: SlasherState, seat: Seat) -> Character | None:
    """Whom this player is invited to write a line for. A death can always be told, and a Blow for one scene more."""
    invited = [
        character
        for character in state.characters
        if (untold := state.untold.get(character.id)) and untold.seat == seat
        if untold.condition == "Dead" or state.scenes <= untold.scene + 1
    ]
    # A framer can owe the slasher's line as well as their own, and the button that they see is the latest's.
    return max(invited, key=lambda character: state.untold[character.id].move, default=None)


def note_posted(state: SlasherState, seat: Seat) -> None:
    """After an ordinary post they are asked for no line, though they can still add one."""
    for untold in state.untold.values():
        untold.posted |= untold.seat == seat
