"""The rows of buttons under the board, and under posts that call for a move."""

from collections.abc import Iterable

from dreadpost.games.slasher import actions
from dreadpost.plugin import COME_BACK, END, NEXT, SAY, Action, Button
from dreadpost_rules.slasher.view import SlasherView

Row = Iterable[Action[SlasherView] | Button]

MY_MOVES, CASE = Button("My moves", "moves"), Button("Case board", "case")
TURN: Row = (actions.FRAME, actions.IDEA, actions.PASS, MY_MOVES)
SCENE: Row = (SAY, actions.CONFLICT, actions.FIND, actions.END_SCENE, MY_MOVES)
CALLS: dict[str, Row] = {
    "stakes": (actions.ACCEPT, actions.REFUSE),
    "deadlock": (actions.ACCEPT, actions.REFUSE),
    "roll": (actions.ROLL, actions.GIVE, MY_MOVES),
    "blow": (actions.BLOW, actions.GIVE, MY_MOVES),
}


def buttons(row: Row, prompt: str = "") -> list[Button]:
    return [each if isinstance(each, Button) else each.button(prompt) for each in row]


def empty_stage(prompt: str) -> list[Button]:
    return [COME_BACK, END._replace(prompt=prompt)]


def npc_buttons(view: SlasherView) -> list[Button]:
    others = view.you.acting_as[1:4] if view.scene_card is not None and not view.conflict else ()
    places, prompt = [sheet.name for sheet in view.sheets], actions.this_scene(view)
    return [Button(f"Conflict as {name}", "conflict as", prompt, str(places.index(name))) for name in others]


def table_buttons(view: SlasherView) -> list[Button]:
    """For the board of a game in play: what those who are awaited need."""
    if view.table.stopped:
        return [NEXT]
    if view.conflict:
        row = CALLS[view.conflict.call]
    elif view.scene_card is not None:
        row = SCENE
    elif view.suspects or view.lots:
        row = [actions.IDENTIFY if view.suspects else actions.CLAIM]
    elif view.framer is not None:
        row = TURN
    else:
        return empty_stage(actions.this_wait(view))
    return [NEXT, *buttons(row, actions.this_wait(view))]
