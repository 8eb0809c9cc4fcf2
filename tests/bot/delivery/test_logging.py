"""A bug in the sender's work is an error, on which the `server` fixture fails any test. Discord's trouble is not."""

from dreadpost.delivery.board_updater import BoardUpdater


def levels(caplog):
    return {record.levelname for record in caplog.records if "the sender will come back" in record.message}


async def test_a_board_that_cannot_be_drawn_is_an_error(server, monkeypatch, caplog):
    monkeypatch.setattr(BoardUpdater, "_show_board", lambda *_: 1 / 0)
    await server.person("Ann").slash("game new", game="any")
    assert levels(caplog) == {"ERROR"}
    caplog.clear()


async def test_a_board_that_discord_fails_to_take_is_a_warning(server, caplog):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=None)
    await server.person("Ann").slash("game new", game="any")
    assert levels(caplog) == {"WARNING"}
