from string import Formatter

import dreadpost.app  # noqa: F401
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Event
from dreadpost_rules.model import KINDS
from dreadpost_rules.table.events import Left, Started


def test_a_gist_names_only_fields_of_its_event():
    events = [kind for kind in KINDS.values() if issubclass(kind, Event) and kind.gist_template]
    assert events
    for event in events:
        named = {field.partition("[")[0] for _, field, _, _ in Formatter().parse(event.gist_template) if field}
        assert named <= event.model_fields.keys(), event.kind


def test_braces_in_a_name_stay_text():
    assert Left(to=EVERYONE, name="{to}").gist() == "{to}'s leaving"
    assert Started(to=EVERYONE).gist() == ""
