"""How many requests each frequent event costs. tests/bot/delivery/budgets.py has the method."""

from tests.bench.rig import report
from tests.bot.delivery.budgets import measure


async def budgets():
    for players in (5, 15):
        print(f"     Requests to Discord, with {players} survivors and 3 teenagers:")
        for event, routes in (await measure(players)).items():
            dms, total = routes.pop("dm", 0), routes.total()
            detail = ", ".join(f"{number} {route}" for route, number in routes.items())
            figure = f"{total} ({detail})" + (f", and {dms} for secrets by DM" if dms else "")
            report(event, figure)
