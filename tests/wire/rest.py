"""The path of one request: injected faults, the token, rate limits, then its route."""

import asyncio
import json
import re
import traceback
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from time import perf_counter

from aiohttp import web

from tests.wire.errors import Refusal
from tests.wire.messages import File

_routes = {}


def route(spec):
    """Registers a handler for `METHOD /path`, to be called with the wire, the request and each `*` or `#` (an id)."""
    method, path = spec.split()
    pattern = re.compile(path.replace("*", "([^/]+)").replace("#", r"(\d+)"))

    def register(handler):
        _routes.setdefault((method, path.split("/")[1]), []).append((pattern, handler))
        return handler

    return register


@dataclass(slots=True)
class Request:
    process: str
    method: str
    path: str
    query: dict = field(repr=False)
    body: dict = field(repr=False)
    uploads: dict = field(repr=False)
    at: float = field(default_factory=perf_counter, repr=False)
    route: str = ""
    status: int = 0
    error: Refusal | None = None


@dataclass
class Fault:
    pattern: str
    times: float
    status: int | None = None
    code: int = 0
    applied: bool = False
    """Whether the request takes effect all the same."""
    delay: float = 0
    hits: int = 0
    holding: str = ""
    """Words that a request's body must hold."""

    def clear(self):
        self.times = 0

    def strikes(self, request):
        struck = self.hits < self.times and fnmatchcase(f"{request.method} {request.path}", self.pattern)
        struck = struck and (not self.holding or self.holding in json.dumps(request.body, ensure_ascii=False))
        self.hits += struck
        return struck


async def _read(http):
    if not http.content_type.startswith("multipart/"):
        return json.loads(await http.read() or "{}"), {}
    body, uploads = {}, {}
    async for part in await http.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = json.loads(data)
        else:
            uploads[part.name.removeprefix("files[").removesuffix("]")] = File(part.filename, data)
    return body, uploads


async def serve(wire, http, process, path):
    request = Request(process, http.method, path, dict(http.query), *await _read(http))
    wire.requests.append(request)
    fault = next((fault for fault in wire.faults if fault.strikes(request)), None)
    if fault and fault.delay:
        await asyncio.sleep(fault.delay)
    status, headers, body = 0, {}, None
    if not fault or fault.applied:
        status, headers, body = _answer(wire, request, http.headers.get("Authorization"))
    if fault and fault.status:
        status, body = fault.status, {"code": fault.code, "message": "Injected", "retry_after": 0.05}
    elif fault and not fault.delay and http.transport:
        http.transport.abort()
    request.status = status
    # discord.py takes a 429 without Via for a ban, and parses JSON only under this exact content type.
    headers["Via"] = "1.1 google"
    if body is None:
        return web.Response(status=status, headers=headers)
    return web.Response(status=status, headers=headers, body=json.dumps(body).encode(), content_type="application/json")


def _answer(wire, request, authorization):
    headers = {}
    try:
        handler, arguments = _find(wire, request)
        request.route = handler.__name__
        tokened = request.path.startswith(("/interactions/", "/webhooks/")) and len(arguments) > 1
        if not tokened and authorization != f"Bot {wire.token}":
            raise Refusal(0, "401: Unauthorized", 401)
        if not (tokened and arguments[1] in wire.interactions):
            headers, refusal = wire.throttle.admit(request.route, arguments[:1])
            if refusal:
                return 429, headers, refusal
        body = handler(wire, request, *arguments)
        return 204 if body is None else 200, headers, body
    except Refusal as refusal:
        request.error = refusal.with_traceback(None)
        return refusal.status, headers, {"code": refusal.code, "message": str(refusal)}
    except Exception:
        wire.gaps.append(f"{request}\n{traceback.format_exc()}")
        return 400, headers, {"code": 0, "message": "The stand-in could not handle this request"}


def _find(wire, request):
    for pattern, handler in _routes.get((request.method, request.path.split("/")[1]), ()):
        if match := pattern.fullmatch(request.path):
            return handler, match.groups()
    wire.gaps.append(f"No route for {request}")
    raise Refusal(0, "404: Not Found", 404)
