"""The command line. Each command imports what it needs, so that none pays for another's start-up."""

import sys
from io import TextIOWrapper

import click

from dreadpost.demo.cli import demo
from dreadpost.export.cli import verify
from dreadpost.games.zombie.cli import scenario, simulate
from dreadpost.hosting.cli import backup, health, restore, transfer
from dreadpost.setup.cli import check


@click.group(invoke_without_command=True)
@click.version_option(package_name="dreadpost")
@click.pass_context
def main(context: click.Context) -> None:
    """Referees play-by-post horror games on Discord. With no command, it runs the bot."""
    if isinstance(sys.stdout, TextIOWrapper):
        # On Windows, output that is redirected has a code page, which lacks most of what names hold.
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        from dreadpost.run import run
        from dreadpost.settings import read_settings
        from dreadpost.setup import first_run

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
