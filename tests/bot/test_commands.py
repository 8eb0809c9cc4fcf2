import click
import pytest

from dreadpost.cli import game_commands, main
from tests.commands_page import PAGE, leaves, page, payload
from tests.wire.sizes import check_commands

# People's habits and scripts rest on these. An option with ? must be optional, and so must any that is not listed.
PROMISED = {
    "game new": "game title? pace? scenario? referee? locations?",
    "game join": "name? traits? tools? stats? relationships? conditions? quick? entries?",
    "tag": "what? against?",
    "roll": "dice? narration? secret?",
    "board": "player?",
    "sheet": "player?",
    "say": "text?",
    "odds": "dice target?",
    "attack": "target",
    "gm threat add": "stack name level description? milestone?",
    "gm team add": "name channel?",
    "gm team assign": "player team",
    "gm mission": "name stack level",
    "scene frame": "location? cast? text?",
    "conflict start": "arena against stakes lethal?",
    "table set": "character? entries hidden?",
    "table call": "who what target?",
    "conflict blow": "condition?",
}
NAMED = {
    "": "ready away recap games notify xcard privacy help rest explore scavenge reward npc",
    "game": "start leave pause resume extend settings replace move export undo amend end delete",
    "gm": "day secrets infection veto whisper deputy",
    "gm threat": "edit remove move import",
    "scene": "end move skip",
    "conflict": "give flee join",
    "object": "name take drop give veto",
    "character": "name conditions",
    "slasher": "label identify",
}
SLASH = dict(leaves(payload()))


def test_the_commands_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run `make docs`."


@pytest.mark.parametrize("name", PROMISED)
def test_a_command_keeps_its_options(name):
    options = {option["name"]: option.get("required") for option in SLASH[name].get("options", [])}
    promised = PROMISED[name].split()
    assert {option.rstrip("?") for option in promised} <= options.keys()
    assert {option for option, required in options.items() if required} <= set(promised)


def test_every_other_command_keeps_its_name():
    names = {f"{group} {name}".strip() for group, members in NAMED.items() for name in members.split()}
    assert names - SLASH.keys() == set()


def test_a_new_game_offers_every_game_and_both_referees():
    choices = {o["name"]: [choice["name"] for choice in o.get("choices", [])] for o in SLASH["game new"]["options"]}
    assert (choices["game"], choices["referee"]) == (["zombie", "slasher", "any"], ["me", "bot"])


def test_the_command_line_keeps_its_names_and_arguments():
    promised = {"demo": 0, "check": 0, "simulate": 0, "backup": 1, "restore": 1, "verify": 1, "scenario": 1}
    for name, files in promised.items():
        command = main.commands.get(name) or game_commands()[name]["zombie"]
        needed = [each for each in command.params if each.required]
        assert len(needed) == files and all(isinstance(each, click.Argument) for each in needed), name


def test_no_two_commands_clash():
    tops = [(node["type"], node["name"]) for node in payload()]
    assert len(tops) == len(set(tops))
    assert len(list(leaves(payload()))) == len(SLASH)


def test_every_command_and_option_is_described():
    # discord.py fills in an ellipsis.
    bare = [name for name, node in SLASH.items() for n in (node, *node.get("options", [])) if n["description"] == "…"]
    assert not bare


def test_discord_would_take_the_tree():
    check_commands(payload())


def test_only_commands_that_work_without_a_server_are_offered_in_dms():
    # Discord takes a null `contexts` to mean everywhere.
    anywhere = {node["name"] for node in payload() if node["contexts"] != [0]}
    assert anywhere == {"roll", "odds", "help", "games", "notify", "privacy"}
