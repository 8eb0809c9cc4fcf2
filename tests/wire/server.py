"""The stand-in as a whole."""

import asyncio
import math
import secrets
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from aiohttp import web

from tests.wire import burst, rest, routes  # noqa: F401  (importing the routes registers them)
from tests.wire.gateway import Gateway
from tests.wire.launcher import BLOCKED
from tests.wire.places import DM, Channel, Guild
from tests.wire.process import Process
from tests.wire.rest import Fault
from tests.wire.throttle import Throttle
from tests.wire.users import User

REQUEST_BYTES = 25 * 1024 * 1024


class Wire:
    def __init__(self, folder=None, *, shards=1, rate_limits=False):
        """`folder` holds the database and the logs. Without one, a temporary folder does."""
        self._temporary = None if folder else tempfile.TemporaryDirectory(prefix="wire-")
        self.folder = Path(folder or self._temporary.name).resolve()
        self.database, self.shards, self.token = self.folder / "bot.db", shards, secrets.token_urlsafe(48)
        self.deadline, self.patience, self.nonce_seconds = 3.0, 30.0, 120.0
        """Seconds: for a first response; that a user waits after a deferral; that a nonce is remembered."""
        self.users, self.guilds, self.channels, self.webhooks, self.files = {}, {}, {}, {}, {}
        self.commands, self.interactions, self.nonces, self._dms = {}, {}, {}, {}
        self.requests, self.faults, self.processes = [], [], []
        self.renews_links = True
        """Whether an attachment's address works without its signature, as Discord's reference says that it does."""
        self.gaps = []
        """Requests that the stand-in could not handle. Any fails the test."""
        self.me, self.owner = User(self, "Dreadpost", bot=True), User(self, "Owner")
        self.gateway, self.throttle, self._down = Gateway(self), Throttle(rate_limits), False

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        # A burst opens a hundred connections at once, and an overflowing backlog costs a second.
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, failure, *_):
        for process in self.processes:
            if process.running:
                await process.kill()
        self.gateway.drop()
        await self._runner.cleanup()
        blocked = [line for process in self.processes for line in process.log.splitlines() if BLOCKED in line]
        if self._temporary:
            self._temporary.cleanup()
        assert failure or not (self.gaps or blocked), "\n".join(self.gaps + blocked)

    def guild(self, name="Server", *, shard=None, permissions=None):
        """A server that has the bot, with these `discord.Permissions` on top of everyone's."""
        return Guild(self, name, shard, permissions)

    def dm(self, user):
        if user not in self._dms:
            self._dms[user] = Channel(self, None, user.name, DM, owner=user)
        return self._dms[user]

    def process(self, *entry, **options):
        """A `Process` that has not been started."""
        return Process(self, *entry, **options)

    async def start(self, *entry, **options):
        return await self.process(*entry, **options).start()

    async def burst(self, interactions):
        return await burst.fire(interactions)

    async def until(self, condition, seconds=60, *, every=0.005):
        """Waits for a condition to give something true, and returns that."""
        end = perf_counter() + seconds
        while not (result := condition()):
            assert perf_counter() < end, f"Still waiting after {seconds} s\n{self.report()}"
            await asyncio.sleep(every)
        return result

    def fail(self, pattern, status=502, *, code=0, times=1, applied=False, holding=""):
        """Refuses requests such as `POST /channels/*/messages`, after carrying them out if `applied`."""
        return self._inject(Fault(pattern, times, status, code, applied, holding=holding))

    def lose_reply(self, pattern, *, times=1):
        """Carries a request out, then cuts its connection."""
        return self._inject(Fault(pattern, times, applied=True))

    def delay(self, pattern, seconds, *, times=1):
        return self._inject(Fault(pattern, times, applied=True, delay=seconds))

    @contextmanager
    def outage(self):
        """Every request gets a 503, and the gateway is cut and takes no connection."""
        fault, self._down = self.fail("*", 503, times=math.inf), True
        self.gateway.drop()
        try:
            yield
        finally:
            self._down = False
            fault.clear()

    async def distrust(self):
        """Later processes are shown a certificate that leads to no root of theirs, as when they have no roots."""
        pem = self.folder / "discord.pem"
        make = ["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=127.0.0.1"]
        await asyncio.to_thread(subprocess.run, [*make, "-keyout", pem, "-out", pem], check=True, capture_output=True)
        (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=context).start()
        self.url = f"https://127.0.0.1:{self._runner.addresses[-1][1]}"

    def report(self):
        """The latest refusals and the end of each log, for a failure's message."""
        refused = [repr(request) for request in self.requests if request.status >= 400][-5:]
        return "\n".join([*self.gaps, *refused, *(process.log[-3000:] for process in self.processes)])

    def gateway_url(self, process):
        return f"{self.url.replace('http', 'ws', 1)}/{process}/gateway"

    def _inject(self, fault):
        self.faults.append(fault)
        return fault

    async def _serve(self, http):
        first, _, path = http.path[1:].partition("/")
        if path.startswith("api/v10/"):
            if (http.content_length or 0) > REQUEST_BYTES:
                return web.json_response({"code": 40005, "message": "Request entity too large"}, status=413)
            try:
                return await rest.serve(
                    self, http.clone(client_max_size=REQUEST_BYTES), first, path.removeprefix("api/v10")
                )
            except ConnectionError:
                return web.Response(status=400)  # The bot died in the middle of its request.
        if path.startswith("gateway"):
            return web.Response(status=503) if self._down else await self.gateway.serve(http, first)
        file = path.startswith("attachments/") and self.files.get(int(path.split("/")[1]))
        return web.Response(body=file.data) if file else web.Response(status=404)
