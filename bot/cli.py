"""The command line. Each command imports what it needs, so that none pays for another's start-up."""

import sys
from io import TextIOWrapper

import click

from bot.demo.cli import demo
from bot.export.cli import verify
from bot.games.zombie.cli import scenario, simulate
from bot.hosting.cli import backup, health, restore, transfer
from bot.setup.cli import check


@click.group(invoke_without_command=True)
@click.version_option(package_name="dreadpost")
@click.pass_context
def main(context: click.Context) -> None:
    """Referees play-by-post horror games on Discord. With no command, it runs the bot."""
    if isinstance(sys.stdout, TextIOWrapper):
        # On Windows, output that is redirected has a code page, which lacks most of what names hold.
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        from bot.run import run
        from bot.settings import read_settings
        from bot.setup import first_run

        settings = read_settings()
        if first_run.is_due(settings):
            if first_run.wants_demo():
                context.invoke(demo)
                return
            settings = first_run.with_token(settings)
        run(settings)


main.add_command(demo)
main.add_command(check)
main.add_command(scenario)
main.add_command(simulate)
main.add_command(verify)
main.add_command(backup)
main.add_command(restore)
main.add_command(transfer)
main.add_command(health)
