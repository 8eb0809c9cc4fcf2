"""Every game that the bot plays. A new one is a line here."""

from bot.games.slasher.stage import SlasherStage
from bot.games.zombie.stage import ZombieStage
from bot.ui.stage import Stage

STAGES: dict[str, Stage] = {stage.rules.name: stage for stage in (ZombieStage(), SlasherStage())}
