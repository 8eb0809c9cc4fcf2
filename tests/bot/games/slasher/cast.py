"""Slasher games set up through the bot's own commands."""

from tests.rules.slasher.stage import SHEET


async def open_game(server, names="Ann Bob Cy", rules=(), start=True, **options):
    players = server.people(names)
    await players[0].slash("game new", **{"game": "slasher", "pace": "manual", **options})
    for player in players:
        await player.slash("game join", name=player.name, **SHEET)
    for rule in rules:
        await players[0].slash("game settings", rule=rule)
    if start:
        await players[0].slash("game start")
    return players


async def in_the_gym(server, names="Ann Bob Cy", **options):
    """Ann has framed everyone else."""
    ann, *others = await open_game(server, names, **options)
    await ann.slash("scene frame", location="Gym", cast=", ".join(other.name for other in others))
    return ann, *others


async def fill(person, button, on=None, /, **fields):
    return await person.submit(await person.click(button, on), **fields)


async def phase(server):
    return (await server.record()).state.table.phase


async def details(person, on=None):
    """What is behind the Details button of this answer, or else of the newest post that has one."""
    return (await person.click("Details", on)).text
