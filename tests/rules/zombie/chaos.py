"""Random players, who try everything, legal or not. A game is fixed by the `random.Random` that they are given."""

from dreadpost_rules.model import DAY, HOUR
from dreadpost_rules.table import attendance, ending, lobby, motions, pauses, seats, talk
from dreadpost_rules.table.clock import Tick
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.zombie import (
    amend,
    attacks,
    day,
    desk,
    infection,
    missions,
    orders,
    rewards,
    survivors,
    teams,
    vetoes,
)
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.ending import GrantMercy
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.state import STACKS, Threat
from dreadpost_rules.zombie.tagging import Tag
from tests.rules.zombie.party import NAMES, TEAMS, Party, sheet

SEATS = range(1, 10)
PACES = [Pace(), Pace(seconds=None), Pace(seconds=2 * HOUR), Pace(at="20:00", zone="Asia/Tokyo", weekends_off=True)]
JUNK = ["", " ", "nobody", "#3", "#999", "a,b", "x" * 5000, "s", "turned", "physical 2", "Axe handle"]


def random_party(random):
    def stack(name):
        size = random.choice([1, 2, 4] if name == "material" else [0, 1, 2, 4])
        return [
            Threat(name=f"{name} woe {n}", level=random.randint(3, 22), milestone=random.random() < 0.4)
            for n in range(size)
        ]

    party = Party(
        random.randint(1, 6),
        gm=random.random() < 0.6,
        pace=random.choice(PACES),
        teams=random.choice([0, 2, 2, 3]),
        options={name: random.choice([*rule.choices]) for name, rule in ZOMBIE.house_rules.items()}
        | {"attacks": random.choice(["anyone", "anyone", "teams"]), "infection": "virulent"},
        start=random.random() < 0.8,
        **{name: stack(name) for name in STACKS},
    )
    party.seed, party.scripts = random.randbytes(8), {}
    return party


def taking_up(offer, view, random):
    """The command that a button for this offer would build, from the view alone."""
    own = view.own
    if offer in ("act", "order", "defend"):
        aims = ("stack", "turned", "mission")
        fronts = [front for front in own.choices if offer == "act" or front.aim in aims]
        traits = [trait.name for trait in own.sheet.traits if not trait.spent]
        tools = [tool for tool in own.sheet.tools if traits and random.random() < 0.2]
        return (orders.LeaveOrder if offer == "order" else day.Act)(
            what=", ".join(random.sample(traits, bool(traits)) + tools),
            against=(own.choices[0] if offer == "defend" else random.choice([*fronts[:3] * 3, *fronts])).key,
            text="I try.",
        )
    if offer == "heal":
        hurt = [s for s in view.sheets if s.wounded and s.fate == "alive" and s.seat != own.sheet.seat]
        return rewards.Heal(survivor=hurt[0].name)
    if offer == "stalk":
        absent = {*view.table.away, *view.table.benched}
        prey = [s.name for s in view.sheets if s.fate == "alive" and not s.arriving and s.seat not in absent]
        return infection.Stalk(prey=random.choice(prey))
    if offer == "attack":
        return attacks.MakeAttack(target=random.choice(own.attackable), what="")
    return {
        "join": survivors.JoinReadyMade,
        "start": lobby.Start,
        "rest": day.Rest,
        "get up": lambda: day.Rest(resting=False),
        "ready": lambda: day.Ready(ready=True),
        "unready": lambda: day.Ready(ready=False),
        "withdraw": orders.WithdrawOrder,
        "boost": rewards.Boost,
        "lead": day.TakeLead,
        "name tool": lambda: rewards.NameTool(name="Axe handle"),
        "renarrate": lambda: day.Renarrate(text="I try again."),
        "disclose": infection.Disclose,
        "come back": attendance.ComeBack,
        "end day": EndDay,
        "mercy": GrantMercy,
        "end": ending.End,
        "epilogue": lambda: ending.WriteEpilogue(text="The end."),
    }[offer]()


