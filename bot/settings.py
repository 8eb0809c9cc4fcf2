from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _own_database() -> str:
    return f"sqlite:///{user_data_path('dreadpost', appauthor=False) / 'dreadpost.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        # Windows editors begin the file with a byte-order mark.
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=_own_database)
