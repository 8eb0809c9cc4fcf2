"""Reads a file in a process of its own, under a cap on memory and time.

A tiny file can unpack to gigabytes, and running out of memory there ends only that process.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from typing import Any

MEGABYTE = 1024 * 1024
MOST_MEMORY, MOST_TEXT = 256 * MEGABYTE, MEGABYTE
TIMEOUT = 20
_UNREADABLE = 2


class Unreadable(Exception):
    """A file that cannot be read. The message says why."""


def run(module: str, data: bytes, too_large: str, timeout: float = TIMEOUT) -> Any:
    """What that module's `serve` makes of the data."""
    try:
        done = subprocess.run([sys.executable, "-P", "-m", module], input=data, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        raise Unreadable(too_large) from None
    if done.returncode:
        raise Unreadable(json.loads(done.stdout) if done.returncode == _UNREADABLE else too_large)
    return json.loads(done.stdout)


def serve(read: Callable[[bytes], object]) -> int:
    """The other end of `run`. Returns the exit status."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        print(json.dumps(read(sys.stdin.buffer.read())))
    except Unreadable as cause:
        print(json.dumps(str(cause)))
        return _UNREADABLE
    return 0
