from typing import BinaryIO

import click

from dreadpost_rules.model import Refused


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.File("rb"))
@click.option("--hash", "posted_hash", help="The hash that the bot posted in the lobby.")
@click.option("--seal", "posted_seal", help="The seal that the bot posted at the end.")
def verify(files: tuple[BinaryIO, ...], posted_hash: str | None, posted_seal: str | None) -> None:
    """Checks an export's rolls against its seed. Give its JSON file, or all of its parts."""
    from dreadpost.export.verify import verify

    try:
        faults, notes = verify([file.read() for file in files], posted_hash, posted_seal)
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from None
    verdict = "FAILED: this is not the game as it was played." if faults else "OK: every roll is as the seed made it."
    for line in (*faults, *notes, verdict):
        # The file may be a forger's, and must not be able to redraw the terminal.
        click.echo("".join(character if character.isprintable() else "?" for character in line))
    if faults:
        raise SystemExit(1)