def wild_move(party, random):
    """Any seat and any command, with arguments that are often right."""
    state, one = party.state, random.choice

    def word(*likely):
        return one(JUNK if not likely or random.random() < 0.1 else likely)

    players = ZOMBIE.players(state)
    name, stack, team = word(*players.values()), word(*STACKS), word(*TEAMS[:3])
    what = ", ".join(word("Strong", "Quick", "Calm", "Axe", "Rope") for _ in range(one([1, 1, 2])))
    threat = word(f"{one(STACKS)} {one([1, 2])}", "turned", "mission", "scavenge")
    against = word(*STACKS, "scavenge", "explore-science", "mission", "attack", "defence")
    seat, guest, level = one([*players, 9]), one(SEATS), one([0, 5, 9, 14, 30])
    field, value = one(
        [
            *((flag, word("yes", "no")) for flag in ("wounded", "sleepless", "infected", "milestone", "zombie")),
            *((number, word("0", "2", "7")) for number in ("shortages", "boosts", "heals", "level")),
            ("fate", word("alive", "dead")),
            ("spent", word("none", "Strong, Quick, Clever, Calm")),
            ("tools", word("Axe handle", "none")),
            ("traits", word("Stronger, Quicker, Clever, Calm")),
            ("name", word(*NAMES)),
        ]
    )
    playing = [
        lambda: Tag(what=what, against=one([against, None])),
        lambda: day.Act(what=one([what, None]), against=one([against, None]), text=word("I try.")),
        lambda: orders.LeaveOrder(what=what, against=against, text=word("I will.")),
        lambda: attacks.MakeAttack(target=name, what=one([what, None])),
        lambda: day.Rest(resting=one([True, False])),
        lambda: day.Renarrate(text=word("Again.")),
        lambda: rewards.Heal(survivor=name),
        lambda: rewards.NameTool(name=word("Saw")),
        lambda: survivors.Rename(name=word(*NAMES)),
        lambda: sheet(word(*NAMES)),
        lambda: attendance.GoAway(until=party.now + one([-1, HOUR, 2 * DAY])),
        lambda: talk.Say(text=word("Hello."), npc=one([None, name])),
        lambda: seats.TakeOver(guest=seat),
        lambda: ending.WriteEpilogue(text=word("Gone.")),
        *[lambda: motions.Vote(in_favour=random.random() < 0.8)] * 4,
        *(day.Ready, rewards.Boost, infection.Disclose, orders.WithdrawOrder, attendance.ComeBack),
        one([lobby.Leave, pauses.XCard, survivors.JoinReadyMade]),
    ]
    running = [
        *[party.undoing] * 4,
        *[lambda: amend.Amend(subject=one([name, name, threat]), field=field, value=value, reason="a slip")] * 4,
        *[lambda: missions.OpenMission(name="Raid", stack=stack, level=level, bonus=one(["", f"{team} +2"]))] * 3,
        lambda: vetoes.VetoNarration(survivor=name, void=one([True, False])),
        lambda: vetoes.VetoTool(survivor=name, tool=word("Axe", "Rope")),
        lambda: infection.ManageInfection(survivor=name, action=one(["infect", "tell", "delay", "cure"])),
        lambda: desk.AddThreat(name=word("Rats"), stack=stack, level=one([level, None])),
        lambda: desk.EditThreat(threat=threat, level=level),
        lambda: desk.RemoveThreat(threat=threat),
        lambda: desk.MoveThreat(threat=threat, stack=one([stack, None]), position=one([None, 1, 2])),
        lambda: rewards.LiftAnother(stack=stack),
        lambda: one([teams.AddTeam(name=team, channel=9), teams.RemoveTeam(team=team), teams.DealTeams()]),
        lambda: one([teams.Assign(seat=seat, team=one([team, None])), teams.RenameTeam(team=team, name=word("Teal"))]),
        lambda: one([seats.AppointDeputy(guest=guest), seats.HandOver(guest=guest), seats.Relocate(channel=5)]),
        lambda: seats.Replace(seat=seat, guest=guest),
        lambda: one([pauses.Pause(seconds=one([0, HOUR])), pauses.Extend(seconds=one([None, HOUR]))]),
        lambda: lobby.Configure(pace=one(PACES)),
        lambda: talk.Whisper(seat=seat, text=word("Psst.")),
        *(pauses.Resume, missions.CallOff, GrantMercy, lobby.Start),
        ending.End if random.random() < 0.1 else EndDay,
    ]
    if random.random() < 0.03:
        return None, Tick(outage=one([None, (party.now - DAY, party.now)]))
    likely, command = one([(seat, playing), (state.table.host if state.table.has_gm else seat, running)])
    return likely if random.random() < 0.9 else one(SEATS), one(command)()
