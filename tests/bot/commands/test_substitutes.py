from dreadpost_rules.model import DAY
from tests.bot.games.zombie.party import open_game
from tests.bot.server import Said


async def test_a_vanished_player_is_replaced_by_buttons_alone_and_told(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", pace="24h")
    sub = server.person("Sub")
    await gm.slash("game skip", player=ann)
    assert "ask the GM" in await sub.click("Replace a player")
    form = await gm.click("Replace a player")
    asked = Said(await gm.member.submit_modal(form.result, {"character": ["2"], "substitute": [sub.member]}))
    await gm.click("Confirm", asked)
    assert "Ann" in await sub.slash("sheet") and "Somebody else now plays **Ann**" in ann.dms[-1]


async def test_a_gm_stops_a_takeover_from_their_dm(server, daily_poll):
    gm, (ann,) = await open_game(server, "Ann", pace="manual")
    await server.wait(3 * DAY)
    await ann.confirmed("game takeover")
    await gm.click("Object", gm.dm.history()[-1])
    assert "The table says no" in server.story() and (await server.record()).state.table.has_gm
