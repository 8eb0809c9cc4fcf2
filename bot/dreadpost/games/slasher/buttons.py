"""A button for each move. A move's name is its verb."""

from collections.abc import Iterable

from dreadpost.plugin import Button
from dreadpost_rules.slasher.moves import Move
from dreadpost_rules.slasher.view import SlasherView

LABELS: dict[str, str] = {
    "join": "Join",
    "start": "Start the game",
    "frame": "Frame a scene",
    "frame ahead": "Frame the next scene",
    "attack": "Attack",
    "lurk": "Lurk",
    "omen": "Offer an omen",
    "clue": "Offer a clue",
    "premise": "Pick a premise",
    "own premise": "Write a premise",
    "quick": "Quick join",
    "case": "Case board",
    "next": "What now?",
    "idea": "Give me an idea",
    "pass": "Pass my turn",
    "identify": "Cast my ballot",
    "claim": "Pick my share",
    "roll": "Pick up dice",
    "label": "Label the slasher",
    "possess": "Name a possession",
    "blow": "Take the Blow",
    "give": "Give",
    "accept": "Accept the stakes",
    "refuse": "Refuse them",
    "flee": "Run elsewhere",
    "arena": "Change arena",
    "propose": "Other stakes",
    "consent": "Stake my life",
    "call off": "Call it off",
    "side": "Join a side",
    "strike": "Strike a tag",
    "say": "Say",
    "conflict": "Conflict",
    "cut": "End the scene",
    "find": "Find an object",
    "take": "Take",
    "drop": "Drop",
    "hand": "Hand over",
    "veto": "Veto an object",
    "fasten": "Fix or free an object",
    "name": "Name my dice",
    "swap": "Swap Conditions",
    "move": "Move my pawn",
    "npc": "Add an NPC",
    "name npc": "Name an NPC's dice",
    "skip": "Skip time",
    "orders": "Standing orders",
    "moves": "My moves",
    "character": "Make your character",
    "epilogue": "Write my epilogue",
    "back": "I'm back",
    "end": "End the game",
}
MAIN = {"join", "frame", "identify", "claim", "roll", "blow", "accept", "attack", "next"}
# Moves that have more than one button, or whose name a shared verb has taken.
SPREAD: dict[Move, tuple[str, ...]] = {
    "frame": ("frame", "idea"),
    "answer": ("accept", "refuse"),
    "veto": ("veto", "fasten"),
    "end": ("cut",),
    "premise": ("premise", "own premise"),
}
# These go stale with the turn, exchange or vote that they were made for, and the next two with the scene.
FOR_NOW = {"frame", "idea", "pass", "roll", "label", "blow", "give", "accept", "refuse", "flee", "arena", "consent"}
FOR_NOW |= {"propose", "call off", "side", "strike", "identify", "claim", "end"}
FOR_THE_SCENE = {"conflict", "cut", "find", "attack", "lurk", "omen", "clue"}

TURN = ("frame", "idea", "pass", "moves")
SCENE = ("say", "conflict", "find", "cut", "moves")
EMPTY_STAGE = ("back", "end")
CALLS = {
    "stakes": ("accept", "refuse"),
    "deadlock": ("accept", "refuse"),
    "roll": ("roll", "give", "moves"),
    "blow": ("blow", "give", "moves"),
}


def buttons(verbs: Iterable[str], prompt: str = "") -> list[Button]:
    return [
        Button(
            LABELS[verb],
            verb,
            prompt if verb in FOR_NOW | FOR_THE_SCENE else "",
            style="primary" if verb in MAIN else "secondary",
        )
        for verb in verbs
    ]


def prompt_for(view: SlasherView, verb: str) -> str:
    if verb in FOR_THE_SCENE and view.scene_card is not None:
        return f"scene{view.scene}"
    return view.table.waits[0].prompt if verb in FOR_NOW and view.table.waits else ""


def fresh_buttons(view: SlasherView, verbs: Iterable[str]) -> list[Button]:
    return [button for verb in verbs for button in buttons([verb], prompt_for(view, verb))]


def own_buttons(view: SlasherView, moves: Iterable[Move]) -> list[Button]:
    return fresh_buttons(view, (verb for move in moves for verb in SPREAD.get(move, (move,))))


def npc_buttons(view: SlasherView) -> list[Button]:
    others = view.you.acting_as[1:4] if view.scene_card is not None and not view.conflict else ()
    places, prompt = [sheet.name for sheet in view.sheets], prompt_for(view, "conflict")
    return [Button(f"Conflict as {name}", "conflict as", prompt, str(places.index(name))) for name in others]


def table_buttons(view: SlasherView) -> list[Button]:
    """For the board of a game in play: what those who are awaited need."""
    verbs: tuple[str, ...]
    if view.conflict:
        verbs = CALLS[view.conflict.call]
    elif view.scene_card is not None:
        verbs = SCENE
    elif view.suspects or view.lots:
        verbs = ("identify" if view.suspects else "claim",)
    else:
        verbs = TURN if view.framer is not None else EMPTY_STAGE
    return fresh_buttons(view, verbs if verbs == EMPTY_STAGE else ("next", *verbs))
