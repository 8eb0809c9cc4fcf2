"""Settings, from the environment or .env. docs/hosting.md explains each."""

import os
from pathlib import Path
from typing import Self

import click
from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator


def data_folder() -> Path:
    return user_data_path("dreadpost", appauthor=False)


class Settings(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True, str_strip_whitespace=True)

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=lambda: f"sqlite:///{data_folder() / 'dreadpost.db'}", repr=False)
    games: tuple[str, ...] = ()
    backup_dir: Path | None = None
    daily_backups: int = Field(7, ge=0)
    status_port: int | None = Field(None, ge=1, le=65535)
    shard_count: int = Field(1, ge=1, lt=2**15)
    shard_ids: tuple[int, ...] = ()

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()

    @field_validator("games", "shard_ids", mode="before")
    @classmethod
    def _listed(cls, typed: object) -> object:
        return typed.strip("[] ").replace(",", " ").split() if isinstance(typed, str) else typed

    @model_validator(mode="after")
    def _among_the_shards(self) -> Self:
        if not all(0 <= shard < self.shard_count for shard in self.shard_ids):
            raise ValueError(f"SHARD_IDS must be from 0 to {self.shard_count - 1}, one less than SHARD_COUNT.")
        self.shard_ids = tuple(sorted(set(self.shard_ids or range(self.shard_count))))
        return self


def read_settings() -> Settings:
    # Windows editors begin the file with a byte-order mark.
    given = [*dotenv_values(".env", encoding="utf-8-sig").items(), *os.environ.items()]
    try:
        return Settings.model_validate({name.lower(): value for name, value in given if value})
    except ValidationError as error:
        faults = [
            (f"{str(fault['loc'][0]).upper()}: " if fault["loc"] else "") + fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        ]
        raise click.ClickException("\n".join(["Check the environment and .env.", *faults])) from None
