from collections.abc import Mapping

from dreadpost.games.zombie import (  # noqa: F401  Importing these registers their words.
    board,
    cli,
    desk,
    guide,
    hand,
    sheet,
    suggestions,
    tell_day,
    tell_dusk,
    tell_secrets,
    verbs,
    words,
)
from dreadpost.games.zombie.cog import ZombieCog
from dreadpost.games.zombie.companions import Party
from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.plugin import NAME, REFEREE, Answer, GamePlugin, Option, Request, Setup, Submit
from dreadpost_rules.game import Command
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.names import pick
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.orders import LeaveOrder, WithdrawOrder
from dreadpost_rules.zombie.scenario import OpenZombie, Scenario
from dreadpost_rules.zombie.survivors import Join, JoinReadyMade, Rename
from dreadpost_rules.zombie.view import ZombieView

BLANK = "blank"
SCENARIOS = {**BUNDLED, BLANK: "Blank: write your own threats"}


class ZombiePlugin(GamePlugin[ZombieView]):
    rules = ZOMBIE
    cog = ZombieCog
    verbs = verbs.VERBS
    topics = guide.TOPICS
    companions = Party
    summary = "hold out against four stacks of threats, with a GM or with me in that seat"
    rank = 1
    cli = (cli.scenario, cli.simulate)
    new_options = (
        Option("scenario", "a bundled scenario, or blank to write your own threats", suggestions=SCENARIOS),
        REFEREE,
    )
    join_options = (
        NAME,
        Option("traits", "four, best first (Strong, Quick, Clever, Calm)"),
        Option("tools", "up to three (Axe, Rope)"),
        Option("quick", "take a ready-made character, with no other option", bool),
    )

    board = staticmethod(board.board)
    sheet = staticmethod(sheet.sheet)
    guide = staticmethod(guide.guide)
    roll = staticmethod(hand.throw)
    secrets = staticmethod(desk.secrets)
    needs = staticmethod(desk.needs)
    gm_tools = staticmethod(desk.tools)
    suggest = staticmethod(suggestions.suggest)

    def opening(self, setup: Setup) -> Command:
        named = ((name, key) for key, title in SCENARIOS.items() for name in (title, key))
        key = pick(setup.options.get("scenario", next(iter(BUNDLED))), named, "scenario")
        scenario = Scenario() if key == BLANK else bundled(key)
        return OpenZombie(
            title=setup.title, pace=setup.pace, has_gm=setup.options.get("referee") != "bot", scenario=scenario
        )

    def join(self, request: Request, options: Mapping[str, str]) -> Answer:
        if options.keys() == {"quick"}:
            return JoinReadyMade()
        if "quick" in options:
            raise Refused("A ready-made survivor comes whole. Leave out quick, or all the other options.")
        if "name" in options and "traits" in options:
            return Join.model_validate(options)
        return verbs.join_form(request, **options)

    def start(self, request: Request) -> Answer:
        empty = f"The game has started with no threats, so the survivors have nothing to beat. {words.ADDING_THREATS}"
        return Submit(Start(), aside=empty if words.threatless(request.view_of(ZOMBIE)) else "")

    def tag(self, request: Request, what: str | None, against: str | None) -> Answer:
        return hand.tag(what=what, against=against)

    def ready(self, request: Request) -> Answer:
        return verbs.ready(True)

    def order(self, request: Request, options: Mapping[str, str]) -> Answer:
        if "cancel" in options and len(options) > 1:
            raise Refused("Either cancel your order, or leave a new one, which replaces it.")
        if "cancel" in options:
            return Submit(WithdrawOrder(), private=True)
        if options.keys() >= {"what", "against", "narration"}:
            return Submit(LeaveOrder(what=options["what"], against=options["against"], text=options["narration"]), True)
        return hand.order(request, options)

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        return Amend(subject=subject, field=field, value=value, reason=reason)

    def rename(self, name: str) -> Command:
        return Rename(name=name)

    def cast(self, view: ZombieView) -> list[tuple[Seat, str, str]]:
        notes = {"dead": "died", "turned": "turned"}
        former = [(seat, name, notes.get(fate, "left")) for seat, name, fate in view.former]
        return [*former, *((sheet.seat, sheet.name, notes.get(sheet.fate, "")) for sheet in view.sheets)]
