import dreadpost.app  # noqa: F401
from dreadpost.messages.telling import tell
from dreadpost_rules.game import Event
from dreadpost_rules.model import KINDS


def test_every_event_has_words():
    events = [kind for kind in KINDS.values() if issubclass(kind, Event)]
    concrete = [kind for kind in events if not kind.__subclasses__()]
    assert [kind.kind for kind in concrete if tell.dispatch(kind) is tell.dispatch(object)] == []
