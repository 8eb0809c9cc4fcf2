"""`dreadpost simulate --game slasher`."""

import sys
from itertools import product

import click

from dreadpost.games.slasher import simulation
from dreadpost_rules.model import Refused
from dreadpost_rules.names import whole_number
from dreadpost_rules.slasher.characters import FEWEST_PLAYERS, MOST_PLAYERS
from dreadpost_rules.slasher.lengths import LENGTHS, Length


def _sizes(ctx: click.Context, param: click.Parameter, typed: str) -> list[int]:
    try:
        return [whole_number(size, "number of players", FEWEST_PLAYERS, MOST_PLAYERS) for size in typed.split(",")]
    except Refused as refusal:
        raise click.BadParameter(str(refusal)) from None


@click.command(context_settings={"show_default": True})
@click.option("--players", "-n", "--survivors", default="6", callback=_sizes, help="Table sizes, such as 6 or 4,6,8.")
@click.option("--length", "-l", type=click.Choice(["month", "season"]), default="month")
@click.option(
    "--policy",
    "-p",
    type=click.Choice(list(simulation.POLICIES)),
    multiple=True,
    default=["advised"],
    help="Everyone does as /next advises; or also crowds together after the reveal; or splits up.",
)
@click.option("--absence", type=click.FloatRange(0, 0.9), default=0.0, help="The chance that a player misses a day.")
@click.option("--games", "-g", type=click.IntRange(1), default=100, help="Games for each row.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The first game's seed.")
def simulate(
    players: list[int], length: Length, policy: tuple[str, ...], absence: float, games: int, seed: int
) -> None:
    """Plays slasher games on a calendar, with one visit a day from each player, and measures them."""
    pace = LENGTHS[length].pace
    groups, rows = [simulation.Group(size, length, pace, way, absence) for size, way in product(players, policy)], []
    with click.progressbar(length=len(groups) * games, label="Playing", file=sys.stderr, show_pos=True) as bar:
        for group in groups:
            results = []
            for each in range(seed, seed + games):
                results.append(simulation.Simulation(group, each).play())
                bar.update(1)
            rows.append(simulation.summary(group, results))
    click.echo(simulation.table(rows))
