from sqlalchemy.exc import OperationalError

from dreadpost.interactions.refusals import DISCORD_TROUBLE

# Trouble with the database or with Discord, after which the same work is worth another try.
PASSING = (OperationalError, *DISCORD_TROUBLE)
