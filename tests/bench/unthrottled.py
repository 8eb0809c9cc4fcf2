"""Dreadpost with no limit on its rate of requests, so that one crowd's calls and boards are out before the next."""

import math

from dreadpost import cli, client
from dreadpost.delivery.rate_limiter import RateLimiter

UNTHROTTLED = "tests.bench.unthrottled:main"


def main():
    client.RateLimiter = lambda requests_a_second: RateLimiter(math.inf)
    cli.main()
