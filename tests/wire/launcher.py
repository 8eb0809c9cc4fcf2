"""Runs a bot against the stand-in and nothing else: `python -P launcher.py URL module:function [arguments]`.

It imports nothing of this project, so that it runs under any interpreter that has discord.py.
"""

import os
import pkgutil
import socket
import sys
import threading
import time

ALLOWED = {"127.0.0.1", "::1", "localhost", None}
BLOCKED = "The launcher blocked"


def _check(host):
    if (host.decode() if isinstance(host, bytes) else host) not in ALLOWED:
        print(f"{BLOCKED} {host!r}", file=sys.stderr, flush=True)
        raise PermissionError(f"{BLOCKED} {host!r}")


def _check_address(address):
    # Anything else is the path of a Unix socket, which PostgreSQL may use.
    if isinstance(address, tuple):
        _check(address[0])


def _audit(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        _check(arguments[0])
    elif event in ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.getnameinfo"):
        _check_address(arguments[-1])


def _checked(method):
    def checked(self, *arguments):
        _check_address(arguments[-1])
        return method(self, *arguments)

    return checked


def _checked_host(method):
    def checked(self, *arguments, **options):
        # `getaddrinfo` takes the host first, and `create_connection` after its protocol.
        _check(options.get("host", next((one for one in arguments if isinstance(one, str | bytes)), None)))
        return method(self, *arguments, **options)

    return checked


def _guard_uvloop():
    """It resolves and connects in C, where no hook sees it."""
    try:
        from uvloop import Loop
    except ImportError:
        return
    Loop.getaddrinfo, Loop.create_connection = map(_checked_host, (Loop.getaddrinfo, Loop.create_connection))
    Loop.sock_connect = _checked(Loop.sock_connect)
    Loop.create_datagram_endpoint = Loop.getnameinfo = None


def guard():
    sys.addaudithook(_audit)
    # These look a name up before they raise their audit event.
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _checked(getattr(socket.socket, name)))
    _guard_uvloop()
    # This too resolves in C, and aiohttp does without it.
    sys.modules["aiodns"] = None


def redirect(url):
    import discord
    import yarl

    async def identify_at_once(self, shard_id, *, initial=False):
        """discord.py would wait five seconds between shards."""

    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{url}/gateway").with_scheme("ws")
    discord.Asset.BASE = str(yarl.URL(url).with_path("/cdn"))
    discord.Client.before_identify_hook = identify_at_once


def _end_with(parent):
    """Otherwise a test run that is killed would leave its bot reconnecting for ever."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    _, url, entry, *arguments = sys.argv
    guard()
    redirect(url)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    sys.argv = ["dreadpost", *arguments]
    sys.exit(pkgutil.resolve_name(entry)())
