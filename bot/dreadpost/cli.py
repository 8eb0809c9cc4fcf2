"""The command line. Each command imports what it needs, so that none pays for another's start-up."""

import sys
from copy import copy
from io import TextIOWrapper

import click

from dreadpost.demo.cli import demo
from dreadpost.export.cli import verify
from dreadpost.hosting.cli import backup, health, restore, transfer
from dreadpost.setup.cli import check

PASS_THROUGH = {"ignore_unknown_options": True, "allow_extra_args": True}


class WithGames(click.Group):
    """Adds the games' own commands. The games are loaded only when one of those is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *game_commands()})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands or not (by_game := game_commands().get(cmd_name)):
            return self.commands.get(cmd_name)
        first = next(iter(by_game))

        @click.command(cmd_name, help=by_game[first].help, add_help_option=False, context_settings=PASS_THROUGH)
        @click.option("--game", type=click.Choice(list(by_game), case_sensitive=False), default=first)
        @click.pass_context
        def choose(context: click.Context, game: str) -> None:
            chosen = copy(by_game[game])
            if len(by_game) > 1:
                chosen.epilog = f"This is for --game {game}. Also: {', '.join(by_game.keys() - {game})}."
            with chosen.make_context(cmd_name, context.args, parent=ctx) as inner:
                chosen.invoke(inner)

        return choose


def game_commands() -> dict[str, dict[str, click.Command]]:
    """By name, and then by game."""
    from dreadpost.games.registry import load_games

    found: dict[str, dict[str, click.Command]] = {}
    for game, plugin in load_games().items():
        for command in plugin.cli:
            found.setdefault(command.name or game, {})[game] = command
    return found


@click.group(cls=WithGames, invoke_without_command=True)
@click.version_option(package_name="dreadpost")
@click.pass_context
def main(context: click.Context) -> None:
    """Referees tabletop games by post on Discord. With no command, it runs the bot."""
    if isinstance(sys.stdout, TextIOWrapper):
        # On Windows, output that is redirected has a code page, which lacks most of what names hold.
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        from dreadpost.games.registry import offer_only
        from dreadpost.settings import read_settings
        from dreadpost.setup import first_run

        settings = read_settings()
        if first_run.is_due(settings):
            if first_run.wants_demo():
                context.invoke(demo)
                return
            settings = first_run.with_token(settings)
        offer_only(settings.games)
        # This loads the games.
        from dreadpost.run import run

        run(settings)


for each in (demo, check, verify, backup, restore, transfer, health):
    main.add_command(each)
