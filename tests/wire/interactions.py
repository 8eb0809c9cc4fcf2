"""One interaction, from the user's action to what they were shown."""

import asyncio
import json
import secrets
from time import perf_counter

from tests.wire import sizes
from tests.wire.errors import Refusal, Unanswered, allow, need
from tests.wire.ids import snowflake
from tests.wire.messages import Message

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MESSAGE, DEFER, DEFER_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9


class Interaction:
    def __init__(self, user, channel, kind, data, source=None):
        allow(channel.id in user.wire.channels and channel.admits(user), f"{user} cannot see {channel}")
        self.wire, self.user, self.channel, self.kind, self.data, self.source = (
            user.wire,
            user,
            channel,
            kind,
            data,
            source,
        )
        self.id, self.token = None, secrets.token_hex(16)
        self.sent = self.ack_seconds = self.seconds = None
        """`ack_seconds` run to the first response; `seconds` to the result, which a deferral is not."""
        self.response = self.original = self.form = self.choices = None
        self._followups, self._shown = [], asyncio.Event()
        # Serialised now, so that sending a thousand costs next to nothing. Only the id is left, as it tells the time.
        self._json = json.dumps(self._payload())[1:]

    def __repr__(self):
        what = self.data.get("name") or self.data.get("custom_id")
        return f"<{self.user.name}'s {what}: {self.form or self.choices or self.messages}>"

    def __await__(self):
        return self._answered().__await__()

    @property
    def messages(self):
        """The response, or the message that it updated, and the follow-ups."""
        return [
            message for message in (self.original, *self._followups) if message and message.id in self.channel.by_id
        ]

    @property
    def message(self):
        return self.messages[0]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def ephemeral(self):
        return self.message.ephemeral

    def send(self):
        """Sends it without waiting. Sending it again repeats the event, as Discord may."""
        guild = self.channel.guild
        if self.id is None:
            self.id, self.sent = snowflake(), perf_counter()
            self.wire.interactions[self.token] = self
        self.wire.gateway.dispatch(guild and guild.id, "INTERACTION_CREATE", f'{{"id":"{self.id}",{self._json}')
        return self

    async def settled(self):
        """Waits until the user has a result or gives up, and says whether they have one."""
        for limit in (self.wire.deadline, self.wire.patience):
            try:
                if not self._shown.is_set():
                    async with asyncio.timeout(self.sent + limit - perf_counter()):
                        await self._shown.wait()
            except TimeoutError:
                if self.response is None:
                    break
        return self._shown.is_set()

    async def _answered(self):
        if self.id is None:
            self.send()
        if not await self.settled():
            raise Unanswered(f"{self} got {'no result' if self.response else 'no response'}\n{self.wire.report()}")
        return self

    def _payload(self):
        guild, me = self.channel.guild, self.wire.me
        data = {
            "application_id": str(me.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": {key: value for key, value in self.data.items() if value != {}},
            "channel": self.channel.payload(),
            "channel_id": str(self.channel.id),
            "app_permissions": str(self.channel.permissions),
            "attachment_size_limit": sizes.FILE_BYTES,
            "locale": "en-US",
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "context": 0 if guild else 1,
        }
        if self.source:
            data["message"] = self.source.payload()
        if not guild:
            return data | {"user": self.user.payload()}
        permissions = str(self.channel.permissions_of(self.user))
        return data | {
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": guild.member_payload(self.user) | {"permissions": permissions},
        }

    def respond(self, kind, data, uploads):
        need(self.response is None, 40060)
        elapsed = perf_counter() - self.sent
        need(elapsed <= self.wire.deadline, 10062)
        sizes.valid(kind in self._responses(), f"response type {kind} cannot answer interaction type {self.kind}")
        if kind == MESSAGE:
            self.original = self.channel.add(self._message().write(data, uploads))
        elif kind == DEFER:
            self.original = self._message()
            self.original.flags = sizes.LOADING | data.get("flags", 0) & sizes.EPHEMERAL
            self.channel.add(self.original)
        elif kind in (UPDATE, DEFER_UPDATE):
            need(self.source.id in self.channel.by_id, 10008)
            self.original = self.source.write(data, uploads) if kind == UPDATE else self.source
        elif kind == CHOICES:
            sizes.check_choices(data["choices"])
            self.choices = data["choices"]
        else:
            sizes.check_form(data)
            self.form = data
        self.response, self.ack_seconds = kind, elapsed
        if kind != DEFER:
            self.show()

    def follow_up(self, body, uploads):
        if self.messages and self.message.loading:
            # The placeholder is filled, and keeps the visibility that the deferral gave it.
            message = self.original.write(body, uploads)
        else:
            message = self.channel.add(self._message().write(body, uploads))
            self._followups.append(message)
        self.show()
        return message

    def find(self, which):
        for message in self.messages:
            if str(message.id) == which or (which == "@original" and message is self.original):
                return message
        raise Refusal(10008)

    def show(self):
        if self.seconds is None:
            self.seconds = perf_counter() - self.sent
            self._shown.set()

    def _message(self):
        return Message(self.channel, self.wire.me, kind=20 if self.kind == COMMAND else 0, interaction=self)

    def _responses(self):
        if self.kind == AUTOCOMPLETE:
            return (CHOICES,)
        return (MESSAGE, DEFER) + (FORM,) * (self.kind != SUBMIT) + (UPDATE, DEFER_UPDATE) * bool(self.source)
