"""The real bot on a simulated server. simcord's private parts are used here and in dreadpost.demo.simulator."""

import asyncio
import contextlib
import math

import discord
import simcord

from dreadpost.app import Dreadpost
from dreadpost.demo.simulator import as_the_bot, shorten_polling
from dreadpost.engine import unit_of_work
from dreadpost_rules.dice.keyed import Dice

TEXT, GAP = discord.ComponentType.text_display.value, discord.ComponentType.separator.value

# simcord sits out every timer that falls within its patience, except while its clock is being moved.
SETTLING, SETTLING_OVER_TIME = 5, 120


def parts_of(message):
    """Every component of a message, as Discord has them, in reading order."""

    def walk(components):
        for component in components:
            yield (part := component if isinstance(component, dict) else component.to_dict())
            yield from walk(part.get("components", ()))

    return list(walk(message.components))


def text_of(message):
    """All the words of a message."""
    blocks = [part.get("content", "") for part in parts_of(message) if part["type"] in (TEXT, GAP)]
    return "\n".join([message.content, *blocks] if message.content else blocks)


def controls(message):
    """A message's buttons and menus."""
    return [part for part in parts_of(message) if "custom_id" in part]


def labels(message):
    return [item["label"] for item in controls(message) if "label" in item]


class Said:
    """What came of one interaction."""

    def __init__(self, result):
        assert result.acknowledged, "the interaction was never answered"
        self.result, self.form = result, result.modal
        self.messages = [message for message in (result.response, *result.followups) if message]
        self.message = self.messages[0] if self.messages else None
        self.text = "\n".join(map(text_of, self.messages))
        self.private = all(message.ephemeral for message in self.messages)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return (
            f"<{'form ' + self.form['title'] if self.form else 'private' if self.private else 'public'}: {self.text}>"
        )

    @property
    def labels(self):
        return [label for message in self.messages for label in labels(message)]

    def choices(self, field):
        """The labels in one of the form's menus, with their values."""
        (menu,) = [part["component"] for part in self.form["components"] if part["component"]["custom_id"] == field]
        return {option["label"]: option["value"] for option in menu["options"]}


