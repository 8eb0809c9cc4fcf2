import ast
from pathlib import Path

import dreadpost
import dreadpost_rules
from dreadpost_rules import model
from dreadpost_rules.model import Refused


def test_each_kind_of_refusal_has_a_code_of_its_own():
    kinds = [kind for kind in Refused.__subclasses__() if kind.__module__ == model.__name__]
    assert kinds and len({kind.code for kind in [Refused, *kinds]}) == len(kinds) + 1


def test_a_plug_ins_plain_refusal_has_the_default_code():
    assert Refused("Not on the stairs.").code == "refused"


def test_our_own_refusals_are_all_of_a_kind():
    def plain(node):
        made = [node.func] if isinstance(node, ast.Call) else node.bases if isinstance(node, ast.ClassDef) else []
        return any(getattr(each, "id", getattr(each, "attr", "")) == "Refused" for each in made)

    paths = {path for package in (dreadpost, dreadpost_rules) for path in Path(package.__file__).parent.rglob("*.py")}
    sources = {path: path.read_text("utf-8") for path in paths - {Path(model.__file__)}}
    found = [
        f"{path}:{node.lineno}"
        for path, source in sources.items()
        if "Refused" in source
        for node in ast.walk(ast.parse(source))
        if plain(node)
    ]
    assert not found, "Raise one of the kinds in dreadpost_rules.model, such as Illegal."
