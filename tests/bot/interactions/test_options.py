"""No option or form field that was filled in is dropped in silence.

Each is sent with two values and with none, from the same stored game. If all three are taken, and show and store the
same, it made no difference and nobody was told. `make proof` tries every command at more points of play, and forms too.
"""

import json
import os
import re
import sqlite3
from contextlib import closing
from itertools import combinations

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands
from sqlalchemy import make_url

from dreadpost.interactions import respond
from dreadpost.plugin.interface import command_owners
from tests.bot.games.slasher import cast
from tests.bot.games.zombie import party
from tests.bot.server import controls
from tests.proof.probes import TYPED

THOROUGH = "KILLS" in os.environ
# Without `make proof`: those that hand their options on to a game.
SHARED = ("order", "tag", "roll", "game join", "give", "gm act")
# For somebody who has not acted yet, a recap is the whole story either way.
NO_DIFFERENCE = {"/recap whole"}
STORED = (
    "SELECT state, seats, rooms FROM game",
    "SELECT body FROM script",
    "SELECT events, throws FROM journal",
    "SELECT * FROM preference",
    "SELECT * FROM portrait",
)


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def zombie(server):
    gm, (ann, bob) = await party.open_game(
        server, "Ann Bob", (("material", "Winter", 99), ("science", "Rot", 99)), False
    )
    yield gm, server.person("Newcomer")
    await gm.slash("game start")
    await ann.slash("say", text="I am here.")
    yield ann, gm
    await ann.slash("tag", what="Quick", against="science")
    await party.act(bob, "material")
    yield (ann,)


async def slasher(server):
    ann, bob, _ = await cast.open_game(server, start=False)
    yield ann, server.person("Newcomer")
    await ann.slash("game start")
    yield (ann,)
    await ann.slash("scene frame", location="Gym", cast="Bob, Cy")
    await bob.slash("say", text="I am here.")
    yield bob, ann
    await bob.slash("conflict start", arena="Social", against="Cy", stakes="The last word")
    yield bob, ann


