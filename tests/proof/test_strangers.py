"""Every command, button, menu, form and autocomplete, sent by those who have no right to it."""

import json
import os
import re

import pytest

from tests.proof.probes import followed_through, furnish, own_verbs, probes, shown, timeless
from tests.proof.tables import Table, all_sent, ask, confirmed

pytestmark = pytest.mark.asyncio(loop_scope="module")

SECRET = re.compile(
    r"Zz[a-z]+|\b7777\b|Ann\b[^\n.\"]{0,60}\b(?:is infected|Infected)|infection roll for|You are infected"
)
JOINING = {"/game join", "join", "joined", "quick join", "quick", "character", "/next", "next", "do it"}
JOINING |= {"/game leave", "leave"}
GM_COMMANDS = ("/game admit", "/game remove", "/gm", "/table template", "/table call", "/table turns", "/table clock")
GM_VERBS = {"end day", "mercy", "tell", "delay", "whisper", "amend", "undo", "confirm", "secrets", "abandon"}
GM_VERBS |= {"admit", "turn down", "remove"}
GM_VERBS |= {"template", "call", "close call", "turns", "clock"}
GM_VERBS |= {"all secrets", "desk", "gm tool", "last word", "dawn", "go ahead", "prep", "edit prep", "note"}
GM_VERBS |= {"edit note", "status", "act for", "whisper to", "read", "thread", "veto"}
STANDING = """SELECT state, seats, rooms, body FROM game
JOIN script ON game_id = id AND script.edition = game.edition WHERE id = ?"""
# `make test` shares the probes out among the roles. `make proof` gives each of them all.
THOROUGH = "KILLS" in os.environ


def standing(table):
    return ask(table.wire, STANDING, table.id)[0]


def put_back(table, stored):
    """The bot keeps no copy of a game, so each probe can start from the same one."""
    if standing(table) != stored:
        ask(table.wire, "UPDATE game SET state = ?, seats = ?, rooms = ? WHERE id = ?", *stored[:3], table.id)
        ask(table.wire, "UPDATE script SET body = ? WHERE game_id = ?", stored[3], table.id)
        # A seat that a probe was given is gone again, and the next to get its number must not find its messages.
        last = max(seat for seat, _ in json.loads(stored[1]))
        ask(table.wire, "DELETE FROM outbox WHERE game_id = ? AND scope = 'seat' AND number > ?", table.id, last)


async def seatless(table, guild, **sheet):
    """An outsider, another game's player, one who has asked to join, and Ann's replaced and removed players."""
    other = await Table(guild, "Oz").zombie()
    here, moderator, waiting = table.channel, guild.member("Mo", admin=True), guild.member("Wes")
    replaced, removed, table.players[0] = table.players[0], guild.member("Rex"), guild.member("Sub")
    await confirmed(moderator.slash(here, "game replace", player=replaced, substitute=removed))
    await confirmed(moderator.slash(here, "game remove", player=removed))
    await confirmed(moderator.slash(here, "game replace", character="Ann", substitute=table.players[0]))
    await waiting.slash(here, "game join", name="Wes", **sheet)
    ((seat, request),) = json.loads(standing(table)[0])["table"]["requests"].items()
    table.request = f"{seat} {request['at']}"
    await furnish(table)
    return [guild.member("Sam"), other.players[0], waiting, replaced, removed]


def shared_out(table, kind, users, args):
    for turn, user in enumerate(users):
        for number, (name, probe) in enumerate(probes(table, kind, user, args)):
            if THOROUGH or number % len(users) == turn:
                yield user, name, probe


