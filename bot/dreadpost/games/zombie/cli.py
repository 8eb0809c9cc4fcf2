"""`dreadpost scenario` and `dreadpost simulate`. The simulator is imported only when it runs."""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click

from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.games.zombie.scenarios.reader import Reading, read
from dreadpost.games.zombie.scenarios.sheet import STORY, require_small
from dreadpost_rules.model import Refused
from dreadpost_rules.names import pick
from dreadpost_rules.zombie.importing import labelled, outline
from dreadpost_rules.zombie.levels import DIFFICULTIES
from dreadpost_rules.zombie.scenario import Scenario


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def scenario(file: Path) -> None:
    """Reads a zombie scenario from a spreadsheet, and prints what it understood."""
    reading = _read(file)
    text = "\n".join([*_script(reading.scenario), *(f"\n{remark}" for remark in reading.remarks)])
    # As UTF-8, since a pipe on Windows lacks most letters.
    click.echo(text.encode())


def _script(scenario: Scenario) -> Iterator[str]:
    """The whole of it as plain text, for its author to check."""
    yield from outline(scenario)
    for kind, part in STORY.items():
        if kind != "title" and (text := getattr(scenario, part)):
            yield f"\n{kind.capitalize()}: {text}"
    for card in scenario.cards:
        threat = card.threat
        texts = {"Description": threat.description, "Beaten": threat.beaten_line, "Failed": threat.failed_line}
        if any(texts.values()):
            yield f"\n{card.stack.title()}: {labelled(threat)}"
            yield from (f"  {label}: {text}" for label, text in texts.items() if text)


@click.command(context_settings={"show_default": True})
@click.option("--survivors", "-n", default="2,4,8", help="Party sizes, such as 5, 2-12 or 3,6.")
@click.option("--difficulty", "-d", type=click.Choice(DIFFICULTIES, False), multiple=True, default=DIFFICULTIES)
@click.option(
    "--policy", "-p", default="advised", help="advised, mixed, casual, sensible, no-rota, rota-only or reckless."
)
@click.option("--scenario", "-s", "source", help="A bundled scenario, or a spreadsheet.  [default: all the bundled]")
@click.option("--absence", type=click.FloatRange(0, 0.9), default=0.2, help="The chance that a player misses a day.")
@click.option("--teams", type=click.Choice(["0", "2", "3"]), default="0", help="With teams, the bot stages missions.")
@click.option("--games", "-g", type=click.IntRange(1), default=100, help="Games for each row.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The first game's seed.")
def simulate(
    survivors: str,
    difficulty: tuple[str, ...],
    policy: str,
    source: str | None,
    absence: float,
    teams: str,
    games: int,
    seed: int,
) -> None:
    """Measures win rates over many zombie games with no GM."""
    from dreadpost.games.zombie.simulation import report
    from dreadpost.games.zombie.simulation.playing import Party
    from dreadpost.games.zombie.simulation.policies import POLICIES

    try:
        way, sizes = pick(policy, POLICIES.items(), "policy"), report.party_sizes(survivors)
        if source is None:
            scenarios = [bundled(key) for key in BUNDLED]
        elif Path(source).is_file():
            scenarios = [_read(Path(source)).scenario]
        else:
            named = ((name, key) for key, title in BUNDLED.items() for name in (title, key))
            scenarios = [bundled(pick(source, named, "file or bundled scenario"))]
    except Refused as refusal:
        raise click.UsageError(str(refusal)) from None

    parties, rows = [Party(size, level, way, absence, int(teams)) for size, level in product(sizes, difficulty)], []
    with click.progressbar(length=len(parties) * games, label="Playing", file=sys.stderr, show_pos=True) as bar:
        for party in parties:
            results = []
            for result in report.games(scenarios, party, range(seed, seed + games)):
                results.append(result)
                bar.update(1)
            rows.append(report.summary(party, results))
    click.echo(report.table(rows))


def _read(file: Path) -> Reading:

    try:
        require_small(file.stat().st_size)
        return read(file.read_bytes())
    except (Refused, OSError) as fault:
        raise click.ClickException(str(fault)) from None
