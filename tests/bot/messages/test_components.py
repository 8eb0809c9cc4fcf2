from dreadpost.messages.components import rows
from dreadpost.messages.post import Button, Choice, Menu


def test_twins_and_too_many_defaults_do_not_get_a_message_refused():
    choices = [Choice(name, name, chosen=True) for name in ("Axe", "Axe", "Rope")]
    (menu,), buttons = (row["components"] for row in rows(1, [Menu("", "tag", choices)], [Button("Rest", "rest")] * 2))
    assert [(option["value"], option["default"]) for option in menu["options"]] == [("Axe", True), ("Rope", False)]
    assert len(buttons) == 1
