import asyncio
import threading

import pytest

from dreadpost.dice import chart
from dreadpost_rules.dice.odds import odds


async def test_odds_show_the_mean_the_target_and_a_chart(server):
    said = await server.person("Ann").slash("odds", dice="2d6", target=10)
    assert said.private and "Mean **7** · from 2 to 12\nChance of 10 or more: **16.7%**" in said
    assert " 6  13.9% ██████████\n 7  16.7% ████████████\n" in said


async def test_a_long_count_holds_up_no_other(monkeypatch):
    release = threading.Event()

    def count(text, budget):
        if text == "100d6" and budget > chart.AT_ONCE:
            assert release.wait(5)
        return odds(text, budget)

    monkeypatch.setattr(chart, "odds", count)
    slow = asyncio.create_task(chart.odds_post("100d6", None))
    await asyncio.sleep(0)
    assert "Mean **7**" in (await chart.odds_post("2d6", None)).text
    assert "Mean **315**" in (await chart.odds_post("90d6", None)).text and not slow.done()
    release.set()
    assert "Mean **350**" in (await slow).text


async def test_odds_take_a_target_from_the_roll_and_offer_it_for_a_comparison(server):
    ann = server.person("Ann")
    assert "Chance of 45 or under: **45%**" in await ann.slash("odds", dice="d100 under 45")
    assert "Chance of 8 or more: **41.7%**" in await ann.click("2d6 vs 8", await ann.slash("odds", dice="2d6>=8"))


async def test_odds_refuse_what_is_costly_or_misspelt(server):
    ann = server.person("Ann")
    assert "too many outcomes" in await ann.slash("odds", dice="1000d1000000")
    assert "`5d6t5`" in await ann.slash("odds", dice="5d6>4")


@pytest.mark.parametrize(
    ("text", "target", "chance"),
    [("20d6", 120, "under 0.1%"), ("40d6", 41, "over 99.9%"), ("d6", 7, "0%"), ("d6!", 900, "under one in a billion")],
)
async def test_only_the_impossible_has_no_chance(text, target, chance):
    assert f"or more: **{chance}**" in (await chart.odds_post(text, target)).text


@pytest.mark.parametrize("text", ["5", "d20", "d21", "d%", "3d6!", "30d6", "d20*d20", "1d6-9d8"])
def test_a_chart_fits_a_phone_and_accounts_for_every_outcome(text):
    rows = chart.chart(odds(text)).split("\n")
    assert len(rows) <= 20 and max(map(len, rows)) <= 32
    assert sum(float(row.split("%")[0].split()[-1].lstrip("<")) for row in rows) == pytest.approx(100, abs=1)
