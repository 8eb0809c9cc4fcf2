from collections.abc import Awaitable, Mapping

from bot.games.zombie import (  # noqa: F401  Importing these registers their commands and words.
    board,
    commands,
    desk,
    gm_commands,
    guide,
    hand,
    scenario_commands,
    sheet,
    suggestions,
    team_commands,
    tell_day,
    tell_dusk,
    tell_secrets,
    verbs,
    words,
)
from bot.games.zombie.companions import Party
from bot.games.zombie.scenarios import BUNDLED, bundled
from bot.ui.stage import Setup, Stage
from bot.ui.visit import Answer, Do, Visit
from rules.game import Command
from rules.model import Refused
from rules.names import pick
from rules.table.lobby import Start
from rules.zombie.amend import Amend
from rules.zombie.game import ZOMBIE
from rules.zombie.orders import LeaveOrder, WithdrawOrder
from rules.zombie.scenario import OpenZombie, Scenario
from rules.zombie.survivors import Join, JoinReadyMade, Rename

BLANK = "blank"


class ZombieStage(Stage):
    rules = ZOMBIE
    verbs = verbs.VERBS
    topics = guide.TOPICS
    troupe = Party
    scenarios = {**BUNDLED, BLANK: "Blank: write your own threats"}

    board = staticmethod(board.board)
    sheet = staticmethod(sheet.sheet)
    guide = staticmethod(guide.guide)
    suggest = staticmethod(suggestions.suggest)

    def opening(self, setup: Setup) -> Command:
        if setup.locations is not None:
            raise Refused("Locations belong to the slasher game. Leave that option out.")
        named = ((name, key) for key, title in self.scenarios.items() for name in (title, key))
        key = pick(setup.scenario, named, "scenario") if setup.scenario else next(iter(BUNDLED))
        scenario = Scenario() if key == BLANK else bundled(key)
        return OpenZombie(title=setup.title, pace=setup.pace, has_gm=setup.referee != "bot", scenario=scenario)

    def join(self, visit: Visit, options: Mapping[str, str]) -> Answer:
        if options.keys() == {"quick"}:
            return JoinReadyMade()
        if options.keys() - {"name", "traits", "tools"}:
            raise Refused("A survivor has only a name, traits and tools. Leave the other options out.")
        if "name" in options and "traits" in options:
            return Join.model_validate(options)
        return verbs.join_form(visit, **options)

    def start(self, visit: Visit) -> Answer:
        empty = f"The game has started with no threats, so the survivors have nothing to beat. {words.ADDING_THREATS}"
        return Do(Start(), aside=empty if words.threatless(visit.view) else "")

    def tag(self, visit: Visit, what: str | None, against: str | None) -> Answer:
        return hand.tag(what=what, against=against)

    def roll(self, visit: Visit) -> Answer:
        return hand.throw(visit)

    def ready(self, visit: Visit) -> Answer:
        return verbs.ready(True)

    def order(self, visit: Visit, options: Mapping[str, str]) -> Answer:
        if "cancel" in options:
            return Do(WithdrawOrder(), private=True)
        if options.keys() >= {"what", "against", "narration"}:
            return Do(LeaveOrder(what=options["what"], against=options["against"], text=options["narration"]), True)
        return hand.order(visit, options.get("narration", ""))

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        return Amend(subject=subject, field=field, value=value, reason=reason)

    def rename(self, name: str) -> Command:
        return Rename(name=name)

    def secrets(self, visit: Visit) -> Awaitable[Answer]:
        return desk.secrets(visit)
