from pathlib import Path

from dreadpost.settings import read_settings


def test_the_environment_comes_before_the_file_and_an_empty_value_is_none(monkeypatch):
    lines = ["DISCORD_TOKEN='abc' ", "daily_backups=3", "SHARD_COUNT=2", "STATUS_PORT=", "GAMES=any, zombie", "OTHER=1"]
    Path(".env").write_text("\n".join(lines), encoding="utf-8-sig")
    monkeypatch.setenv("SHARD_COUNT", "3")
    monkeypatch.setenv("DAILY_BACKUPS", "")
    settings = read_settings()
    assert (settings.token, settings.daily_backups, settings.shard_ids) == ("abc", 3, (0, 1, 2))
    assert (settings.status_port, settings.games) == (None, ("any", "zombie"))
