from collections.abc import Mapping

from dreadpost.games.zombie import (  # noqa: F401  Importing these registers their words.
    actions,
    board,
    cli,
    desk,
    guide,
    hand,
    posted_sheet,
    retelling,
    sheet,
    suggestions,
    tell_day,
    tell_dusk,
    tell_secrets,
    words,
)
from dreadpost.games.zombie.cog import ZombieCog
from dreadpost.games.zombie.companions import Party
from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.plugin import (
    NAME,
    REFEREE,
    Answer,
    GamePlugin,
    Handler,
    Option,
    Request,
    Setup,
    Submit,
    bold,
    onward,
    secrets_page,
)
from dreadpost_rules.game import Command
from dreadpost_rules.model import Malformed, Seat
from dreadpost_rules.names import pick
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.zombie import day, infection, moves, survivors
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.desk import SetNarration
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.scenario import OpenZombie, Scenario
from dreadpost_rules.zombie.view import ZombieView

BLANK = "blank"
SCENARIOS = {**BUNDLED, BLANK: "Blank: write your own threats"}


def _throw(request: Request) -> Answer:
    if text := request.text("narration"):
        return day.Act(text=text)
    view = request.view_of(ZOMBIE)
    if moves.RENARRATE.offered(view) and not (view.own and view.own.hand):
        return actions.RENARRATE.ask(request, {})
    return hand.throw_form(request)


# The buttons and menus of pages.
VERBS: dict[str, Handler] = {
    "odds": lambda request: hand.tag(),
    "tag against": lambda request: hand.tag(against=request.text()),
    "tag trait": lambda request: hand.tag(trait=request.text()),
    "tag tools": lambda request: hand.tag(tools=hand.tools_in(request.picks())),
    "throw": onward(_throw),
    "details": lambda request: board.board(request.view_of(ZOMBIE), whole=True),
    "secrets": secrets_page,
    "veto": desk.veto,
    "narrate on": lambda request: Submit(SetNarration(narrates=True), private=True),
    "narrate off": lambda request: Submit(SetNarration(narrates=False), private=True),
    # By name, which no rival can read: these buttons are only ever shown to a GM.
    "tell": lambda request: Submit(infection.ManageInfection(survivor=request.arg, action="tell"), private=True),
    "delay": lambda request: Submit(infection.ManageInfection(survivor=request.arg, action="delay"), private=True),
}


class ZombiePlugin(GamePlugin[ZombieView]):
    rules = ZOMBIE
    cog = ZombieCog
    verbs = actions.ACTIONS.verbs | VERBS
    topics = guide.TOPICS
    keywords = guide.KEYWORDS
    gm_commands = (
        *("gm day", "gm infection", "gm mercy", "gm mission"),
        *(f"gm threat {change}" for change in ("add", "edit", "lift", "move", "remove")),
    )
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
    sheet_in = staticmethod(posted_sheet.sheet_in)
    roll = staticmethod(_throw)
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
            return survivors.JoinReadyMade()
        if "quick" in options:
            raise Malformed("A ready-made survivor comes whole. Leave out quick, or all the other options.")
        return actions.MAKE_SURVIVOR.run(request, **options)

    def start(self, request: Request) -> Answer:
        empty = f"The game has started with no threats, so the survivors have nothing to beat. {words.ADDING_THREATS}"
        return Submit(Start(), aside=empty if words.threatless(request.view_of(ZOMBIE)) else "")

    def tag(self, request: Request, what: str | None, against: str | None) -> Answer:
        return hand.tag(what=what, against=against)

    def ready(self, request: Request) -> Answer:
        return actions.READY.run(request)

    def order(self, request: Request, options: Mapping[str, str]) -> Answer:
        if "cancel" in options and len(options) > 1:
            raise Malformed("Either cancel your order, or leave a new one, which replaces it.")
        if "cancel" in options:
            return actions.WITHDRAW.run(request)
        return actions.ORDER.run(request, **options)

    def warning(self, view: ZombieView) -> str:
        return bold(view.own.warning) if view.own and view.own.warning else ""

    def amend(self, subject: str, field: str, value: str, reason: str) -> Command:
        return Amend(subject=subject, field=field, value=value, reason=reason)

    def rename(self, name: str) -> Command:
        return survivors.Rename(name=name)

    def cast(self, view: ZombieView) -> list[tuple[Seat, str, str]]:
        notes = {"dead": "died", "turned": "turned"}
        former = [(seat, name, notes.get(fate, "left")) for seat, name, fate in view.former]
        return [*former, *((sheet.seat, sheet.name, notes.get(sheet.fate, "")) for sheet in view.sheets)]
