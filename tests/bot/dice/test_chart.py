import threading

import pytest

from dreadpost.dice import chart
from dreadpost_rules.dice.odds import affordable, odds


async def test_odds_show_the_mean_the_target_and_a_chart_counted_off_the_event_loop(server, monkeypatch):
    threads = []
    monkeypatch.setattr(chart, "odds", lambda term: threads.append(threading.current_thread()) or odds(term))
    said = await server.person("Ann").slash("odds", dice="2d6", target=10)
    assert said.private and "Mean **7** · from 2 to 12\nChance of 10 or more: **16.7%**" in said
    assert " 6  13.9% ██████████\n 7  16.7% ████████████\n" in said
    assert threads != [threading.main_thread()] and len(threads) == 1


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
    rows = chart.chart(odds(affordable(text))).split("\n")
    assert len(rows) <= 20 and max(map(len, rows)) <= 32
    assert sum(float(row.split("%")[0].split()[-1].lstrip("<")) for row in rows) == pytest.approx(100, abs=1)
