"""A game's state as it is stored: one document that every move rewrites, and a script that few do."""

from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Label, bindparam, delete, select, union_all

from dreadpost.store.schema import game, script, snapshot
from dreadpost_rules.game import Rules, State

_APART = {"script"}


class Stored(NamedTuple):
    version: int
    state: str
    script: str


def version_of(rules: Rules[Any]) -> int:
    return len(rules.upgrades) + 1


def write_state(rules: Rules[Any], state: State) -> Stored:
    closed = state.close_script()
    return Stored(version_of(rules), state.model_dump_json(exclude=_APART), closed)


def read_state(rules: Rules[Any], stored: Stored) -> State:
    model: type[State] = rules.state
    if stored.version == version_of(rules):
        state = model.model_validate_json(stored.state)
        state.script = stored.script
        return state
    if stored.version > version_of(rules):
        raise ValueError(f"this {rules.name} game was saved by a newer release")
    whole = from_json(stored.state) | {"script": stored.script and from_json(stored.script)}
    for upgrade in rules.upgrades[stored.version - 1 :]:
        whole = upgrade(whole)
    return model.model_validate(whole)


def script_of(game_id: ColumnElement[int], edition: ColumnElement[int]) -> Label[str]:
    """A column for any query of states."""
    found = select(script.c.body).where(script.c.game_id == game_id, script.c.edition == edition)
    return found.scalar_subquery().label("script")


_IN_USE = union_all(
    select(game.c.edition).where(game.c.id == bindparam("game")),
    select(snapshot.c.edition).where(snapshot.c.game_id == bindparam("game")),
)
# The editions of a script that neither the game nor any undo has a use for.
DROP_OLD_SCRIPTS = delete(script).where(script.c.game_id == bindparam("game"), script.c.edition.not_in(_IN_USE))
