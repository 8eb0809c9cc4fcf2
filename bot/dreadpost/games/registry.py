"""Every game that the bot plays. A new one is a line here."""

from dreadpost.games.slasher.plugin import SlasherPlugin
from dreadpost.games.zombie.plugin import ZombiePlugin
from dreadpost.plugin.interface import GamePlugin

PLUGINS: dict[str, GamePlugin] = {plugin.rules.name: plugin for plugin in (ZombiePlugin(), SlasherPlugin())}
