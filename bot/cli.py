"""The command line. Each command imports what it needs, so that none pays for another's start-up."""

import click

from bot.export.cli import verify
from bot.games.zombie.cli import scenario, simulate
from bot.hosting.cli import backup, health, restore, transfer


@click.group(invoke_without_command=True)
@click.version_option(package_name="dreadpost")
@click.pass_context
def main(context: click.Context) -> None:
    """Referees play-by-post horror games on Discord. With no command, it runs the bot."""
    if context.invoked_subcommand is None:
        from bot.run import run
        from bot.settings import read_settings

        run(read_settings())


main.add_command(scenario)
main.add_command(simulate)
main.add_command(verify)
main.add_command(backup)
main.add_command(restore)
main.add_command(transfer)
main.add_command(health)