async def any_game(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any", pace="manual")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, entries="Strong: 2d6, Wits: 1")
    yield gm, server.person("Newcomer")
    await gm.slash("game start")
    await ann.slash("say", text="I am here.")
    yield ann, gm


class Trial:
    def __init__(self, server, monkeypatch):
        self.server, self.refused, self.dropped, self.forms, self.taken = server, False, {}, {}, 0
        self.spare, self.others = server.guild.create_text_channel("spare"), server.people("Sam Sue")
        self.database = sqlite3.connect(make_url(server.database_url).database)
        self.moment = sqlite3.connect(":memory:")
        refuse = respond.refuse

        async def noting(request, reply, refusal):
            self.refused = str(refusal)
            await refuse(request, reply, refusal)

        monkeypatch.setattr(respond, "refuse", noting)
        # Free rolls, which would otherwise differ by chance.
        monkeypatch.setattr("secrets.randbelow", lambda limit: 0)

    def close(self):
        self.database.close()
        self.moment.close()

    async def outcome(self, person, send):
        """All that it showed and stored, or its refusal."""
        self.refused = False
        answers = [await send()]
        if "Confirm" in answers[0].labels:
            answers.append(await person.click("Confirm", answers[0]))
        shown = [(said.text, said.form, [controls(message) for message in said.messages]) for said in answers]
        stored = [self.database.execute(query).fetchall() for query in STORED]
        self.moment.backup(self.database)
        if form := answers[0].form:
            self.forms.setdefault((form["title"], *(part["label"] for part in form["components"])), (person, send))
        self.taken += not self.refused
        return (False, self.refused) if self.refused else (True, re.sub(r"\d{17,}", "#", json.dumps([shown, stored])))

    def values(self, option):
        if option.choices:
            return option.choices[-1].value, option.choices[0].value
        files = [("threats.csv", b"stack,name\nscience,Mould\n"), ("other.txt", b"other")]
        others = {Kind.integer: (2, 3), Kind.boolean: (True, False), Kind.user: self.others, Kind.attachment: files}
        others[Kind.channel] = self.spare, self.server.channel
        return others.get(option.type, (TYPED.get(option.display_name, "Ann"), "Zzother"))

    async def command(self, person, command):
        """Whether it was taken in any way."""
        name, seen = command.qualified_name, {}
        values = {option.display_name: self.values(option) for option in command.parameters}
        needed = {option.display_name for option in command.parameters if option.required}
        optional = [option for option in values if option not in needed]

        async def outcome(given, other=None):
            options = {each: values[each][each == other] for each in values if each in {*needed, *given}}
            if (key := (*options, other)) not in seen:
                seen[key] = await self.outcome(person, lambda: person.slash(name, **options))
            return seen[key]

        if (bare := await outcome(())) == await outcome(optional) and not bare[0]:
            return False
        for given in [*combinations(optional, 1), *combinations(optional, 2), optional]:
            for option in given if (taken := await outcome(given))[0] else ():
                if taken == await outcome(set(given) - {option}) and taken == await outcome(given, option):
                    self.dropped.setdefault(f"/{name} {option}", f"from {person.name}, with {list(given)}")
        return any(taken for taken, _ in seen.values())

    async def buttons(self, person):
        """Finds the forms that their pages lead to."""
        for page in ("sheet", "next"):
            for label in (await person.slash(page)).labels:

                async def press(page=page, label=label):
                    return await person.click(label, await person.slash(page))

                await self.outcome(person, press)

    async def form(self, person, opening):
        async def outcome(fields):
            async def submit():
                return await person.submit(await opening(), **fields)

            return await self.outcome(person, submit)

        shown, values = await opening(), {}
        self.moment.backup(self.database)
        for field in (part["component"] for part in shown.form["components"]):
            name, labels = field["custom_id"], [option["label"] for option in field.get("options", ())]
            typed = field.get("value") or TYPED.get(name, "Ann")
            # A menu with one choice is no choice, unless it can be left empty.
            values[name] = (labels[0], labels[-1] if labels[1:] else []) if labels else (typed, "Zz")
            if len(labels) == 1 and field.get("required", True):
                values[name] = (labels[0],)
        usual = {name: given[0] for name, given in values.items()}
        if (taken := await outcome(usual))[0]:
            for name, given in values.items():
                if given[1:] and taken == await outcome(usual | {name: given[1]}):
                    self.dropped.setdefault(f"the {shown.form['title']} form's {name}", f"from {person.name}")


@pytest.mark.parametrize(("kind", "moments"), {"zombie": zombie, "slasher": slasher, "any": any_game}.items())
async def test_no_option_or_field_is_dropped_in_silence(server, monkeypatch, kind, moments):
    foreign = {name for name, game in command_owners(server.bot).items() if game != kind}
    commands = [
        command
        for command in server.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command) and not all(option.required for option in command.parameters)
        if command.qualified_name not in {*foreign, "privacy"} and (THOROUGH or command.qualified_name in SHARED)
    ]
    tried = set()
    with closing(Trial(server, monkeypatch)) as trial:
        async for people in moments(server):
            trial.database.backup(trial.moment)
            for person in people:
                for command in list(commands):
                    if await trial.command(person, command) and not THOROUGH:
                        commands.remove(command)
                if THOROUGH:
                    await trial.buttons(person)
            for key in trial.forms.keys() - tried if THOROUGH else ():
                await trial.form(*trial.forms[key])
                tried.add(key)
    print(f"\n{kind}: {trial.taken} were taken, and {len(tried)} forms tried")
    assert trial.taken > 5
    dropped = [f"{what} was dropped: {how}" for what, how in trial.dropped.items() if what not in NO_DIFFERENCE]
    assert not dropped, "\n".join(dropped)
