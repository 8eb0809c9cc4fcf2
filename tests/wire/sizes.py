"""Discord's documented limits on payloads. Lengths are in UTF-16 units, the stricter reading."""

import re

from tests.wire.errors import need

EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, STRING_SELECT, TEXT_INPUT, SECTION, TEXT, LABEL = 1, 2, 3, 4, 9, 10, 18
UPLOAD, RADIO, CHECKBOXES, CHECKBOX = 19, 21, 22, 23
SELECTS = (3, 5, 6, 7, 8)
FILE_BYTES = 10 * 1024 * 1024


def valid(holds, detail):
    need(holds, 50035, detail)


def units(text):
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def within(value, least, most, what):
    size = units(value) if isinstance(value, str) else len(value or ())
    valid(least <= size <= most, f"{what} must be between {least} and {most} in length, not {size}")
    return size


def walk(components):
    for component in components or ():
        yield component
        yield from walk(component.get("components"))
        yield from walk([component[key] for key in ("accessory", "component") if key in component])


def embed_texts(embed):
    """Each text of an embed, with its least and greatest length and its name."""
    yield embed.get("title", ""), 0, 256, "embed title"
    yield embed.get("description", ""), 0, 4096, "embed description"
    yield embed.get("author", {}).get("name", ""), 0, 256, "embed author"
    for field in embed.get("fields", ()):
        yield field["name"], 0, 256, "field name"
        yield field["value"], 0, 1024, "field value"
    yield embed.get("footer", {}).get("text", ""), 0, 2048, "embed footer"


def check_message(content, embeds, components, files, flags):
    need(content.strip() or embeds or components or files, 50006)
    within(content, 0, 2000, "content")
    within(embeds, 0, 10, "embeds")
    within(files, 0, 10, "attachments")
    for file in files:
        need(len(file.data) <= FILE_BYTES, 40005)
        within(file.description, 0, 1024, "attachment description")
    for embed in embeds:
        within(embed.get("fields"), 0, 25, "embed fields")
    valid(sum(within(*text) for embed in embeds for text in embed_texts(embed)) <= 6000, "embeds exceed 6000")
    parts = _check_components(components)
    if flags & V2:
        valid(not content and not embeds, "content and embeds cannot be used with IS_COMPONENTS_V2")
        within(parts, 1, 40, "components")
        within("".join(part["content"] for part in parts if part["type"] == TEXT), 0, 4000, "displayable text")
        # Undocumented, but reported in Discord's tracker, and answered with a 500.
        need(sum(len(part["content"].encode()) + 12 for part in parts if part["type"] == TEXT) <= 10_170, 0)
        valid(all(part["type"] not in (BUTTON, *SELECTS) for part in components), "a control must be in a row")
    else:
        within(components, 0, 5, "action rows")
        valid(all(part["type"] == ROW for part in components), "only action rows without IS_COMPONENTS_V2")
    for part in parts:
        for holder in (part, *part.get("items", ())):
            media = holder.get("media") or holder.get("file") or {}
            if (url := media.get("url", "")).startswith("attachment://"):
                within(holder.get("description"), 0, 1024, "media description")
                valid(any(url == f"attachment://{file.name}" for file in files), f"{url} was not uploaded")


