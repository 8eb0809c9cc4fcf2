import copy
import json
import re

from click.testing import CliRunner

from dreadpost.cli import main
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.dice.ledger import Recorded, seal
from tests.bot.export.exporting import book_in, data_in, exported
from tests.bot.games.zombie.party import act, end_day, open_game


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
    posted_hash = re.search(r"after the end: `(\w+)`", server.story())[1]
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
    roll, words = true["throws"][1]["occasion"], true["story"][place]["words"].replace("Strong: ", "Strong: 6, ")
    sixes = [["Strong", [6, 6, 6, 6]]]
    assert f"Altered in the story: {roll}" in forged(lambda data: data["story"][place]["data"].update(sources=sixes))
    assert f"the words for move {true['story'][place]['move']} show" in forged(
        lambda data: data["story"][place].update(words=words)
    )
    assert f"Left out of the story: {roll}" in forged(lambda data: data["story"].pop(place))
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
