import pytest

from tests.wire import File, sizes
from tests.wire.errors import Refusal


def message(content="", embeds=(), components=(), files=(), flags=0):
    sizes.check_message(content, embeds, components, files, flags)


def row(count, label="Go", prefix=""):
    return {"type": 1, "components": [{"type": 2, "label": label, "custom_id": f"{prefix}{n}"} for n in range(count)]}


def menu(count):
    options = [{"label": "a", "value": str(n)} for n in range(count)]
    return {"type": 1, "components": [{"type": 3, "custom_id": "m", "options": options}]}


def form(fields=1, title="Sheet", label="Name"):
    parts = [{"type": 18, "label": label, "component": {"type": 4, "custom_id": str(n)}} for n in range(fields)]
    sizes.check_form({"title": title, "custom_id": "f", "components": parts})


def command(name="a", description="b", options=()):
    return {"name": name, "description": description, "options": options, "type": 1}


def wordy(total):
    subcommands = [command(f"s{n}", "d" * 8, [command(f"o{m}", "d" * 97) for m in range(10)]) for n in range(7)]
    return command(
        options=[*subcommands, *(command(f"t{n}", "d" * 98) for n in range(9)), command("u", "d" * (total - 7903))]
    )


LIMITS = {
    "content": (2000, lambda n: message("a" * n)),
    "emoji, which count twice": (1000, lambda n: message("🧟" * n)),
    "embeds in all": (6000, lambda n: message(embeds=[{"description": "a" * 3000}, {"description": "a" * (n - 3000)}])),
    "buttons in a row": (5, lambda n: message(components=[row(n)])),
    "rows": (5, lambda n: message(components=[row(1, prefix=m) for m in range(n)])),
    "a button's label": (80, lambda n: message(components=[row(1, "a" * n)])),
    "a custom id": (100, lambda n: message(components=[row(1, prefix="a" * (n - 1))])),
    "a menu": (25, lambda n: message(components=[menu(n)])),
    "layout components": (40, lambda n: message(components=[{"type": 14}] * n, flags=sizes.V2)),
    "layout text": (2000, lambda n: message(components=[{"type": 10, "content": "a" * n}] * 2, flags=sizes.V2)),
    "a file": (sizes.FILE_BYTES, lambda n: message(files=[File("a", bytes(n))])),
    "alt text": (1024, lambda n: message(files=[File("a", b"", "a" * n)])),
    "a form's fields": (5, form),
    "a form's title": (45, lambda n: form(title="a" * n)),
    "a field's label": (45, lambda n: form(label="a" * n)),
    "choices": (25, lambda n: sizes.check_choices([{"name": "a", "value": "a"}] * n)),
    "a command's description": (100, lambda n: sizes.check_commands([command(description="a" * n)])),
    "subcommands": (25, lambda n: sizes.check_commands([command(options=[command(f"s{m}") for m in range(n)])])),
    "a command's whole text": (8000, lambda n: sizes.check_commands([wordy(n)])),
}


@pytest.mark.parametrize(("most", "attempt"), LIMITS.values(), ids=LIMITS)
def test_the_limit_is_taken_and_one_more_is_refused(most, attempt):
    attempt(most)
    with pytest.raises(Refusal):
        attempt(most + 1)
