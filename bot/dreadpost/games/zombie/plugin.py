from collections.abc import Awaitable, Mapping

from dreadpost.games.zombie import (  # noqa: F401  Importing these registers their commands and words.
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
from dreadpost.games.zombie.companions import Party
from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.plugin.interface import GamePlugin, Setup
from dreadpost_rules.game import Command
from dreadpost_rules.model import Refused
from dreadpost_rules.names import pick
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.orders import LeaveOrder, WithdrawOrder
from dreadpost_rules.zombie.scenario import OpenZombie, Scenario
from dreadpost_rules.zombie.survivors import Join, JoinReadyMade, Rename

BLANK = "blank"


class ZombiePlugin(GamePlugin):
    rules = ZOMBIE
    verbs = verbs.VERBS
    topics = guide.TOPICS
    companions = Party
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

    def join(self, request: Request, options: Mapping[str, str]) -> Answer:
        if options.keys() == {"quick"}:
            return JoinReadyMade()
        if options.keys() - {"name", "traits", "tools"}:
            raise Refused("A survivor has only a name, traits and tools. Leave the other options out.")
        if "name" in options and "traits" in options:
            return Join.model_validate(options)
        return verbs.join_form(request, **options)

    def start(self, request: Request) -> Answer:
        empty = f"The game has started with no threats, so the survivors have nothing to beat. {words.ADDING_THREATS}"
        return Submit(Start(), aside=empty if words.threatless(request.view) else "")

    def tag(self, request: Request, what: str | None, against: str | None) -> Answer:
        return hand.tag(what=what, against=against)

    def roll(self, request: Request) -> Answer:
        return hand.throw(request)

    def ready(self, request: Request) -> Answer:
        return verbs.ready(True)

    def order(self, request: Request, options: Mapping[str, str]) -> Answer:
        if "cancel" in options:
            return Submit(WithdrawOrder(), private=True)
        if options.keys() >= {"what", "against", "narration"}:
            return Submit(LeaveOrder(what=options["what"], against=options["against"], text=options["narration"]), True)
        return hand.order(request, options.get("narration", ""))

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        return Amend(subject=subject, field=field, value=value, reason=reason)

    def rename(self, name: str) -> Command:
        return Rename(name=name)

    def secrets(self, request: Request) -> Awaitable[Answer]:
        return desk.secrets(request)
