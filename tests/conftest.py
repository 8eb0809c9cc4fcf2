import gc

import dreadpost.app  # noqa: F401  This loads every command and game.


def pytest_collection_finish():
    """As in the bot's own process. The collector would spend much of a run walking imported modules."""
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)
