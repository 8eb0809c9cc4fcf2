"""The gateway: sessions, shards, heartbeats, and resuming with a replay."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire.ids import shard_of

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 7, 9, 10, 11
GUILDS, GUILD_MESSAGES, DIRECT_MESSAGES, MESSAGE_CONTENT = 1, 1 << 9, 1 << 12, 1 << 15
PRIVILEGED = 1 << 1 | 1 << 8 | MESSAGE_CONTENT
# The flag of an application that has switched Message Content on, and is too small to need a review.
MESSAGE_CONTENT_LIMITED = 1 << 19
DAILY_IDENTIFIES = 1000


class Link:
    """One connection, whose frames go out in order."""

    def __init__(self, socket, transport):
        self.socket, self.transport, self.frames = socket, transport, asyncio.Queue()

    def tell(self, op, data=None):
        self.frames.put_nowait(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.frames.get())


class Session:
    def __init__(self, link, process, shard, shards, intents):
        self.link, self.process, self.shard, self.shards, self.intents = link, process, shard, shards, intents
        self.id, self.sequence, self.unacknowledged = secrets.token_hex(16), 0, deque()

    def covers(self, guild_id):
        return shard_of(guild_id, self.shards) == self.shard

    def send(self, event, data):
        self.sequence += 1
        frame = f'{{"op":0,"t":"{event}","s":{self.sequence},"d":{data}}}'
        self.unacknowledged.append((self.sequence, frame))
        if self.link:
            self.link.frames.put_nowait(frame)

    def acknowledge(self, sequence):
        while self.unacknowledged and self.unacknowledged[0][0] <= (sequence or 0):
            self.unacknowledged.popleft()


class Gateway:
    def __init__(self, wire):
        self.wire, self.sessions, self.links = wire, {}, set()
        self.identifies = self.resumes = self.heartbeats = 0
        self.heartbeat_seconds = 41.25
        self.copies = 1
        """How many times each event is delivered."""
        self.message_content = False
        """The switch in the developer portal."""
        self.refusals = 0
        """How many of the next connections get a 503."""

    @property
    def flags(self):
        """The application's."""
        return MESSAGE_CONTENT_LIMITED * self.message_content

    def connected(self, process):
        """The shards on which a process is listening."""
        return {session.shard for session in self.sessions.values() if session.link and session.process == process}

    def dispatch(self, guild_id, event, data):
        for session in self.sessions.values():
            if session.covers(guild_id):
                for _ in range(self.copies):
                    session.send(event, data)

    def announce(self, guild_id, event, payload, intent=GUILDS):
        for session in self.sessions.values():
            if session.intents & intent and session.covers(guild_id):
                for _ in range(self.copies):
                    session.send(event, json.dumps(payload()))

    def announce_message(self, event, message):
        guild = message.channel.guild
        unheard = message.ephemeral or (guild and (guild.down or guild.late))
        for session in () if unheard else self.sessions.values():
            if session.intents & (GUILD_MESSAGES if guild else DIRECT_MESSAGES) and session.covers(guild and guild.id):
                for _ in range(self.copies):
                    session.send(event, json.dumps(message.event(event, session.intents & MESSAGE_CONTENT)))

    def drop(self, *, resumable=True):
        """Cuts every connection without a word. Events wait for a resume, unless the sessions are forgotten too."""
        for link in self.links:
            link.transport.abort()
        for session in self.sessions.values():
            session.link = None
        if not resumable:
            self.sessions.clear()

    def ask_to_reconnect(self):
        for link in self.links:
            link.tell(RECONNECT)

    async def serve(self, request, process):
        if self.refusals:
            self.refusals -= 1
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        link, session = Link(socket, request.transport), None
        self.links.add(link)
        pump = asyncio.create_task(link.pump())
        link.tell(HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                message = frame.json()
                op, data = message["op"], message["d"]
                if op == HEARTBEAT:
                    self.heartbeats += 1
                    link.tell(HEARTBEAT_ACK)
                    if session:
                        session.acknowledge(data)
                elif op in (IDENTIFY, RESUME) and (code := self._objection(data)):
                    await socket.close(code=code)
                elif op == IDENTIFY:
                    session = self._identify(link, process, data)
                elif op == RESUME:
                    session = self._resume(link, data)
            if session and frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001):
                self.sessions.pop(session.id, None)
        finally:
            pump.cancel()
            self.links.remove(link)
            if session and session.link is link:
                session.link = None
        return socket

    def _objection(self, data):
        shard, shards = data.get("shard", (0, 1))
        if data["token"] != self.wire.token:
            return 4004
        if not 0 <= shard < shards:
            return 4010
        return 4014 if data.get("intents", 0) & PRIVILEGED & ~(MESSAGE_CONTENT * self.message_content) else None

    def _identify(self, link, process, data):
        self.identifies += 1
        wire, session = self.wire, Session(link, process, *data.get("shard", (0, 1)), data["intents"])
        self.sessions = {id_: old for id_, old in self.sessions.items() if old.link or old.shard != session.shard}
        self.sessions[session.id] = session
        guilds = [guild for guild in wire.guilds.values() if wire.me in guild.members and session.covers(guild.id)]
        ready = {
            "v": 10,
            "user": wire.me.payload(),
            "application": {"id": str(wire.me.id), "flags": self.flags},
            "guilds": [guild.stub() for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": wire.gateway_url(process),
            "shard": [session.shard, session.shards],
        }
        session.send("READY", json.dumps(ready))
        for guild in guilds if session.intents & GUILDS else ():
            if guild.down:
                session.send("GUILD_DELETE", json.dumps(guild.stub()))
            elif not guild.late:
                session.send("GUILD_CREATE", json.dumps(guild.payload()))
        return session

    def _resume(self, link, data):
        session = self.sessions.get(data["session_id"])
        if session is None:
            link.tell(INVALID_SESSION, False)
            return None
        self.resumes += 1
        session.link = link
        session.acknowledge(data["seq"])
        for _, frame in session.unacknowledged:
            link.frames.put_nowait(frame)
        session.send("RESUMED", "{}")
        return session
