"""A person, and all that they can do in Discord's client. Each verb builds an `Interaction`; awaiting it sends it."""

import re

from tests.wire import inputs
from tests.wire.errors import allow
from tests.wire.gateway import GUILD_MESSAGES
from tests.wire.ids import snowflake
from tests.wire.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMIT, Interaction
from tests.wire.messages import File, Message
from tests.wire.sizes import BUTTON, SELECTS, walk


class User:
    def __init__(self, wire, name, *, bot=False):
        self.wire, self.name, self.bot, self.id = wire, name, bot, snowflake()
        self.dms_open = True
        wire.users[self.id] = self

    def __repr__(self):
        return f"<@{self.name}>"

    @property
    def dm(self):
        return self.wire.dm(self)

    def payload(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}

    def sees(self, channel):
        """The messages on this user's screen, oldest first."""
        shown = channel.by_id.values() if channel.admits(self) else ()
        return [message for message in shown if not message.ephemeral or message.interaction.user is self]

    def reads(self, channel):
        return "\n".join(message.text for message in self.sees(channel))

    def forward(self, channel, message):
        forwarded = Message(channel, self)
        forwarded.snapshot = message.payload()
        return channel.add(forwarded)

    def say(self, channel, text, *files):
        if len(text) > 2000:
            text, files = "", (File("message.txt", text.encode()), *files)
        return channel.add(Message(channel, self).write({"content": text}, dict(enumerate(files))))

    def edit(self, message, text):
        allow(message.author is self, f"{message} is not {self}'s")
        self.wire.gateway.announce_message("MESSAGE_UPDATE", message.write({"content": text}))

    def purge(self, *messages):
        """Deletes several messages of one channel at once, as a moderator's bot does."""
        channel = messages[0].channel
        for message in messages:
            del channel.by_id[message.id]
        ids = [str(message.id) for message in messages]
        gone = {"ids": ids, "channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
        self.wire.gateway.announce(channel.guild.id, "MESSAGE_DELETE_BULK", lambda: gone, GUILD_MESSAGES)

    def proxy(self, channel, name, text):
        """This user is a bot like Tupperbox, which posts through a webhook of its own."""
        message = Message(channel, self, webhook=self)
        message.name = name
        return channel.add(message.write({"content": text}))

    def swap(self, old, name, text=None, *, replying_to=None):
        """A proxy's copy takes the place of a message: a new one, one edited to a tag, or its own for `pk;reproxy`."""
        text = old.content if text is None else text
        if replying_to:
            link = f"https://discord.com/channels/{old.channel.guild.id}/{old.channel.id}/{replying_to.id}"
            text = f"> [Reply to](<{link}>): @{replying_to.name}\n> {replying_to.content}\n{text}"
        copy = self.proxy(old.channel, name, text)
        old.channel.remove(old)
        return copy

    def proxy_tagged(self, old, name, prefix, suffix="", **how):
        """As PluralKit does for a member without Embed Links, a mention before the tag goes inside it."""
        mention, tagged = re.fullmatch(r"(<@\d+> )?(.*)", old.content, re.DOTALL).groups("")
        text = mention + tagged.removeprefix(prefix).removesuffix(suffix)
        return self.swap(old, name, re.sub(r"(?<!<)https://\S+", r"<\g<0>>", text), **how)

    def slash(self, channel, command, /, **options):
        """An option may be a `User`, a `Channel` or a `File`, and a choice may be given by its name."""
        return Interaction(self, channel, COMMAND, inputs.slash(channel, command, options))

    def autocomplete(self, channel, command, option, typed="", /, **options):
        data = inputs.slash(channel, command, options | {option: typed}, focused=option)
        return Interaction(self, channel, AUTOCOMPLETE, data)

    def context_menu(self, channel, command, target):
        return Interaction(self, channel, COMMAND, inputs.context_menu(channel, command, target))

    def click(self, where, label):
        """`where` is a message, an answered interaction, or a channel, whose newest such button is meant."""
        message, button = self._control(
            where, label, lambda part: part["type"] == BUTTON and part.get("label") == label
        )
        data = {"component_type": BUTTON, "custom_id": button["custom_id"], "id": button["id"]}
        return Interaction(self, message.channel, COMPONENT, data, message)

    def select(self, where, *picks, menu=None):
        """Picks by label or value, in the menu that offers them or the one with this placeholder or custom id."""

        def fits(part):
            if menu:
                return part["type"] in SELECTS and menu in (part.get("placeholder"), part["custom_id"])
            return part["type"] in SELECTS and all(inputs.offers(part, pick) for pick in picks)

        message, found = self._control(where, menu or picks, fits)
        resolved = {}
        data = {"component_type": found["type"], "custom_id": found["custom_id"], "id": found["id"]}
        data |= {"values": inputs.picked(message.channel, found, picks, resolved), "resolved": resolved}
        return Interaction(self, message.channel, COMPONENT, data, message)

    def submit(self, opened, answers=None):
        """Fills in the form that an interaction opened, by label or custom id. Other fields keep what they show."""
        allow(opened.form and opened.user is self, f"{self} was shown no form by {opened}")
        data = inputs.form(opened.channel, opened.form, answers or {})
        return Interaction(self, opened.channel, SUBMIT, data, opened.source)

    def _control(self, where, wanted, fits):
        if isinstance(where, Message | Interaction):
            among = where.messages if isinstance(where, Interaction) else [where]
            shown = [message for message in self.sees(where.channel) if message in among]
        else:
            shown = self.sees(where)
        found = [(message, part) for message in shown for part in walk(message.components) if fits(part)]
        allow(found, f"{self} sees no {wanted!r} in {shown[-5:]}")
        allow(not found[-1][1].get("disabled"), f"{wanted!r} is disabled")
        return found[-1]
