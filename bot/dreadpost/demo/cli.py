"""The `dreadpost demo` command."""

from importlib.util import find_spec

import click

# What the demo extra installs.
NEEDED = ("simcord", "linkify_it", "regex")


@click.command()
@click.option("--game", metavar="GAME", help="Any installed game. The demo names the others.")
def demo(game: str | None = None) -> None:
    """Opens a game in your browser, with scripted companions. It needs no token and no Discord account."""
    if not all(map(find_spec, NEEDED)):
        raise click.ClickException(
            'The demo needs the demo extra. In the checkout, run `make demo`, or `pip install ".[demo]"` and try again.'
        )
    from dreadpost.demo.serving import serve

    serve(game)
