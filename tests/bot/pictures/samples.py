"""An ordinary picture of each game, and one at the stated limits."""

from dreadpost.games.slasher.picture import TablePicture
from dreadpost.games.slasher.picture_model import Card, Object, Pawn
from dreadpost.games.zombie.picture import DuskPicture
from dreadpost.games.zombie.picture_model import Stack, Survivor, Threat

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
DUSK = DuskPicture(
    "The Long Road North",
    3,
    (
        Stack("Physical", Threat("The horde at the overpass", 21), 4),
        Stack("Material", Threat("No clean water", 18), 2),
        Stack("Science"),
        Stack("Psychological", in_play=False),
    ),
    (
        Survivor("Mara", (4, 3, 3, 2), 2),
        Survivor("Old Pete", state="Turned"),
        Survivor("Dr Okafor", (3, 2), 1, wounded=True, shortages=2),
        Survivor("June", (), infected=True),
        Survivor("Sam", (4,), 3, state="Benched"),
        Survivor("Lou", state="Dead"),
    ),
    (Threat("Old Pete", 12),),
)
FULL_DUSK = DuskPicture(
    LONG,
    365,
    tuple(Stack(stack.name, Threat(LONG, 1000), 50) for stack in DUSK.stacks),
    tuple(Survivor(name, (4, 3, 3, 2), 12, True, 3, True) for name in NAMES + [LONG] * 12),
    (Threat(LONG, 100),) * 3,
)
ALL = [TABLE, FULL_TABLE, DUSK, FULL_DUSK]
