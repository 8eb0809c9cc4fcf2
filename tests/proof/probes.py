"""Everything that a user can send, from the real command tree and verb tables."""

import json
import re

from discord import AppCommandOptionType as Kind
from discord import app_commands

from dreadpost.cogs import shared_verbs
from dreadpost.plugin.interface import PLUGINS
from tests.commands_page import BOT
from tests.rules.slasher.stage import SHEET
from tests.wire import File
from tests.wire.interactions import COMPONENT, SUBMIT, Interaction
from tests.wire.sizes import BUTTON, LABEL, TEXT_INPUT

# What is typed where "Ann", who holds the secrets, would be refused before any question of rights.
TYPED = SHEET | {
    **dict.fromkeys(("duration", "pace", "until"), "2 days"),
    **dict.fromkeys(("name", "npc"), "Nemo"),
    "dice": "1d6",
    "threat": "science 2",
    "field": "wounded",
    "value": "yes",
    "team": "Red",
    "location": "Gym",
    "what": "Strong",
    "trait": "Strong",
    "against": "material",
    "zone": "UTC",
    "quiet": "22-07",
    "arena": "Social",
    "entries": "Wits: 2",
}
# It takes its user out of every game for good, so no later probe would start from the same table.
ERASING = "privacy-erased"
FIELDS = "text name subject field value reason title survivor target against trait narration suspects location cast"
# A move of each game, as it is written in a post.
POSTED = {"zombie": "Strong vs material", "slasher": "Athlete", "any": "Wits"}


def probes(table, kind, user, args):
    """Names, each with a way to send it. `args` is from `own_verbs`."""
    here, victim = table.channel, table.players[0]
    # An earlier user's probes may have unpinned it.
    board = (here.pins or here.messages)[0]

    def value(option):
        if option.choices:
            return option.choices[-1].value
        others = {Kind.integer: 2, Kind.boolean: True, Kind.user: victim, Kind.channel: table.spare}
        others[Kind.attachment] = File("threats.csv", b"stack,name\nscience,Mould\n")
        return others.get(option.type, TYPED.get(option.display_name, "Ann"))

    for top in BOT.tree.get_commands():
        if isinstance(top, app_commands.ContextMenu):
            yield top.name, lambda top=top: user.context_menu(here, top.name, table.post)
            continue
        for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
            name, options = command.qualified_name, getattr(command, "parameters", None)
            if options is None:
                continue
            needed = {option.display_name: value(option) for option in options if option.required}
            every = {option.display_name: value(option) for option in options}
            for given in [needed, every][: 1 + (needed != every)]:
                yield f"/{name}", lambda name=name, given=given: user.slash(here, name, **given)
            for option in (option.display_name for option in options if option.autocomplete):
                yield f"/{name} {option}?", lambda name=name, option=option: user.autocomplete(here, name, option)
    yield "/privacy", lambda: user.slash(here, "privacy", action="export")
    for words in (POSTED[kind], "1d6", "ready"):
        yield (
            "a post",
            lambda words=words: user.context_menu(here, "Play this post", user.say(here, f"Now. [[{words}]]")),
        )
    fields = [
        {"type": TEXT_INPUT, "custom_id": name, "value": TYPED.get(name, "Ann")}
        for name in [*FIELDS.split(), "entries", "move"]
    ]
    filled = [{"type": LABEL, "component": field} for field in fields]
    for verb in (*PLUGINS[kind].verbs, *shared_verbs()):
        if verb == ERASING:
            continue
        custom_id = f"{table.id}:{verb}:{args.get(verb, ':')}"
        click = {
            "component_type": BUTTON,
            "custom_id": custom_id,
            "values": [str(table.id)] * (verb in ("catch up", "manage")),
        }
        yield verb, lambda data=click: Interaction(user, here, COMPONENT, data, board)
        yield verb, lambda id_=custom_id: Interaction(user, here, SUBMIT, {"custom_id": id_, "components": filled})


async def furnish(table):
    """The post and the spare channel that some probes point at."""
    await table.players[0].slash(table.channel, "say", text="I am here.")
    (table.post,) = await table.channel.wire.until(
        lambda: [one for one in table.channel.messages if "I am here." in one.text]
    )
    table.spare = table.channel.guild.channel()


async def own_verbs(table):
    """What some verbs' ids carry."""
    form = (await table.players[0].context_menu(table.channel, "Edit my post", table.post)).form
    post = form["custom_id"].split(":", 2)[2]
    found = {"edit": post, "unsay": post, "whisper": ":2", "again": ":1d6", "use idea": ":0", "vote": "vote1:yes"}
    found |= {"post-claim": f":{table.post.id}", "close call": ":1", "conflict as": ":0"}
    found |= dict.fromkeys(("admit", "turn down"), f":{getattr(table, 'request', '1 1')}")
    return found | {"tell": ":Ann", "delay": ":Ann", "damaged": ":delete", "abandon": ":delete", "confirm": ":1"}


async def followed_through(probe):
    """Sends it, does what it recommends, and confirms if asked. Returns every byte that its user was shown."""
    answers = [await probe()]
    # Erasing oneself has tests of its own.
    for label in () if "privacy" in repr(answers[0].data) else ("Do it", "Confirm"):
        if any(label in message.buttons for message in answers[-1].messages):
            answers.append(await answers[0].user.click(answers[-1], label))
    return "\n".join(json.dumps([one.form, one.choices]) + shown(one.messages) for one in answers)


def shown(messages):
    return "\n".join(
        "\n".join([message.text, json.dumps(message.components), *(file.data.decode("latin-1") for file in texts)])
        for message in messages
        for texts in [[file for file in message.files if not file.name.endswith(".png")]]
    )


def timeless(text):
    return re.sub(r"\d{10,}", "#", text)
