"""Ready-made teenagers, so that nobody has to learn the budgets in order to join."""

from typing import NamedTuple

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.names import NAME_LIMIT, fold
from dreadpost_rules.slasher.characters import Join
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.state import SlasherState


class Teenager(NamedTuple):
    name: str
    stats: str
    traits: str
    conditions: str
    # What they are to two of the others.
    ties: tuple[str, str]
    # Traits to discover in play.
    later: tuple[str, str]


TEENAGERS = (
    Teenager("Robin", "3 4 3", "Track star 2d6, Never quits 1d8", "Alone, Foolish, Bloodied",
             ("Grew up next door to {}", "Covers for {}"), ("Second wind", "Light on their feet")),
    Teenager("Mo", "5 3 2", "Class clown 2d6, Quick liar 1d8", "Foolish, Unprepared, Bloodied",
             ("Best friends with {}", "Owes {} money"), ("Braver than it looks", "Throws things")),
    Teenager("Dex", "3 3 4", "Fixes engines 2d6, Short fuse 1d8", "Bloodied, Lame Duck, Foolish",
             ("Looks out for {}", "Fell out with {}"), ("Takes a punch", "Good with tools")),
    Teenager("Tess", "4 4 2", "School paper 2d6, Notices things 1d8", "Alone, Foolish, Bloodied",
             ("Tells {} everything", "Suspects {}"), ("Thinks under pressure", "Picks locks")),
    Teenager("Jules", "3 3 4", "Wrestling team 2d6, Loyal 1d8", "Foolish, Bloodied, Unprepared",
             ("Cousin of {}", "Copies homework off {}"), ("Will not let go", "Knows first aid")),
    Teenager("Priya", "4 3 3", "Top of the class 2d6, Always has a plan 1d8", "Alone, Bloodied, Lame Duck",
             ("Keeps a secret for {}", "Rival of {}"), ("Ice-cold nerve", "Knows the exits")),
    Teenager("Wes", "2 4 4", "Seen every horror film 2d6, Sneaky 1d8", "Alone, Foolish, Bloodied",
             ("In a band with {}", "Got {} suspended"), ("Plays dead", "Fights dirty")),
    Teenager("Noor", "4 3 3", "New in town 2d6, Afraid of nothing 1d8", "Foolish, Bloodied, Lame Duck",
             ("Only trusts {}", "Overheard {}"), ("Three years of judo", "Climbs anything")),
)  # fmt: skip


class QuickJoin(Command, kind="slasher.QuickJoin"):
    name: str = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        others = [pc.name for pc in state.pcs if pc.seat != ctx.seat]
        taken = [each.name for each in state.characters if each.seat != ctx.seat]
        sheet = ready_made(others, taken, story_of(state).elder)
        return Join(**sheet | ({"name": self.name} if self.name else {})).apply(state, ctx)


def ready_made(others: list[str], taken: list[str], elder: str) -> dict[str, str]:
    """The fields of `Join`, for the next teenager to join these others."""
    turn = len(others) % len(TEENAGERS)
    teenager, names = TEENAGERS[turn], [each.name for each in TEENAGERS[turn:] + TEENAGERS[:turn]]
    # A name with dice or a star in it would be read as part of the entry.
    known = [name for name in others if name.replace(" ", "").isalpha() and len(name) <= NAME_LIMIT // 2 - 2]
    close = teenager.ties[0].format(known[-1]) if known else "My little brother"
    lesser = teenager.ties[1].format(known[(len(known) - 1) // 2]) if known[1:] else elder
    return {
        "name": next((name for name in names if fold(name) not in map(fold, taken)), f"Kid {len(taken)}"),
        "stats": teenager.stats,
        "traits": teenager.traits,
        "relationships": f"{close} 1d10, {lesser} 2d4",
        "conditions": teenager.conditions,
    }
