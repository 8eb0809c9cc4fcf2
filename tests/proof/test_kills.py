"""SIGKILL at random moments, under load. `make proof` sets KILLS to 200."""

import asyncio
import json
import os
import random
import re
import signal
from collections import Counter, defaultdict
from itertools import count, cycle

import pytest

from tests.proof.forgetful import FORGETFUL
from tests.proof.tables import HANDED_BACK, TRAITS, Table, all_sent, ask, replies_to, slow
from tests.wire import Wire
from tests.wire.messages import PIN_NOTICE, SILENT

KILLS = int(os.environ.get("KILLS", "3"))
KILLS_A_GAME = 20
MARK = re.compile(r"mark\d+x")
MADE_BY = {
    " vs ": "zombie.Rolled",
    "1d6": "table.FreeRolled",
    "[[frame": "slasher.SceneFramed",
    "[[argue": "slasher.ConflictOpened",
    "[[give": "slasher.ConflictEnded",
}
marks = (f"mark{number}x" for number in count())


def zombie_moves(table):
    """Any of these may be lost in a kill, and the next is then refused, so the script needs no memory."""
    here = table.channel
    for trait in cycle((*TRAITS, None)):
        for player in table.players:
            if trait:
                yield player.slash(here, "tag", what=trait, against="material")
                yield player.slash(here, "roll", narration=next(marks))
            yield table.gm.slash(here, "gm whisper", player=player, text=next(marks))
        yield player.slash(here, "say", text=next(marks))
        if not trait:
            # A day on which nobody has moved is ended only after a question.
            yield player.slash(here, "rest")
        yield table.gm.slash(here, "gm day")


def slasher_moves(table):
    here, players = table.channel, table.players
    for turn in count():
        framer, victim, other = (players[(turn + offset) % 3] for offset in range(3))
        yield framer.slash(here, "scene frame", location="Gym", cast=f"{victim.name}, {other.name}", text=next(marks))
        yield other.slash(here, "say", text=next(marks))
        yield victim.slash(here, "conflict start", arena="Social", against=other.name, stakes="The last word")
        for player in (victim, other):
            yield player.slash(here, "roll", narration=next(marks))
        for player in (victim, other):
            yield player.slash(here, "conflict give")
        for player in (victim, other):
            yield player.slash(here, "scene end")


def zombie_posts(table):
    """No post may be lost, so every one of these is legal, and each day ends when the last player is ready."""
    for trait in cycle((*TRAITS, None)):
        for player in table.players:
            for move in ("", "[[1d6]]", f"[[{trait} vs material]] [[ready]]" if trait else "[[rest]] [[ready]]"):
                yield player, move


def slasher_posts(table):
    """The loser of a conflict gives before the dice fall, so that these are legal whatever the dice."""
    for turn in count():
        framer, first, second = (table.players[(turn + offset) % 3] for offset in range(3))
        yield framer, f"[[frame Room {turn % 3}: {first.name}, {second.name}]]"
        yield second, ""
        # The bot's own stakes would win clues, and the vote would then stop the scenes.
        yield first, f"[[argue {second.name} with Athlete: The last word]]"
        yield second, "[[give]]"
        for player in (first, second, framer):
            yield player, "[[end]]"


def written(table, script):
    table.posts = []
    for player, move in script(table):
        table.posts.append(player.say(table.channel, f"{next(marks)} {move}"))
        yield table.posts[-1]


async def keep_posting(wire, script):
    for post in script:
        await wire.until(lambda post=post: "[[" not in post.content or replies_to(post))


async def play(script, sent):
    for move in script:
        sent.append(move.send())
        await move.settled()


