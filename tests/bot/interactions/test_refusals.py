"""Nothing that was typed is lost to a refusal."""

from dreadpost.messages.post import BONE, Post, Upload
from dreadpost.plugin.interface import PLUGINS
from tests.bot.games.zombie.party import open_game


def shown(form):
    return {part["component"]["custom_id"]: part["component"].get("value") for part in form.form["components"]}


async def test_a_refused_command_gives_back_every_option_however_short(server):
    await open_game(server, "Ann", start=False)
    refusal = await server.person("Bob").slash("game join", name="Rook", traits="Bold, Sly", tools="Oar")
    assert all(typed in refusal for typed in ("name: Rook", "traits: Bold, Sly", "tools: Oar"))


async def test_a_refused_form_opens_again_filled_in_even_across_restarts(server):
    gm, _ = await open_game(server, "Ann")
    form = await gm.slash("say")
    refusal = await gm.submit(form, text="Who goes *there*?", npc="Ann")
    assert "Who goes" in refusal and "npc: Ann" in refusal
    await server.restart()
    again = await gm.click("Try again", refusal)
    assert shown(again) == {"text": "Who goes *there*?", "npc": "Ann"}
    assert [part["label"] for part in again.form["components"]] == [part["label"] for part in form.form["components"]]
    await server.restart()
    again = await gm.click("Try again", await gm.submit(again, text="Halt!"))
    assert shown(again) == {"text": "Halt!", "npc": "Ann"}
    await gm.submit(again, npc="Sentry")
    assert "Halt!" in server.story()


async def test_a_refused_form_that_belongs_to_no_game_opens_again_too(server):
    ann = server.person("Ann")
    form = await ann.click("Quiet hours", await ann.slash("notify"))
    again = await ann.click("Try again", await ann.submit(form, quiet="22:00-08:00", zone="Atlantis"))
    assert shown(again) == {"quiet": "22:00-08:00", "zone": "Atlantis"}


async def test_a_question_that_is_cancelled_or_goes_stale_gives_back_what_was_typed(server):
    gm, _ = await open_game(server, "Ann Bob")
    sub = server.person("Sub")
    first, second = [await gm.slash("game replace", character="Ann", substitute=sub) for _ in range(2)]
    assert "character: Ann" in await gm.click("Cancel", first)
    await gm.confirmed("game end")
    assert "character: Ann" in await gm.click("Confirm", second)


class Smudged:
    def alt(self):
        return "A table"

    def png(self):
        raise OSError("no font")


async def test_a_page_whose_picture_fails_is_shown_without_it(server, monkeypatch, caplog):
    _, (ann,) = await open_game(server, "Ann")
    page = Post("The table", BONE, picture=Smudged())
    monkeypatch.setattr(PLUGINS["zombie"], "board", lambda view: page)
    assert "The table" in await ann.slash("board")
    caplog.clear()


async def test_a_large_file_is_sent_after_a_deferral_and_a_small_one_at_once(server, monkeypatch):
    _, (ann,) = await open_game(server, "Ann")
    for size, requests in ((1000, 1), (2**20, 2)):
        page = Post("Here", BONE, uploads=[Upload("book.html", bytes(size))])
        monkeypatch.setattr(PLUGINS["zombie"], "board", lambda view, page=page: page)
        before = len(server.env.http_requests)
        said = await ann.slash("board")
        assert said.private and said.message.attachments[0].size == size
        assert len(server.env.http_requests) - before == requests


async def test_a_page_whose_picture_discord_refuses_is_shown_without_it(server):
    gm, (ann,) = await open_game(server, "Ann")
    await ann.slash("rest")
    server.env.inject_error("POST", "/interactions/*/*/callback", status=413, code=40005, times=1)
    dusk = await gm.slash("gm day")
    assert not dusk.private and "Dusk" in dusk and not dusk.message.attachments
