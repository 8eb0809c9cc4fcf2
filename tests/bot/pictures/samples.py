"""An ordinary picture of each game, and one at the stated limits."""

from dreadpost.games.slasher.picture import TablePicture
from dreadpost.games.slasher.pictured import Card, Object, Pawn
from dreadpost.games.zombie.picture import DuskPicture
from dreadpost_rules.zombie.events import Pile, Standing

LONG = "Maximiliana Wolfeschlegel-Featherston Jr"
NAMES = [
    "Zoë Nguyễn",
    "Дмитрий",
    "山田さくら",
    "김민준",
    "محمد علي",
    "प्रिया",
    "Rex 🐕🔪👍🏽",
    "W" * 40,
    "Ελένη",
    "สมชาย",
    "𝓑𝓮𝓵𝓵𝓪",
    "王小明",
]

TABLE = TablePicture(
    "Last Night at Pine Lake",
    4,
    (
        Card(
            "The boathouse",
            (4, 4, 6),
            (Object("Chainsaw", "2d6"), Object("Winch", "1d8", fixed=True)),
            (Pawn("Casey", ("Bloodied", "Pursued")), Pawn("Deputy Hale", npc=True)),
            present=True,
        ),
        Card(
            "Cabin nine",
            (4, 6, 6, 6, 8),
            (Object("Flashlight", "1d4"),),
            (Pawn("Zoë", ("Alone",)), Pawn("Tom", ("Dead",))),
        ),
        Card("Mess hall", (4, 4, 6, 6, 8, 8), pawns=(Pawn("Marcus"),)),
        Card(dice=(4, 4, 6, 6, 6, 8)),
        Card(dice=(4, 4, 6, 6, 6, 8)),
    ),
    labelled=6,
    elsewhere=(Pawn("Priya"),),
)
FULL_TABLE = TablePicture(
    LONG,
    120,
    tuple(
        Card(
            LONG,
            objects=(Object(LONG, "1d6+1d4", fixed=True),) * (2 + n % 2),
            pawns=(Pawn(name, ("Unprepared", "Lame Duck", "Foolish", "Pursued") * (n < 8), npc=n >= 8),),
            present=n == 3,
        )
        for n, name in enumerate(NAMES)
    ),
    15,
    slasher=LONG,
)


def survivor(name, dice=(), tools=0, *, fate="alive", wounded=False, shortages=0, benched=False, disclosed=False):
    return Standing(name, fate, dice, tools, wounded, shortages, benched, disclosed)


DUSK = DuskPicture(
    "The Long Road North",
    3,
    (
        Pile("physical", "The horde at the overpass", 21, 4, finished=False),
        Pile("material", "No clean water", 18, 2, finished=False),
        Pile("science", None, 0, 0, finished=True),
        Pile("psychological", None, 0, 0, finished=False),
    ),
    (
        survivor("Mara", (4, 3, 3, 2), 2),
        survivor("Old Pete", fate="turned"),
        survivor("Dr Okafor", (3, 2), 1, wounded=True, shortages=2),
        survivor("June", (), disclosed=True),
        survivor("Sam", (4,), 3, benched=True),
        survivor("Lou", fate="dead"),
    ),
    (("Old Pete", 12),),
)
FULL_DUSK = DuskPicture(
    LONG,
    365,
    tuple(Pile(pile.stack, LONG, 1000, 50, finished=False) for pile in DUSK.piles),
    tuple(survivor(name, (4, 3, 3, 2), 12, wounded=True, shortages=3, disclosed=True) for name in NAMES + [LONG] * 12),
    ((LONG, 100),) * 3,
)
ALL = [TABLE, FULL_TABLE, DUSK, FULL_DUSK]