async def test_a_zombie_game_shows_and_yields_nothing_to_anyone_without_the_right(wire):
    guild, wire.deadline = wire.guild(), 30
    table = await Table(guild).zombie()
    here, former, gm = table.channel, table.gm, guild.member("Gus")
    await confirmed(former.slash(here, "gm handover", member=gm))
    strangers = [*await seatless(table, guild, traits="Big, Sly, Odd, Shy"), former]
    ann, rival, _ = table.players
    red, blue = guild.channel(only={gm, ann}), guild.channel(only={gm, rival})
    for name, place, player in (("Red", red, ann), ("Blue", blue, rival)):
        await gm.slash(here, "gm team add", name=name, channel=place)
        await gm.slash(here, "gm team assign", player=player, team=name)
    await gm.slash(here, "gm team assign", player=table.players[2], team="Blue")
    for name in ("Serum", "Zzthreat"):
        await gm.slash(here, "gm threat add", stack="science", name=name, level=9)
    for action in ("infect", "tell"):
        await gm.slash(here, "gm infection", survivor="Ann", action=action)
    await gm.slash(here, "gm whisper", player=ann, text="Zzwhisper")
    await ann.slash(here, "whisper", text="Zzreply")
    await gm.slash(here, "gm prep", text="Zzscene", url="https://example.com/Zzpicture.png")
    await gm.slash(here, "gm prep", text="Zzfall", when="Zzthreat falls")
    await gm.slash(here, "gm note", text="Zznote", about="Ann")
    await confirmed(gm.slash(here, "gm mission", name="The drop", stack="material", level=15))
    await ann.slash(red, "tag", what="Strong", against="mission")
    await ann.slash(red, "roll", narration="Zzmission")
    await ann.slash(here, "roll", dice="1d6", narration="Zzaside", secret="me and the GM")
    asked = await gm.slash(here, "game end")
    await all_sent(wire)
    args = await own_verbs(table) | {"confirm": f":{asked.id}"}

    desk = shown((await gm.slash(here, "gm secrets")).messages + ann.dm.messages + gm.dm.messages + red.messages)
    planted = {"Zzthreat", "Zzwhisper", "Zzmission", "Zzaside", "Zzreply", "Zzscene", "Zzpicture", "Zzfall", "Zznote"}
    assert not planted - set(SECRET.findall(desk))

    await find_no_leak(table, "zombie", [*strangers, rival], args, places=(here, red, blue))


async def test_any_game_keeps_hidden_entries_clocks_and_targets_whatever_anyone_sends(wire):
    guild, wire.deadline = wire.guild(), 30
    table, gm = Table(guild), guild.member("Gil")
    here = table.channel
    table.id = (await gm.slash(here, "game new", game="any", pace="manual")).id
    for player in table.players:
        await player.slash(here, "game join", name=player.name, entries="Wits: 1d20")
    await gm.slash(here, "game start")
    strangers = await seatless(table, guild)
    await gm.slash(here, "table set", character="Bob", entries="Zzcurse: 3", hidden=True)
    await gm.slash(here, "table clock", name="Zzalarm", value="1/6", hidden=True)
    await gm.slash(here, "table call", who="Bob", what="Wits", target=7777, hidden=True)
    await gm.slash(here, "gm whisper", player=table.players[0], text="Zzwhisper")
    await all_sent(wire)
    desk = shown((await gm.slash(here, "gm secrets")).messages + table.players[0].dm.messages)
    assert {"Zzcurse", "Zzalarm", "7777", "Zzwhisper"} <= set(SECRET.findall(desk))
    await find_no_leak(table, "any", [*strangers, table.players[1]], await own_verbs(table), places=[here])


async def test_a_private_scene_is_kept_from_a_deputy_and_a_player_who_are_not_in_it(wire):
    guild, wire.deadline = wire.guild(), 30
    table = await Table(guild).zombie()
    here, gm, deputy, (ann, rival, _) = table.channel, table.gm, guild.member("Dee"), table.players
    await gm.slash(here, "gm deputy", member=deputy)
    await furnish(table)
    dice, cellar = guild.channel(), here.thread("Zzcellar", private=True)
    cellar.members |= {gm, ann}
    await gm.slash(here, "game channel", channel=dice, use="dice")
    await gm.slash(cellar, "game channel", use="story")
    await gm.slash(cellar, "say", text="Zzhiss", npc="Zzghoul")
    await ann.slash(cellar, "tag", what="Strong", against="material")
    await ann.slash(cellar, "roll", narration="Zzshove")
    await all_sent(wire)
    recap = await gm.slash(here, "recap", whole=True)
    planted = re.compile("Zzcellar|Zzhiss|Zzghoul|Zzshove")
    assert set(planted.findall(shown(recap.messages))) == set(planted.pattern.split("|"))

    assert "Take back a move in a private scene?" in (await deputy.slash(here, "game undo")).text
    before, args, tried = standing(table), await own_verbs(table), 0
    details = re.search(r':move details:([^"]*)', shown(cellar.messages))
    args["move details"] = details[1]
    for user, name, probe in shared_out(table, "zombie", [deputy, rival], args):
        # Nothing could put the game back after these, and putting it back does not restore what an undo needs.
        if name not in ("/game delete", "/game move", "/game channel", "damaged", "abandon", "/game undo", "undo"):
            tried += 1
            assert not planted.findall(await followed_through(probe)), (user, name)
            put_back(table, before)
    await all_sent(wire)
    print(f"\nprivate scene: {tried} probes")
    assert not planted.findall(shown([*here.messages, *dice.messages, *deputy.dm.messages, *rival.dm.messages]))
    assert "Traceback" not in wire.bot.log, wire.bot.log


