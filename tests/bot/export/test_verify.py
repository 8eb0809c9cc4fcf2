import copy
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import update

from dreadpost.cli import main
from dreadpost.engine.moves import Submission
from dreadpost.engine.writer import Writer
from dreadpost.export.files import export
from dreadpost.export.verify import verify
from dreadpost.store import games, journal, schema
from dreadpost.store.database import Database, open_engine, run_once
from dreadpost.store.migrate import migrate
from dreadpost_rules.dice.keyed import Dice, seed_hash
from dreadpost_rules.dice.ledger import Recorded, seal
from dreadpost_rules.model import Refused
from dreadpost_rules.table.ending import End
from tests.bot.export.exporting import book_in, data_in, exported
from tests.bot.games.zombie.party import act, end_day, open_game
from tests.refusals import refused_as
from tests.saves.formats import BOOKS

# Made by that release's own code: an export of each game, and their database at two moments.
RELEASED = Path(__file__).with_name("release-0.1.0")


def checker(tmp_path):
    def check(data, *options):
        (file := tmp_path / "story.json").write_text(
            data if isinstance(data, str) else json.dumps(data, sort_keys=True)
        )
        result = CliRunner().invoke(main, ["verify", str(file), *options], catch_exceptions=False)
        return result.exit_code, result.output

    return check


async def test_a_true_export_passes_and_each_forgery_is_named(server, tmp_path):
    gm, (ann, bob) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    await act(bob, "Horde")
    await gm.confirmed("game undo")
    await act(ann, "Horde")
    await end_day(gm)
    await gm.confirmed("game end")
    true, check = data_in(await exported(bob)), checker(tmp_path)
    posted_hash = re.search(r"after the end: \|\|`(\w+)`", server.story())[1]
    posted = "--hash", posted_hash, "--seal", re.search(r"seal `(\w+)`", server.story())[1]
    code, output = check(true, *posted)
    assert code == 0 and re.match(r"Checked \d rolls, of which [12] secret and 1 undone", output)

    def forged(change):
        data = copy.deepcopy(true)
        change(data)
        code, output = check(data, *posted)
        assert code == 1 and output.endswith("not the game as it was played.\n")
        return output

    assert [(throw["undone"], throw["secret"]) for throw in true["throws"][:3]] == [(1, 0), (0, 0), (0, 1)]
    for place, throw in enumerate(true["throws"]):
        other = [face % throw["sides"] + 1 for face in throw["faces"]]
        assert f"Altered: {throw['occasion']} " in forged(lambda d, n=place, f=other: d["throws"][n].update(faces=f))
        assert f"Left out: {throw['occasion']} " in forged(lambda data, n=place: data["throws"].pop(n))

    dice = Dice(bytes.fromhex(true["dice"]["seed"]), int(true["dice"]["salt"]))
    dice.roll("extra", 1, 6)
    extra = {"move": 3, "undone": False, **dice.thrown[0]._asdict()}
    assert "Added: extra (1d6 in move 3)" in forged(lambda data: data["throws"].append(extra))

    def add_and_reseal(data):
        data["throws"].append(extra)
        data["ledger"].insert(0, Recorded(3, False, dice.thrown[0]).line)
        data["dice"]["seal"] = seal(data["ledger"])

    assert "the seal that was posted" in forged(add_and_reseal)
    assert "the hash that was posted" in forged(lambda data: data["dice"].update(seed="00" * 32))

    (place,) = [n for n, entry in enumerate(true["story"]) if entry["kind"] == "zombie.Rolled"]
    roll, words = true["throws"][1]["occasion"], true["story"][place]["words"].replace("Rolled **", "Rolled **6")
    sixes = [["Strong", [6, 6, 6, 6]]]
    assert f"Altered in the story: {roll}" in forged(lambda data: data["story"][place]["data"].update(sources=sixes))
    assert "not as the bot signed it" in forged(lambda data: data["story"][place].update(words=words))
    rest = [entry for entry in true["story"] if entry["move"] != true["story"][place]["move"]]
    assert f"Left out of the story: {roll}" in forged(lambda data: data.update(story=rest))
    for move, fault in (
        (9999, "Added to the story: a zombie.Rolled in move 9999"),
        (1, "Altered in the story: move 1"),
    ):
        assert fault in forged(lambda data, n=move: data["story"].append(data["story"][place] | {"move": n}))


