import logging

import aiohttp
import pytest
import yarl

from dreadpost.hosting.logs import RedactingFormatter

SECRET = "hunter" + "2"
URL = yarl.URL(f"https://discord.invalid/api/v10/interactions/1/{SECRET}/callback")


def logged(name, message, error=None):
    record = logging.LogRecord(name, logging.ERROR, "", 0, message, None, error and (type(error), error, None))
    return RedactingFormatter().format(record)


@pytest.mark.parametrize(
    "error", [KeyError(SECRET), aiohttp.ClientResponseError(aiohttp.RequestInfo(URL, "POST", {}, URL), ())]
)
def test_an_exception_is_told_by_its_kind_and_place_alone(error):
    assert SECRET in str(error)
    with pytest.raises(RuntimeError) as raised:
        try:
            raise error
        except Exception as cause:
            raise RuntimeError(f"it was {cause}") from cause
    told = logged("bot", "Incident 1", raised.value)
    assert SECRET not in told and type(error).__name__ in told and "RuntimeError" in told and __file__ in told


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("discord.http", f"POST {URL} failed"),
        ("discord.webhook", f"/webhooks/12/{SECRET}?wait=1 failed"),
        ("asyncio", f"A task failed\nfuture: <Task exception=KeyError('{SECRET}')>"),
    ],
)
def test_no_library_can_log_a_token_or_quote_an_exception(name, message):
    assert SECRET not in logged(name, message) and "failed" in logged(name, message)
