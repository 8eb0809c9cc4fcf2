from typing import BinaryIO

import click

from dreadpost_rules.model import Refused


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.File("rb"))
@click.option("--hash", "posted_hash", help="The hash that the bot posted in the lobby.")
@click.option("--seal", "posted_seal", help="The seal that the bot posted at the end.")
@click.option("--salt", help="The salt that the bot posted at the end, for a game closed by release 0.1.0.")
def verify(files: tuple[BinaryIO, ...], posted_hash: str | None, posted_seal: str | None, salt: str | None) -> None:
    """Checks an export against its seed and seal. Give its JSON file or all of its parts, and the book if you like."""
    from dreadpost.export.verify import verify

    try:
        found = verify([file.read() for file in files], posted_hash, posted_seal, salt)
    except Refused as refusal:
        raise click.ClickException(str(refusal)) from None
    passed = "OK: every roll is as the seed made it" + (
        ", and every word as the bot wrote it." if found.signed else "."
    )
    verdict = "FAILED: this is not the game as it was played." if found.faults else passed
    for line in (*found.faults, *found.notes, verdict):
        # The file may be a forger's, and must not be able to redraw the terminal.
        click.echo("".join(character if character.isprintable() else "?" for character in line))
    if found.faults:
        raise SystemExit(1)
