"""How many requests each frequent event costs. Discord's 50 a second limit a busy host before its CPU does.

Answers to interactions are exempt from that limit, and are not counted. The benchmark prints these counts, and a
test holds the bot to them.
"""

import json
import time
from collections import Counter

from tests.proof.tables import TRAITS, Table, all_sent, ask
from tests.wire import Wire

BUDGETS = {
    "A reminder": 1,
    "A dusk with its dawn, board and call": 3,
    "A posted move": 2,
    "A roll by command": 1,
    "A frame": 2,
    "An exchange": 3,
}
HOUR = 3600


class Meter:
    def __init__(self, wire):
        self.wire, self.spent = wire, {}

    async def count(self, event, action):
        """DMs are counted apart, since they are other news than the event's own."""
        await all_sent(self.wire)
        first = len(self.wire.requests)
        await action()
        await all_sent(self.wire)
        limited = [sent for sent in self.wire.requests[first:] if not self._is_answer(sent)]
        routes = Counter("dm" if self._is_dm(sent) else sent.route for sent in limited)
        # Before each DM, the bot asks whether its reader is still a member.
        checks = min(routes["get_member"], sum(self._is_dm(one) and one.route == "create_message" for one in limited))
        self.spent[event] = routes + Counter(dm=checks) - Counter(get_member=checks)

    def _is_answer(self, sent):
        return not self.wire.interactions.keys().isdisjoint(sent.path.split("/"))

    def _is_dm(self, sent):
        _, kind, place, *_ = sent.path.split("/")
        return sent.route == "open_dm" or (kind == "channels" and not self.wire.channels[int(place)].guild)


async def let_pass(table, seconds):
    """Moves a game's stored deadlines back, and lets its board catch up, which real time would not need."""
    await all_sent(wire := table.wire)
    [(stored,)] = ask(wire, "SELECT state FROM game WHERE id = ?", table.id)
    state = json.loads(stored)
    for deadline in state["table"]["deadlines"].values():
        deadline |= {end: deadline[end] - seconds for end in ("since", "due")}
    ask(wire, "UPDATE game SET state = ?, board_dirty = true WHERE id = ?", json.dumps(state), table.id)
    wire.gateway.ask_to_reconnect()


async def tick(table, until):
    ask(table.wire, "UPDATE game SET due_at = ? WHERE id = ?", int(time.time()), table.id)
    table.wire.gateway.ask_to_reconnect()
    await table.wire.until(lambda: table.showing(until))


async def zombie(meter, names):
    """The default scenario, with a GM, and with nobody acting on the first day."""
    table = Table(meter.wire.guild(), names)
    here, gm, (ann, bob, *_) = table.channel, table.guild.member("Gil"), table.players
    table.id = (await gm.slash(here, "game new", game="zombie", pace="24h")).id
    for player in table.players:
        await player.slash(here, "game join", name=player.name, traits=", ".join(TRAITS))
    await gm.slash(here, "game start")

    async def post():
        ann.say(here, "I hold the door. [[Strong vs science]]")
        await table.wire.until(lambda: table.showing("Rolled"))

    async def roll():
        await bob.slash(here, "tag", what="Strong", against="material")
        assert not (await bob.slash(here, "roll", narration="I count the tins.")).ephemeral

    await let_pass(table, 20 * HOUR)
    await meter.count("A reminder", lambda: tick(table, "Time is up"))
    await let_pass(table, 4 * HOUR)
    await meter.count("A dusk with its dawn, board and call", lambda: tick(table, "Day 2"))
    assert "Day 2" in here.pins[-1].text and here.messages[-1].pinged
    # The first post after each connection makes the bot read what it may have missed.
    said = bob.say(here, "Is everyone all right?")
    await table.wire.until(lambda: ask(table.wire, "SELECT 1 FROM journal WHERE request = ?", said.id), every=0.05)
    await meter.count("A posted move", post)
    await meter.count("A roll by command", roll)


async def slasher(meter):
    table = await Table(meter.wire.guild()).slasher()
    here, (ann, bob, cy) = table.channel, table.players

    async def exchange():
        for player in (bob, cy):
            await player.slash(here, "roll", narration="I stand my ground.")
            await all_sent(table.wire)

    await meter.count("A frame", lambda: ann.slash(here, "scene frame", location="Gym", cast="Bob, Cy", text="Dark."))
    assert "Gym" in here.pins[-1].text
    await bob.slash(here, "conflict start", arena="Social", against="Cy", stakes="The keys")
    await meter.count("An exchange", exchange)
    assert table.showing("the upper hand") or table.showing("Every pair of dice ties")


async def measure(players=5):
    async with Wire() as wire:
        wire.gateway.message_content = True
        await wire.start()
        meter = Meter(wire)
        await zombie(meter, " ".join(f"Player{number}" for number in range(players)))
        await slasher(meter)
        return meter.spent
