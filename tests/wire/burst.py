"""Many interactions at once, and how long each took."""

import gc
import math
import time
from dataclasses import dataclass


@dataclass
class Burst:
    interactions: list
    seconds: float
    """From the first being sent to the last result."""
    wire_cpu: float
    """The stand-in's own CPU seconds. Well under `seconds`, it was the bot that set the pace."""

    @property
    def times(self):
        return sorted(one.seconds for one in self.interactions if one.seconds is not None)

    @property
    def missed(self):
        return len(self.interactions) - len(self.times)

    @property
    def rate(self):
        return len(self.times) / self.seconds

    @property
    def slowest(self):
        return self.percentile(100)

    def percentile(self, percent):
        times = self.times or [math.inf]
        return times[max(math.ceil(len(times) * percent / 100) - 1, 0)]

    def __repr__(self):
        return (
            f"{self.rate:.0f} a second, median {self.percentile(50):.3f} s, slowest {self.slowest:.3f} s, "
            f"{self.missed} missed, stand-in busy {self.wire_cpu / self.seconds:.0%}"
        )


async def fire(interactions):
    interactions = list(interactions)
    # A collection of all that the stand-in remembers would be charged to the bot.
    gc.disable()
    try:
        cpu = time.process_time()
        for interaction in interactions:
            interaction.send()
        shown = [one.sent + one.seconds for one in interactions if await one.settled()]
        seconds = max(shown, default=math.inf) - interactions[0].sent
        return Burst(interactions, seconds, time.process_time() - cpu)
    finally:
        gc.enable()
