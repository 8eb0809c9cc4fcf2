"""Builds an interaction's data from what a user types and picks, refusing what the client would refuse."""

from tests.wire import sizes
from tests.wire.errors import allow
from tests.wire.messages import File, Message

SUBCOMMANDS, STRING = (1, 2), 3


def _command(channel, name, kind):
    commands = channel.wire.commands
    offered = [*commands.get(channel.guild and channel.guild.id, ()), *commands.get(None, ())]
    found = next((command for command in offered if (command["name"], command["type"]) == (name, kind)), None)
    allow(found, f"no command {name!r} has been synced")
    allow((0 if channel.guild else 1) in (found.get("contexts") or (0, 1)), f"{name!r} is not offered in {channel}")
    scope = {"guild_id": found["guild_id"]} if "guild_id" in found else {}
    return found, {"id": found["id"], "name": name, "type": kind, "resolved": {}} | scope


def _resolve(channel, thing, resolved):
    def note(kind, payload):
        resolved.setdefault(kind, {})[str(thing.id)] = payload

    if isinstance(thing, File):
        note("attachments", thing.publish(channel.wire))
    elif isinstance(thing, Message):
        note("messages", thing.payload())
    elif thing.id in channel.wire.channels:
        # The client offers only channels that the user can see, and these are a member's permissions in one.
        note(
            "channels",
            thing.payload() | {"permissions": str(thing.guild.everyone), "app_permissions": str(thing.permissions)},
        )
    else:
        note("users", thing.payload())
        if channel.guild and thing in channel.guild.members:
            note("members", channel.guild.member_payload(thing))
    return str(thing.id)


def slash(channel, path, given, focused=None):
    name, *subcommands = path.split()
    node, data = _command(channel, name, 1)
    leaf = data
    for word in subcommands:
        node = next(
            (sub for sub in node.get("options", ()) if sub["name"] == word and sub["type"] in SUBCOMMANDS), None
        )
        allow(node, f"no command /{path} has been synced")
        leaf["options"] = [{"name": word, "type": node["type"]}]
        leaf = leaf["options"][0]
    declared = {option["name"]: option for option in node.get("options", ())}
    allow(all(option["type"] not in SUBCOMMANDS for option in declared.values()), f"/{path} needs a subcommand")
    allow(given.keys() <= declared.keys(), f"/{path} takes only {list(declared)}")
    missing = [name for name, option in declared.items() if option.get("required") and name not in given]
    allow(focused or not missing, f"/{path} needs {missing}")
    allow(not focused or declared[focused].get("autocomplete"), f"{focused} has no autocomplete")
    leaf["options"] = [
        {"name": name, "type": declared[name]["type"]}
        | ({"value": value, "focused": True} if name == focused else _value(channel, declared[name], value, data))
        for name, value in given.items()
    ]
    return data


def _value(channel, option, value, data):
    name = option["name"]
    if choices := option.get("choices"):
        matches = [choice["value"] for choice in choices if value in (choice["value"], choice["name"])]
        allow(matches, f"{name} must be one of {choices}")
        return {"value": matches[0]}
    kind = {STRING: str, 4: int, 5: bool, 10: int | float}.get(option["type"])
    if kind is None:
        return {"value": _resolve(channel, value, data["resolved"])}
    allow(isinstance(value, kind), f"{name} must be {kind}")
    if kind is str:
        allow(option.get("min_length", 1) <= len(value) <= option.get("max_length", 6000), f"{name} has a bad length")
    else:
        allow(option.get("min_value", value) <= value <= option.get("max_value", value), f"{name} is out of range")
    return {"value": value}


def context_menu(channel, name, target):
    _, data = _command(channel, name, 3 if isinstance(target, Message) else 2)
    return data | {"target_id": _resolve(channel, target, data["resolved"])}


def offers(menu, pick):
    if "options" not in menu:
        return not isinstance(pick, str)
    return any(pick in (option["label"], option["value"]) for option in menu["options"])


def picked(channel, menu, picks, resolved):
    most = menu.get("max_values") or (10 if menu["type"] == sizes.CHECKBOXES else 1)
    allow(menu.get("min_values", 1) <= len(picks) <= most, f"{len(picks)} picks do not fit {menu}")
    allow(all(offers(menu, pick) for pick in picks), f"{picks} are not all offered by {menu}")
    if "options" not in menu:
        return [_resolve(channel, pick, resolved) for pick in picks]
    values = {option[key]: option["value"] for key in ("label", "value") for option in menu["options"]}
    return [values[pick] for pick in picks]


def form(channel, shown, answers):
    left, resolved, components = dict(answers), {}, []
    for number, holder in enumerate(shown["components"], 1):
        if holder["type"] == sizes.TEXT:
            components.append({"type": sizes.TEXT, "id": number})
            continue
        field = holder.get("component") or holder["components"][0]
        label = holder.get("label") or field.get("label")
        answer = left.pop(label, left.pop(field["custom_id"], None))
        filled = {"type": field["type"], "custom_id": field["custom_id"]} | _fill(
            channel, field, label, answer, resolved
        )
        inner = {"component": filled} if holder["type"] == sizes.LABEL else {"components": [filled]}
        components.append({"type": holder["type"], "id": number} | inner)
    allow(not left, f"the form has no field {list(left)}: {shown}")
    return {"custom_id": shown["custom_id"], "components": components, "resolved": resolved}


def _fill(channel, field, label, answer, resolved):
    kind = field["type"]
    if kind == sizes.CHECKBOX:
        return {"value": bool(field.get("default") if answer is None else answer)}
    if answer is None:
        answer = field.get("value") or [option["value"] for option in field.get("options", ()) if option.get("default")]
    allow(answer or not field.get("required", True), f"{label!r} is required")
    if kind == sizes.TEXT_INPUT:
        fits = not answer or field.get("min_length", 0) <= len(answer) <= field.get("max_length", 4000)
        allow(fits, f"{label!r} has a bad length")
        return {"value": answer or ""}
    picks = answer if isinstance(answer, list) else [answer]
    values = picked(channel, field, picks, resolved) if picks else []
    return {"value": next(iter(values), None)} if kind == sizes.RADIO else {"values": values}