class Person:
    def __init__(self, server, name, **membership):
        self.server, self.name = server, name
        self.member = server.guild.add_member(server.env.create_user(name), **membership)
        self.id = self.member.id

    async def slash(self, command, /, where=None, **options):
        options = {name: getattr(value, "member", value) for name, value in options.items()}
        return Said(await self.member.slash(where or self.server.channel, command, **options))

    async def slash_in_dm(self, command, /, **options):
        return Said(await self.member.user.slash(command, **options))

    async def suggestions(self, command, option, typed="", /, where=None, **filled):
        found = await self.member.autocomplete(where or self.server.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    async def click(self, label, on=None, where=None):
        """Presses a button: on this message or answer, or else the newest with that label that they can see."""
        candidates = on.messages if isinstance(on, Said) else [on] if on else self.sees(where)
        message = next((message for message in reversed(candidates) if label in labels(message)), None)
        assert message, f"{self.name} sees no {label} button"
        return Said(await self._actor(message).click(message, label=label))

    async def select(self, on, placeholder, *beginnings):
        """Picks, in the menu with this placeholder, the choices whose labels begin so."""
        message = on.messages[-1] if isinstance(on, Said) else on
        (menu,) = [item for item in controls(message) if placeholder in item.get("placeholder", "")]
        values = [_value({o["label"]: o["value"] for o in menu["options"]}, start) for start in beginnings]
        return Said(await self._actor(message).select(message, values, custom_id=menu["custom_id"]))

    async def submit(self, shown, /, **fields):
        """Fills in a form. A menu takes the beginnings of its labels, and what is left out keeps its default."""
        assert shown.form, f"no form was opened: {shown}"
        values = {}
        for field in (part["component"] for part in shown.form["components"]):
            name = field["custom_id"]
            if "options" not in field:
                values[name] = fields.pop(name, field.get("value", ""))
            elif name in fields:
                wanted = fields.pop(name)
                values[name] = [
                    _value(shown.choices(name), w) for w in ([wanted] if isinstance(wanted, str) else wanted)
                ]
            else:
                values[name] = [option["value"] for option in field["options"] if option.get("default")]
        assert not fields, f"the form has no {list(fields)}"
        actor = self._actor(shown.result._interaction)
        return Said(await actor.submit_modal(shown.result, {name: v for name, v in values.items() if v}))

    async def confirmed(self, command, /, **options):
        return await self.click("Confirm", await self.slash(command, **options))

    def sees(self, where=None):
        return (where or self.server.channel).history(viewer=self.member)

    @property
    def dm(self):
        return self.member.user.dm_channel

    @property
    def dms(self):
        return [text_of(message) for message in self.dm.history()]

    def close_dms(self):
        self.server.env.inject_error("POST", f"/channels/{self.dm.id}/messages", status=403, code=50007, times=None)

    def _actor(self, message):
        place = getattr(message, "channel_id", None) or message.channel.id
        return self.member if self.server.env.backend.get_channel(place).guild_id else self.member.user


def _value(choices, beginning):
    value = next((value for label, value in choices.items() if label.startswith(beginning)), None)
    assert value is not None, f"no choice begins {beginning!r} among {list(choices)}"
    return value


class Server:
    def __init__(self, database_url):
        self.database_url = database_url
        self.bot = self._new_bot()
        self.env = simcord.Env(self.bot, settle_timeout=SETTLING)
        # Scripted faces, by a part of the occasion: a list is used up, and one number repeats.
        self.dice = {}

    async def start(self):
        await self.env.start()
        shorten_polling(self.env)
        self.guild = self.env.create_guild("Dread")
        self.channel = self.guild.create_text_channel("table")

    async def stop(self):
        await self.env.shutdown()
        await self.bot.close()

    async def restart(self, down_for=0):
        """simcord never closes a bot, and its clock cannot be moved past one that is running."""
        old = self.bot
        await as_the_bot(self.env, old.clock.finish)
        if down_for:
            await self.wait(down_for)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)
        await old.close()

    async def wait(self, seconds):
        """Lets virtual time pass."""
        usual, self.env.settle_timeout = self.env.settle_timeout, SETTLING_OVER_TIME
        try:
            await self.env.advance_time(seconds)
        finally:
            self.env.settle_timeout = usual

    def person(self, name, **membership):
        return Person(self, name, **membership)

    def people(self, names):
        return [self.person(name) for name in names.split()]

    def posts(self, where=None):
        """What anyone can read there, in order."""
        return [text_of(message) for message in (where or self.channel).history()]

    def story(self, where=None):
        return "\n".join(self.posts(where))

    @property
    def board(self):
        (pinned,) = self.channel.pinned_messages()
        return pinned

    def pinged(self, message):
        """`message.mentions` ignores allowed_mentions, and this does not."""
        return set(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)

    async def play(self, *moves):
        """Makes moves with no interaction, for setting up."""
        await as_the_bot(self.env, lambda: asyncio.gather(*map(self.bot.writer.play, moves)))

    async def record(self, where=None):
        return await self.bot.loader.game_in((where or self.channel).id)

    @contextlib.asynccontextmanager
    async def at_once(self):
        """Interactions made inside are handled together afterwards. Use the members' own methods."""
        settle = self.env._settle_internal

        async def skip(**options):
            pass

        self.env._settle_internal = skip
        try:
            yield
        finally:
            self.env._settle_internal = settle
        await self.env.settle()

    def load_dice(self, monkeypatch):
        """Fixes the seed, and lets `self.dice` script any occasion."""
        fair = Dice._face

        def face(dice, occasion, sides, index):
            for key, faces in self.dice.items():
                # A rehearsal's blank dice must not use up a script.
                if key in occasion and faces and dice._seed:
                    return min(sides, faces.pop(0) if isinstance(faces, list) else faces)
            return fair(dice, occasion, sides, index)

        monkeypatch.setattr(Dice, "_face", face)
        monkeypatch.setattr(unit_of_work, "new_seed", lambda: bytes(range(32)))

    def _new_bot(self):
        return Dreadpost(self.database_url, requests_a_second=math.inf, message_content=True)