@pytest.mark.parametrize("nonces", [True, pytest.param(False, marks=slow)], ids=["with nonces", "with none"])
async def test_a_kill_loses_no_answered_move_and_no_post(nonces):
    kills = KILLS if nonces else max(3, KILLS // 4)
    chance, sent, tables, cut_off = random.Random(8), [], [], 0
    posting, unanswered = [], 0
    async with Wire() as wire:
        # A busy test machine is not what is being tested.
        wire.deadline, wire.gateway.message_content = 30, True
        wire.nonce_seconds *= nonces
        guild, bot = wire.guild(), await (wire.start() if nonces else wire.start(FORGETFUL))
        for kill in range(kills):
            if kill % KILLS_A_GAME == 0:
                fresh = await asyncio.gather(*(f(Table(guild)) for f in (Table.zombie, Table.slasher) * 2))
                scripts = [f(table) for f, table in zip((zombie_moves, slasher_moves) * 2, fresh, strict=True)]
                tables += fresh
                posting += await asyncio.gather(Table(guild).zombie(), Table(guild).slasher())
                await posting[-2].gm.slash(posting[-2].channel, "game settings", pace="24h", last_word=False)
                writers = [written(posting[-2], zombie_posts), written(posting[-1], slasher_posts)]
            playing, enough = [asyncio.create_task(play(script, sent)) for script in scripts], chance.randint(8, 50)
            playing += [asyncio.create_task(keep_posting(wire, script)) for script in writers]
            goal = len(sent) + enough
            await wire.until(lambda goal=goal: len(sent) >= goal)
            await asyncio.sleep(chance.random() * 0.03)
            assert await bot.kill() == -signal.SIGKILL
            for task in playing:
                task.cancel()
            cut_off += sum(move.seconds is None for move in sent[-enough:])
            unanswered += sum(
                "[[" in table.posts[-1].content and not replies_to(table.posts[-1]) for table in posting[-2:]
            )
            # Nothing tells people that the bot is down.
            for script in writers * chance.randint(0, 3):
                next(script)
            await bot.start()
            # Discord may deliver an event again, and only the journal knows these now.
            for move in sent[-8:]:
                if move.seconds is not None and not move.ephemeral:
                    move.send()
        last = "SELECT 1 FROM journal WHERE request = ?"
        await wire.until(lambda: all(ask(wire, last, table.posts[-1].id) for table in posting), every=0.1)
        await all_sent(wire, 20 + KILLS)
        await bot.kill()
        figures = {"kills": kills, "commands": len(sent), "cut off by a kill": cut_off}
        posted, repeats = check_posts(wire, tables)
        figures |= check_moves(wire, sent, posting) | posted
        figures |= check_posted_moves(wire, posting) | {"posted moves cut off by a kill": unanswered}
        print(json.dumps(figures, indent=1))
        assert ask(wire, "PRAGMA integrity_check") == [("ok",)] and not ask(wire, "PRAGMA foreign_key_check")
        assert "Traceback" not in bot.log, bot.log
        assert figures["zombie moves"] and figures["slasher moves"] and figures["secret DMs"]
        assert figures["posted slasher conflicts"]
        assert not any(repeats.values()), repeats


def marks_told(stored):
    """Not those in a frame that is held for later."""
    return {mark for event in json.loads(stored) for mark in MARK.findall(event.get("text", ""))}


def check_posted_moves(wire, tables):
    figures = Counter()
    for table in tables:
        rows = ask(
            wire, "SELECT message, events FROM journal WHERE game_id = ? AND message > 0 ORDER BY move", table.id
        )
        assert [message for message, _ in rows] == [post.id for post in table.posts]
        for post, (_, stored) in zip(table.posts, rows, strict=True):
            kept, *made = json.loads(stored)
            kinds, answers = [event["kind"] for event in made], replies_to(post)
            assert (kept["text"], kept["plays"]) == (MARK.search(post.content)[0], "[[" in post.content), answers
            for words, kind in MADE_BY.items():
                assert kinds.count(kind) == (words in post.content), (post, kinds)
            assert len(answers) == kept["plays"], (post, answers)
            figures["posted slasher conflicts"] += kinds.count("slasher.ConflictOpened")
            figures["posted moves" if kept["plays"] else "plain posts"] += 1
    return figures


def check_moves(wire, sent, posting):
    others = {table.id for table in posting}
    journal = ask(wire, "SELECT request, game_id, kind, command, events FROM journal JOIN game ON id = game_id")
    journal = [row for row in journal if row[1] not in others]
    made, answered = {request for request, *_ in journal}, 0
    for move in sent:
        if move.seconds is None:
            continue
        marked, refused = MARK.search(json.dumps(move.data)), HANDED_BACK in move.text
        if refused:
            assert move.id not in made, move
        elif marked or not move.ephemeral or "with this roll" in move.text:
            assert move.id in made, move
            answered += 1
    uses = Counter(mark for *_, events in journal for mark in marks_told(events))
    assert max(uses.values()) == 1
    for game_id, kind, moves, state in ask(wire, "SELECT id, kind, moves, state FROM game"):
        if game_id in others:
            continue
        commands = [json.loads(command)["kind"] for _, owner, _, command, _ in journal if owner == game_id]
        assert len(commands) == moves
        assert kind != "zombie" or json.loads(state)["day"] == 1 + commands.count("zombie.EndDay")
    kinds = Counter(f"{kind} moves" for _, _, kind, *_ in journal)
    unanswered = sum(move.seconds is None and move.id in made for move in sent)
    return {**kinds, "answered and kept": answered, "kept unanswered": unanswered}


def check_posts(wire, tables):
    """Returns the figures, and the earlier copy of whatever shows twice."""
    figures, repeats = Counter(), {"posts": [], "DMs": [], "boards": []}
    for table in tables:
        rows = "SELECT scope, status, messages, events FROM outbox JOIN journal USING (game_id, move) WHERE game_id = ?"
        items = ask(wire, rows, table.id)
        assert {status for _, status, *_ in items} == {"sent"}
        shown = [message for message in table.channel.messages if message.kind != PIN_NOTICE]
        posts = [message for message in shown if not message.flags & SILENT]
        noted = {id_ for scope, _, ids, _ in items if scope == "room" for _, id_ in json.loads(ids)}
        assert noted <= {post.id for post in posts}
        copies = defaultdict(list)
        for message in (*posts, *(message for player in table.players for message in player.dm.messages)):
            # A framer is sent their own words back while their frame waits for a scene to end.
            if message.channel is not table.channel and not hasattr(table, "gm"):
                continue
            for mark in set(MARK.findall(message.text)):
                copies[mark].append(message)
        for events in {events for *_, events in items}:
            for mark in marks_told(events):
                secret = "Whispered" in events
                assert {copy.channel is table.channel for copy in copies[mark]} == {not secret}, (events, copies[mark])
                figures["secret DMs"] += secret
                repeats["DMs"] += copies[mark][:-1] * secret
        figures["posts"] += len(noted)
        repeats["posts"] += [post for post in posts if post.id not in noted]
        repeats["boards"] += [one for one in shown if one.flags & SILENT and "has moved on" not in one.text][:-1]
    return dict(figures) | {f"{kind} repeated": len(found) for kind, found in repeats.items()}, repeats
