"""The `dreadpost check` command."""

import re

import click


def discord_id(typed: str) -> int:
    """Parses an id as Discord copies it: alone, as a mention, or in a channel's link."""
    found = re.fullmatch(r"(?:<[#@]!?|https://[\w.]+/channels/\d+/)?(\d{15,19})(?:>|/\d*)?", typed.strip(), re.ASCII)
    if not found:
        raise ValueError("that is no id. Turn on Developer Mode in Discord, then hold or right-click it to copy one.")
    return int(found[1])


@click.command()
@click.option(
    "--channel",
    type=discord_id,
    metavar="ID",
    help="Also try every kind of message in this channel, and then delete them.",
)
@click.option("--dm", type=discord_id, metavar="ID", help="Also send this user a direct message, and then delete it.")
@click.pass_context
def check(context: click.Context, channel: int | None, dm: int | None) -> None:
    """Looks for faults in the token, database and permissions, and gives the invite link. The bot can keep running."""
    from dreadpost.settings import read_settings
    from dreadpost.setup.checkup import report

    if not report(read_settings(), channel, dm):
        context.exit(1)
