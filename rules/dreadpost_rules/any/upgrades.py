"""Steps from each stored shape of the state to the next."""

from typing import Any


def npcs_have_sheets(state: dict[str, Any]) -> dict[str, Any]:
    """An NPC was only a name in the order, and one place acted at a time."""
    npcs: dict[int, Any] = {}
    order = []
    for place in state["order"]:
        if not (sheet := place["seat"]):
            npcs[sheet := -1 - len(npcs)] = {"name": place["npc"], "secret": state["table"]["has_gm"]}
        order.append([sheet, None])
    acting = {"acting": min(len(order), 1), "turns_begun": state["turn"]}
    return state | {"npcs": npcs, "npcs_made": len(npcs), "order": order} | acting


UPGRADES = (npcs_have_sheets,)