def _check_components(components):
    parts = list(walk(components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    valid(len(ids) == len(set(ids)), "Component custom id cannot be duplicated")
    for custom_id in ids:
        within(custom_id, 1, 100, "custom_id")
    for part in parts:
        kind = part["type"]
        if kind == ROW:
            buttons = all(child["type"] == BUTTON for child in part["components"])
            within(part["components"], 1, 5 if buttons else 1, "action row")
        elif kind == BUTTON:
            within(part.get("label"), 0 if part.get("emoji") else 1, 80, "button label")
            within(part.get("url"), 0, 512, "button url")
        elif kind == SECTION:
            within(part["components"], 1, 3, "section")
        elif kind == TEXT:
            within(part["content"], 1, 4000, "text display")
        elif kind == LABEL:
            within(part["label"], 1, 45, "label")
            within(part.get("description"), 0, 100, "label description")
        elif kind == TEXT_INPUT:
            within(part.get("label"), 0, 45, "text input label")
            within(part.get("placeholder"), 0, 100, "text input placeholder")
            valid(1 <= part.get("max_length", 4000) <= 4000, "max_length must be between 1 and 4000")
            within(part.get("value"), 0, part.get("max_length", 4000), "text input value")
        elif kind in SELECTS:
            within(part.get("placeholder"), 0, 150, "select placeholder")
            valid(part.get("min_values", 1) <= part.get("max_values", 1) <= 25, "min_values or max_values")
        elif "items" in part:
            within(part["items"], 1, 10, "gallery")
        if kind in (STRING_SELECT, RADIO, CHECKBOXES):
            _check_options(part)
    return parts


def _check_options(menu):
    options = menu.get("options", [])
    least, most = {STRING_SELECT: (1, 25), RADIO: (2, 10), CHECKBOXES: (1, 10)}[menu["type"]]
    within(options, max(least, menu.get("max_values") or 1), most, "options")
    valid(len({option["value"] for option in options}) == len(options), "The specified option value is already used")
    chosen = sum(bool(option.get("default")) for option in options)
    valid(chosen <= (menu.get("max_values") or (most if menu["type"] == CHECKBOXES else 1)), "too many defaults")
    for option in options:
        within(option["label"], 1, 100, "option label")
        within(option["value"], 1, 100, "option value")
        within(option.get("description"), 0, 100, "option description")


def check_form(form):
    within(form.get("title"), 1, 45, "modal title")
    within(form.get("custom_id"), 1, 100, "custom_id")
    within(form.get("components"), 1, 5, "modal components")
    valid(all(part["type"] in (ROW, TEXT, LABEL) for part in form["components"]), "a field must be in a label")
    for part in _check_components(form["components"]):
        valid(part["type"] != BUTTON and not part.get("disabled"), "no buttons or disabled components in a modal")
        valid(not part.get("required") or part.get("min_values") != 0, "a required field needs min_values of 1")


def check_choices(choices):
    within(choices, 0, 25, "choices")
    return sum(
        within(choice["name"], 1, 100, "choice name") + within(str(choice["value"]), 0, 100, "choice value")
        for choice in choices
    )


def check_username(name):
    within(name.strip(), 1, 80, "username")
    valid(not re.search("clyde|discord|^(everyone|here)$", name, re.I), "Username cannot contain that word")


def check_commands(commands):
    for kind, most in ((1, 100), (2, 15), (3, 15)):
        names = [command["name"] for command in commands if command.get("type", 1) == kind]
        within(names, 0, most, "commands")
        valid(len(names) == len(set(names)), "command names must be unique")
    for command in commands:
        if command.get("type", 1) == 1:
            valid(_check_command(command) <= 8000, f"/{command['name']} exceeds 8000 characters")
        else:
            within(command["name"], 1, 32, "command name")


def _check_command(node):
    name, options = node["name"], node.get("options", [])
    valid(re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), f"{name!r} is not a valid name")
    within(options, 0, 25, f"options of {name}")
    valid(len({option["name"] for option in options}) == len(options), f"options of {name} must be unique")
    required = [bool(option.get("required")) for option in options]
    valid(required == sorted(required, reverse=True), f"required options of {name} must come first")
    valid(not (node.get("choices") and node.get("autocomplete")), f"{name} has both choices and autocomplete")
    valid(1 <= (node.get("max_length") or 1) <= 6000, f"max_length of {name}")
    own = units(name) + within(node.get("description"), 1, 100, f"description of {name}")
    return own + check_choices(node.get("choices", [])) + sum(map(_check_command, options))
