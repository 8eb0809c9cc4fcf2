"""What is stored, and in which shape."""

import json
from pathlib import Path

from pydantic.json_schema import models_json_schema

from dreadpost.plugin.interface import PLUGINS
from dreadpost.store.revisions import HEAD
from dreadpost.store.states import version_of
from dreadpost_rules.model import KINDS

FOLDER = Path(__file__).parent
BOOKS = {name: plugin.rules for name, plugin in PLUGINS.items()}
# The revision of the tables, and the version of each game's state.
NAME = "-".join([HEAD, *(f"{name}{version_of(rules)}" for name, rules in sorted(BOOKS.items()))])
PINNED = FOLDER / f"{NAME}.json"


def schema():
    """One line for each stored class, so that a change shows plainly in a diff."""
    kinds = sorted(kind for kind, entry in KINDS.items() if entry.family in ("table", *BOOKS))
    stored = [*(rules.state for rules in BOOKS.values()), *(KINDS[kind] for kind in kinds)]
    _, whole = models_json_schema([(model, "validation") for model in stored])
    classes = (
        f" {json.dumps(name)}: {json.dumps(_shape(shape), sort_keys=True)}" for name, shape in whole["$defs"].items()
    )
    return "{\n" + ",\n".join([f' "kinds": {json.dumps(kinds)}', *classes]) + "\n}\n"


def _shape(part):
    """Without the titles and descriptions, which are made from names and docstrings."""
    if isinstance(part, dict):
        return {k: _shape(v) for k, v in part.items() if not (k in ("title", "description") and isinstance(v, str))}
    return [_shape(item) for item in part] if isinstance(part, list) else part
