"""Dreadpost as a host installs it, in a new environment outside the checkout. `make test-install` runs this."""

import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.proof.tables import confirmed
from tests.wire import Wire
from tests.wire.process import CHECKOUT

GAMES = {"zombie": {"referee": "bot"}, "slasher": {}, "cellar": {}, "any": {"referee": "bot"}}


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", "--disable-pip-version-check", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    pip("wheel", "--no-deps", "-w", folder := tmp_path_factory.mktemp("wheel"), CHECKOUT)
    return next(folder.glob("*.whl"))


def test_the_wheel_installs_only_our_own_names(wheel):
    assert all(name.startswith("dreadpost") for name in ZipFile(wheel).namelist())


def is_filled(field):
    return field.get("value") or any(option.get("default") for option in field.get("options", ()))


def answer(field, words):
    """A menu's first option, the example that a box shows, or else these words."""
    _, is_example, example = (field.get("description") or "").partition("Such as: ")
    return field["options"][0]["value"] if "options" in field else example if is_example else words


async def take_advice(player, channel):
    """Whether there was any."""
    page = await player.slash(channel, "next")
    if "Do it" not in page.message.buttons:
        return False
    done = await player.click(page, "Do it")
    if done.form:
        fields = (part | part["component"] for part in done.form["components"] if "component" in part)
        blank = [field for field in fields if field.get("required") and not is_filled(field)]
        done = await player.submit(
            done, {field["custom_id"]: answer(field, f"{player.name} {done.id}") for field in blank}
        )
    if "Confirm" in done.message.buttons:
        await player.click(done, "Confirm")
    return True


@pytest.mark.parametrize("source", ["wheel", "git"])
async def test_an_install_plays_every_game_to_its_end(source, wheel, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)  # noqa: ASYNC221
    python = tmp_path / "env" / "bin" / "python"
    ours = wheel if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    pinned = "--no-compile", "-c", CHECKOUT / "requirements.lock"
    pip("--python", python, "install", *pinned, ours, CHECKOUT / "docs" / "example-game")
    async with Wire() as wire:
        bot = await wire.start(python=python)
        guild = wire.guild()
        players = [guild.member(name) for name in ("Ann", "Bob", "Cy", "Di")]
        for game, options in GAMES.items():
            channel = guild.channel()
            await players[0].slash(channel, "game new", game=game, **options)
            for player in [*players[1:], players[0]]:
                assert await take_advice(player, channel)
            for _ in range(3 if game == "any" else 500):
                if not any([await take_advice(player, channel) for player in players]):
                    break
            if game == "any":
                # It has no end of its own.
                await wire.until(lambda channel=channel: "**Round 3.**" in players[0].reads(channel))
                for player in players:
                    if "the game is over" not in (await player.slash(channel, "next")).text:
                        await confirmed(player.slash(channel, "game end"))
            assert "the game is over" in (await players[0].slash(channel, "next")).text, game
        assert "Traceback" not in bot.log
