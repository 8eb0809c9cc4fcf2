import socket

import pytest

from dreadpost.settings import Settings


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """So that no command here sees a developer's .env, token or database."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'unused.db'}")
    monkeypatch.setenv("BACKUP_DIR", str(tmp_path / "backups"))


@pytest.fixture
def closed_port():
    """Ours for the whole test, and with nothing listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
