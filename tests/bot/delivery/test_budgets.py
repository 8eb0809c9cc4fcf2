from tests.bot.delivery.budgets import BUDGETS, measure


async def test_each_frequent_event_keeps_to_its_budget_of_requests():
    spent = {event: routes.total() - routes["dm"] for event, routes in (await measure()).items()}
    assert spent.keys() == BUDGETS.keys()
    assert {event: cost for event, cost in spent.items() if not 0 < cost <= BUDGETS[event]} == {}
