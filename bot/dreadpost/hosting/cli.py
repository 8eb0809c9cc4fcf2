"""The host's commands. Each imports what it needs, so that none pays for another's start-up."""

from pathlib import Path

import click

_EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, overwrite: bool) -> None:
    """Copies the database to FILE. The bot can keep running."""
    from dreadpost.hosting.backups import back_up
    from dreadpost.hosting.trouble import explained
    from dreadpost.settings import read_settings
    from dreadpost.store.urls import file_of

    with explained(read_settings()) as url:
        if file.resolve() == file_of(url):
            raise click.ClickException(f"{file} is the database itself. Name another file.")
        if file.exists() and not file.is_file():
            raise click.ClickException(f"{file} is no ordinary file. Name one.")
        if file.exists() and file.stat().st_size and not overwrite:
            raise click.ClickException(f"{file} exists already. Name another file, or add --overwrite.")
        back_up(url, file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=_EXISTING)
def restore(file: Path) -> None:
    """Puts the backup in FILE back, and keeps what it replaces. Stop the bot first."""
    from dreadpost.hosting import backups, restoring
    from dreadpost.hosting.trouble import explained
    from dreadpost.settings import read_settings

    with explained(settings := read_settings()) as url:
        kept = restoring.restore(url, file, backups.folder_for(url, settings.backup_dir))
    click.echo(f"Restored {file}." + (f" What it replaced is kept for 30 days in {kept}" if kept else ""))


@click.command()
@click.argument("file", type=_EXISTING)
def transfer(file: Path) -> None:
    """Copies the SQLite database in FILE to the PostgreSQL database in DATABASE_URL. Stop the bot first."""
    from dreadpost.hosting import backups, restoring
    from dreadpost.hosting.locks import exclusive_lock
    from dreadpost.hosting.trouble import explained
    from dreadpost.settings import read_settings
    from dreadpost.store.urls import file_of

    with explained(settings := read_settings()) as url:
        if file_of(url):
            raise click.ClickException("Set DATABASE_URL to the PostgreSQL database that the games should go to.")
        with exclusive_lock(file.resolve(), restoring.STOP_FIRST):
            restoring.restore(url, file, backups.folder_for(url, settings.backup_dir), replacing=False)
    click.echo(f"Copied {file} to PostgreSQL. The file is unchanged.")


@click.command()
def health() -> None:
    """Asks the running bot whether it is well, and exits with 1 if not. It needs STATUS_PORT."""
    from http.client import HTTPConnection, HTTPException

    from dreadpost.settings import read_settings

    if not (port := read_settings().status_port):
        raise click.ClickException("STATUS_PORT is not set. Give the bot and this command the same one, such as 9108.")
    try:
        connection = HTTPConnection("127.0.0.1", port, timeout=5)
        connection.request("GET", "/health")
        answer = connection.getresponse()
        words = answer.read().decode(errors="replace")
    except (OSError, HTTPException) as error:
        raise click.ClickException(f"The bot does not answer on port {port} ({error}).") from None
    if answer.status != 200:
        raise click.ClickException(words)
    click.echo(words)
