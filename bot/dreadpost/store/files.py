"""Creates files that only their owner can read, since they hold secrets and people's writing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

OWNER_ONLY = 0o600


def make_private(file: Path) -> None:
    """Limits a file to its owner, creating it if need be. SQLite's -wal and -shm files inherit that."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not file.exists():
        file.touch(OWNER_ONLY)
    elif file.is_file():
        # A file that belongs to somebody else is as they want it.
        with suppress(PermissionError):
            file.chmod(OWNER_ONLY)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unfinished-", dir=folder) as scratch:
        make_private(file := Path(scratch, "dreadpost.db"))
        yield file


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """Gives an empty file, which takes the target's place only once it is complete and on disk."""
    with scratch_file(target.parent) as file:
        yield file
        with file.open("rb+") as written:
            os.fsync(written.fileno())
        file.replace(target)
