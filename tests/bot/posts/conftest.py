import math

import pytest

from dreadpost.app import Dreadpost
from tests.bot.server import Server


@pytest.fixture(autouse=True)
def message_content(monkeypatch):
    monkeypatch.setattr(
        Server, "_new_bot", lambda self: Dreadpost(self.database_url, requests_a_second=math.inf, message_content=True)
    )
