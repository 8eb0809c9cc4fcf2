import click


@click.command()
@click.pass_context
def check(context: click.Context) -> None:
    """Looks for faults in the token, database and permissions, and gives the invite link. The bot can keep running."""
    from dreadpost.settings import read_settings
    from dreadpost.setup.checkup import report

    if not report(read_settings()):
        context.exit(1)