async def test_what_cannot_be_checked_is_refused_with_the_reason(server, tmp_path):
    _, (ann,) = await open_game(server, "Ann")
    files, check = await exported(ann), checker(tmp_path)
    for data, reason in ((data_in(files), "no seed yet"), (book_in(files), "the .json file"), ({}, "format")):
        code, output = check(data)
        assert code == 1 and reason in output


def other(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    return 1 if value is None else value + 1


def mutations(value, path=()):
    """Copies with one value changed, one field or item taken out, or one added. Each comes with its path."""
    if not isinstance(value, dict | list):
        yield path, other(value)
        return
    yield path, value | {"extra": 1} if isinstance(value, dict) else [*value, value[-1] if value else 1]
    for key in value if isinstance(value, dict) else range(len(value)):
        without = copy.copy(value)
        del without[key]
        yield (*path, key), without
        for where, inner in mutations(value[key], (*path, key)):
            changed = copy.copy(value)
            changed[key] = inner
            yield where, changed


def faults_of(data, true):
    try:
        return verify([json.dumps(data).encode()], true["dice"]["hash"], true["dice"]["seal"]).faults
    except Refused as refusal:
        return [str(refusal)]


async def short_game(server):
    gm, (ann,) = await open_game(server, "Ann", [("physical", "Horde", 99)])
    await act(ann, "Horde", narration="I swing.")
    await gm.confirmed("game end")
    return gm, ann


async def test_no_field_of_an_export_can_be_changed_removed_or_added(server):
    _, ann = await short_game(server)
    true = data_in(await exported(ann))
    assert not faults_of(true, true)
    tried = [(path, faults_of(data, true)) for path, data in mutations(true)]
    assert len(tried) > 200 and [path for path, faults in tried if not faults] == []
    unsigned = {name: value for name, value in true.items() if name != "signature"}
    assert faults_of(unsigned | {"release": "0.1.0", "ledger": true["ledger"][:-1]}, true)


async def test_the_book_is_checked_too_and_no_field_may_come_twice(server):
    _, ann = await short_game(server)
    book, data = (await exported(ann)).values()
    assert verify([book, data]).signed and not verify([book, data]).faults
    assert verify([book.replace(b"I swing", b"I flee"), data]).faults == [
        "Altered: the book is not as the bot signed it."
    ]
    with refused_as("malformed", naming="twice"):
        verify([data.replace(b'"words":', b'"words":"I win.","words":', 1)])


def released(game):
    return json.loads((RELEASED / f"{game}.json").read_bytes())


@pytest.mark.parametrize("game", ["zombie", "slasher"])
def test_an_export_made_by_the_first_release_passes_and_says_what_it_cannot_prove(game, tmp_path):
    true = released(game)
    code, output = checker(tmp_path)(true, "--hash", true["dice"]["hash"], "--seal", true["dice"]["seal"])
    assert code == 0 and "signed nothing" in output


@pytest.mark.parametrize("save", sorted(RELEASED.glob("*.sql")), ids=lambda save: save.stem)
async def test_games_stored_by_earlier_releases_export_and_verify(save, tmp_path):
    with closing(sqlite3.connect(tmp_path / "saved.db")) as connection:
        connection.executescript(save.read_text(encoding="utf-8"))
        ids = [id_ for (id_,) in connection.execute("SELECT id FROM game")]
    database = Database(f"sqlite:///{tmp_path / 'saved.db'}")
    await migrate(database.url)
    try:
        for record in (await database.read(games.by_id, BOOKS, ids)).values():
            was_closed = record.state.table.phase == "closed"
            if not was_closed:
                writer = Writer(database, BOOKS, lambda at=record.state.table.last_move: at + 60)
                for user in record.seats.values():
                    with suppress(Refused):
                        record = (
                            await writer.play(Submission(record.id, End(), user, confirmed=True, moderator=True))
                        ).record
            rows = await database.read(journal.rows, record)
            posted = re.search(r'"seal":"(\w+)"', "".join(row.events for row in rows))[1]
            book, data = [
                file.content for post in export(record, rows, record.viewer(2), 10**7) for file in post.uploads
            ]
            assert was_closed or record.state.table.export_key.encode() not in book + data
            verdict = verify([data], None, posted)
            assert verdict.faults == [] and verdict.signed != was_closed
    finally:
        await database.close()


def test_the_command_knows_every_event_in_a_process_that_runs_no_bot():
    command = [sys.executable, "-c", "from dreadpost.cli import main; main()", "verify", RELEASED / "zombie.json"]
    assert "table.Confided" in str(released("zombie"))
    assert subprocess.run(command, capture_output=True, text=True).stdout.endswith(
        "OK: every roll is as the seed made it.\n"
    )


async def test_not_even_the_host_can_seal_faces_that_were_not_thrown(server):
    gm, (ann,) = await open_game(server, "Ann", [("physical", "Horde", 99)])
    await act(ann, "Horde")
    record = await server.record()
    rows = await server.bot.database.read(journal.rows, record)
    (row,) = [row for row in rows if "zombie.Rolled" in row.events]
    events = json.dumps([json.loads(row.events)[0] | {"sources": [["Strong", [7, 7, 7, 7]]]}])
    forge = update(schema.journal).where(schema.journal.c.move == row.move).values(events=events)
    await run_once(open_engine(server.bot.database.url), lambda connection: connection.execute(forge))
    await gm.confirmed("game end")
    verdict = verify(list((await exported(ann)).values()))
    assert verdict.signed and verdict.faults == [
        f"Altered in the story: move {row.move} shows dice that it did not throw."
    ]


async def test_erasing_a_player_leaves_the_seal_as_it_was_posted(server):
    gm, (ann, zed) = await open_game(server, "Ann Sam", [("material", "Fuel", 99)])
    await act(ann, "Fuel", narration="I siphon it.")
    await end_day(gm)
    await end_day(gm)
    await gm.confirmed("game end")
    posted = re.search(r"seal `(\w+)`", server.story())[1]
    await ann.click("Confirm", await ann.slash("privacy", action="erase"))
    files = list((await exported(zed)).values())
    assert not any(b"siphon" in file for file in files)
    verdict = verify(files, None, posted)
    assert verdict.signed and not verdict.faults


@pytest.mark.parametrize(("game", "kind"), [("zombie", "zombie.Rolled"), ("slasher", "slasher.Exchanged")])
def test_no_die_in_an_export_made_by_the_first_release_can_be_forged(game, kind):
    true = released(game)
    place, roll = next((n, entry) for n, entry in enumerate(true["story"]) if entry["kind"] == kind)

    def with_roll(*entries, **fields):
        return true | {"story": [*true["story"][:place], *entries, *true["story"][place + 1 :]]} | fields

    assert "cannot be read" in str(faults_of(with_roll(roll, roll | {"data": {}}), true))
    assert "did not throw" in str(faults_of(with_roll(roll, roll | {"to": ["seat", 2]}), true))

    seed = bytes.fromhex(true["dice"]["seed"])
    thrown = [
        throw
        | {"faces": Dice(seed, 7).roll(throw["occasion"], len(throw["faces"]), throw["sides"], first=throw["first"])}
        for throw in true["throws"]
    ]
    assert "did not throw" in str(faults_of(true | {"dice": true["dice"] | {"salt": "7"}, "throws": thrown}, true))
    swapped = {"seed": "00" * 32, "hash": seed_hash(bytes(32)), "retired": [{"until": 0, "seed": true["dice"]["seed"]}]}
    assert "the hash that was posted" in str(faults_of(true | {"dice": true["dice"] | swapped}, true))
    for path, changed in mutations(true["throws"][-1:]):
        data = true | {"throws": [*true["throws"][:-1], *changed]}
        # A field that no reader knows can be added.
        assert len(path) == len(changed) == 1 or faults_of(data, true), path
