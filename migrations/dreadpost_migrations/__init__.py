"""Alembic migrations, which the bot runs itself when it starts."""