async def find_no_leak(table, kind, users, args, *, places):
    """The last of the users is a player, and the others may at most ask to join, or take that back."""
    before, faults, tried, wire = standing(table), [], 0, table.wire
    for user, name, probe in shared_out(table, kind, users, args):
        leaked, tried = SECRET.findall(await followed_through(probe)), tried + 1
        for_the_gm = name.startswith(GM_COMMANDS) or name in GM_VERBS
        changed = differences(before, standing(table))
        if user is not users[-1]:
            changed = beyond_asking(name, changed)
        if leaked or (changed and (for_the_gm or user is not users[-1])):
            faults.append((user, name, leaked, changed))
        put_back(table, before)
    await all_sent(wire)
    print(f"\n{kind}: {tried} probes")
    assert not faults, "\n".join(map(repr, faults))
    for user in users:
        assert not SECRET.findall(shown(message for place in (*places, user.dm) for message in user.sees(place)))
    assert "Traceback" not in wire.bot.log, wire.bot.log


async def test_a_slasher_game_keeps_sealed_tags_orders_and_ballots_whatever_anyone_sends(wire):
    """These secrets are made of public names, so the same probe is sent under two of them, and must get one answer."""
    guild, wire.deadline = wire.guild(), 30
    table = await Table(guild).slasher()
    strangers = await seatless(table, guild, quick=True)
    here, (ann, rival, cy) = table.channel, table.players
    # Ann lost her turn while she had no player.
    for player in (rival, cy):
        await player.slash(here, "scene pass")
    await ann.slash(here, "scene frame", location="Gym", cast="Bob, Cy")
    await rival.slash(here, "conflict start", arena="Social", against="Cy", stakes="The last word")
    await all_sent(wire)
    args, twins = await own_verbs(table), []
    for what, condition in (("Athlete", "Alone"), ("Liar, Coach", "Bloodied")):
        await cy.slash(here, "tag", what=what)
        await cy.slash(here, "order", what=condition)
        twins.append(standing(table))
    faults, tried = await compare(table, strangers, rival, args, twins, "tag")

    put_back(table, twins[0])
    await to_the_ballot(table)
    twins = []
    for suspects, willing in (("Ann", True), ("Bob", False)):
        await cy.slash(here, "slasher identify", suspects=suspects, willing=willing)
        twins.append(standing(table))
    more, tried_too = await compare(table, strangers, rival, args, twins, "sheet", every=1 if THOROUGH else 5)
    print(f"\nslasher: {tried + tried_too} probes")
    assert not faults + more, "\n".join(map(repr, faults + more))
    assert "Traceback" not in wire.bot.log, wire.bot.log


async def to_the_ballot(table):
    """Played to this point, the game would take a dozen scenes."""
    stored, *rest = standing(table)
    put_back(table, (json.dumps(json.loads(stored) | {"conflict": None, "scene": None, "ballots": {}}), *rest))


async def compare(table, strangers, rival, args, twins, telltale, every=1):
    own = set()
    for twin in twins:
        put_back(table, twin)
        own.add(timeless(shown((await table.players[2].slash(table.channel, telltale)).messages)))
    assert len(own) == 2, "the secret's owner is shown no difference, so this would find no leak"
    faults = []
    chosen = list(shared_out(table, "slasher", [*strangers, rival], args))[::every]
    for user, name, probe in chosen:
        answers = []
        for twin in twins if user is rival or THOROUGH else twins[:1]:
            put_back(table, twin)
            answers.append(timeless(await followed_through(probe)))
            if user is not rival and (changed := beyond_asking(name, differences(twin, standing(table)))):
                faults.append((user, name, changed))
        # These show the journal, which grows with each probe, or fresh dice.
        if len(set(answers)) > 1 and name not in ("/game export", "/privacy", "privacy-export", "/roll", "again"):
            faults.append((user, name, answers))
    return faults, len(chosen)


def beyond_asking(name, changed):
    """A request to join gives its maker an empty seat, and is kept until it is answered."""
    return [part for part in changed if not (name in JOINING and part in ("table.requests", "seats"))]


def differences(before, after):
    if before == after:
        return []

    def parts(stored):
        state = json.loads(stored[0])
        return (
            state
            | {f"table.{name}": part for name, part in state.pop("table").items()}
            | {"seats": stored[1], "the rest": stored[2:]}
        )

    old, new = parts(before), parts(after)
    return [name for name in old if name != "table" and old[name] != new[name]]


async def test_a_game_moves_to_a_thread_that_is_in_no_cache_unless_it_is_locked(wire):
    table = await Table(wire.guild(), "Ann").zombie()
    locked, archived = table.channel.thread(), table.channel.thread()
    locked.archive(locked=True)
    archived.archive()
    assert "cannot send messages" in (await table.gm.slash(table.channel, "game move", channel=locked)).text
    await table.gm.slash(table.channel, "game move", channel=archived)
    await wire.until(lambda: "goes on in this channel" in table.gm.reads(archived))
