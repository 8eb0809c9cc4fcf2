import dreadpost.app  # noqa: F401  This loads every command and game.
