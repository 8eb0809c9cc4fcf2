"""Checks of a refusal's code and of the cause that it names, which leave the rest of its words free to change."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from dreadpost.interactions import respond
from dreadpost_rules.model import Refused


@contextmanager
def refused_as(*codes, naming=""):
    """Expects a refusal with one of these codes. Give none only to compare refusals of many kinds with each other."""
    with pytest.raises(Refused) as refused:
        yield refused
    assert not codes or refused.value.code in codes, repr(refused.value)
    assert naming in str(refused.value)


@contextmanager
def answered_as(*codes):
    """Expects the bot to answer one interaction with a refusal that has one of these codes."""
    with patch.object(respond, "refuse", wraps=respond.refuse) as refuse:
        yield
    ((_, _, refusal),) = (call.args for call in refuse.call_args_list)
    assert not codes or refusal.code in codes, repr(refusal)
