"""Dreadpost for a Discord that remembers no nonce, as the real one does not after a long outage."""

from dreadpost import cli
from dreadpost.delivery import rounds

FORGETFUL = "tests.proof.forgetful:main"


def main():
    rounds.NONCE_SECONDS = -1
    cli.main()
