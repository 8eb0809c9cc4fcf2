"""The bundled premises: a town, a night, an old wrong, and what the bot suggests from them."""

from typing import NamedTuple


class Setting(NamedTuple):
    name: str
    # How it looks as a scene opens, and how the slasher comes there. Either may be empty.
    look: str = ""
    strike: str = ""
    objects: tuple[str, ...] = ()


class Story(NamedTuple):
    town: str
    night: str
    wrong: str
    places: tuple[Setting, ...]
    weapon: str
    # In the order of the slasher's dice: five traits, eight small ties, and the two that explain it all.
    clues: tuple[str, ...]
    # Somebody whom a teenager could be tied to.
    elder: str = "The sheriff"
    # What the slasher says on being unmasked.
    motive: str = "You all knew, and you all went home and slept. I have not slept since."


# For a table with no premise, and for whatever its own leaves out.
ANYTOWN = Story(
    town="",
    night="",
    wrong="",
    places=(
        Setting("Boathouse", objects=("Oar", "Boat hook", "Flare gun")),
        Setting("School gym", objects=("Baseball bat", "Climbing rope", "Trophy")),
        Setting("Video store", objects=("Box cutter", "Stepladder", "Cash drawer")),
        Setting("Drive-in", objects=("Tire iron", "Speaker post", "Jumper cables")),
        Setting("Cornfield", objects=("Pitchfork", "Fence post", "Lantern")),
        Setting("Water tower", objects=("Pipe wrench", "Spray can", "Length of chain")),
        Setting("Night bus", objects=("Window hammer", "Umbrella", "Extinguisher")),
        Setting("Old quarry", objects=("Pickaxe", "Hard hat", "Road flare")),
        Setting("Roller rink", objects=("Roller skate", "Hockey stick", "Mic stand")),
        Setting("Library basement", objects=("Paper knife", "Book cart", "Atlas")),
        Setting("Radio station", objects=("Boom arm", "Coil of cable", "Coffee pot")),
        Setting("All-night diner", objects=("Skillet", "Bread knife", "Bar stool")),
    ),
    weapon="Rusty hook",
    clues=(
        "Never hurries", "Knows every shortcut", "Hard to put down", "Silent on the stairs", "Plans ahead",
        "An old grudge", "The town that forgot", "A name on a gravestone", "Last summer's witness", "A trusted face",
        "The one who laughed", "A promise to a parent", "The sheriff's blind spot",
        "A friend who knew", "The one who got away",
    ),
)  # fmt: skip

STORIES: dict[str, Story] = {
    "lake": Story(
        town="Cutler Lake, a summer town with its shutters coming down",
        night="The last night of the season, and the only road is under water",
        wrong="A year ago Danny Pruitt swam for the raft on a dare. Those who dared him swore that he had gone home",
        places=(
            Setting(
                "Boathouse",
                "The canoes hang in rows, dripping, though none has been out all day.",
                "One of the canoes unfolds from its rack. It is a figure in a black rain cape, and it has a gaff.",
                ("Oar", "Flare gun", "Anchor chain"),
            ),
            Setting(
                "Mess hall",
                "The chairs are up on the tables, all but one. Its place is laid, and its glass is full of lake.",
                "The serving hatch rattles up. The rain cape comes over the counter, head first.",
                ("Iron skillet", "Bread knife", "Dinner bell"),
            ),
            Setting(
                "Swimming dock",
                "Rain flattens the water. Out on the raft, somebody has lit a lamp.",
                "A gaff comes up between two planks, and then between the next two, closer.",
                ("Rescue pole", "Life ring", "Mooring spike"),
            ),
            Setting(
                "Cabin Nine",
                "It has been locked since last summer. Danny's bunk is made, and the blanket is warm.",
                "Water drips from the top bunk. Whoever has been lying there sits up.",
                ("Bunk ladder", "Hatchet", "Storm lantern"),
            ),
            Setting(
                "Ranger's tower",
                "Ninety steps up, the radio hisses on an open channel. Under the hiss, someone is counting strokes.",
                "The steps ring, one at a time, from the bottom. There is no other way down.",
                ("Fire axe", "Binoculars", "Signal rocket"),
            ),
            Setting(
                "Bait shop",
                "The tanks bubble in the dark. The sign on the door has been turned to OPEN.",
                "The freezer lid lifts from the inside, and the cold rolls out ahead of the rain cape.",
                ("Filleting knife", "Landing net", "Tackle box"),
            ),
        ),
        weapon="Boat gaff",
        clues=(
            "Smells of lake water", "Never hurries", "Knows the camp by heart", "Swims like an eel",
            "Whistles the lights-out song",
            "Wears a counsellor's whistle", "Has a key to Cabin Nine", "Knows your nicknames", "Kept the search map",
            "Visits Mrs Pruitt on Sundays", "Read the ranger's log", "Was at the bonfire", "Wears Danny's watch",
            "Taught Danny to swim", "Heard him call and froze",
        ),
        elder="Ranger Holt",
        motive="He called for eleven minutes. I had his watch, so I know. Not one of us went in after him.",
    ),
    "school": Story(
        town="Marrow Falls, where the mill has closed and the high school is next",
        night="The seniors' lock-in, with the doors chained until six and snow still falling",
        wrong="Last winter a prank shut June Abbot in the prop room. Then came the fire, and the wiring got the blame",
        places=(
            Setting(
                "Auditorium",
                "The new curtain still smells of the shop. One bare bulb burns in the middle of the stage.",
                "A sandbag bursts on the boards. Down its rope slides someone in a scorched plaster mask.",
                ("Stage brace", "Prop sword", "Followspot"),
            ),
            Setting(
                "Gym",
                "Sleeping bags lie in rows under the paper snowflakes. The scoreboard is counting down.",
                "The bleachers begin to fold, and the plaster mask walks out from under them.",
                ("Baseball bat", "Starting pistol", "Javelin"),
            ),
            Setting(
                "Chemistry lab",
                "Every burner is lit, thirty small blue flames. The board says PLACES, PLEASE.",
                "The flames lean over, all one way. The mask is in the doorway, opening and closing its shears.",
                ("Extinguisher", "Retort stand", "Jar of acid"),
            ),
            Setting(
                "Library",
                "Last year's yearbooks lie open on every table, all at the same page.",
                "A row of books slides out at eye level. Behind them is the mask, and then the whole shelf tips.",
                ("Paper cutter", "Book cart", "Brass globe"),
            ),
            Setting(
                "Boiler room",
                "It is the only warm place left. The burnt door of the old prop room leans against the wall.",
                "Something knocks three times on the far side of the burnt door, and pushes it over.",
                ("Pipe wrench", "Coal shovel", "Bolt cutters"),
            ),
            Setting(
                "Cafeteria",
                "The vending machines hum. On the speakers, a girl's voice is running her lines.",
                "The trays crash down, stack after stack, and the mask comes along the counter behind them.",
                ("Cleaver", "Steel tray", "Mop handle"),
            ),
        ),
        weapon="Costume shears",
        clues=(
            "Smells of old smoke", "Never misses a cue", "Sees in the dark", "Climbs like a stagehand",
            "Has a burn on one hand",
            "Has the master key", "Knows your locker numbers", "Kept the cast list", "Read the fire report",
            "Leaves June's flowers", "Signed the sympathy card", "Was at the cast party", "Knows June's lines",
            "June's only friend", "Had the key that night",
        ),
        elder="Principal Voss",
        motive="I had the key in my pocket, and you all said to give it five more minutes. So I am giving you five.",
    ),
    "fair": Story(
        town="Harlow's Cross, one stoplight in forty miles of corn",
        night="The night after the harvest fair, with the rides half packed and the phone lines down",
        wrong="Last fall a truck full of kids hit Eli Marsh on Route 9 and drove on. The truck was never found",
        places=(
            Setting(
                "Corn maze",
                "The paths have been recut since this afternoon. They all bend the same way now.",
                "The scarecrow at the dead end climbs down off its pole, and picks up a sickle.",
                ("Pitchfork", "Fence post", "Oil lantern"),
            ),
            Setting(
                "Hall of mirrors",
                "The generator coughs, and the bulbs come up. A tire track is painted across every pane.",
                "There are twelve scarecrows in the glass. Eleven of them are reflections.",
                ("Mirror shard", "Tent mallet", "Extension cord"),
            ),
            Setting(
                "Ferris wheel",
                "It turns with nobody at the lever. In one car sits a bicycle, bent double.",
                "The next car comes down with a scarecrow in it, and the scarecrow lifts the bar.",
                ("Brake lever", "Big spanner", "Safety chain"),
            ),
            Setting(
                "Marsh barn",
                "Under a tarpaulin stands a truck with one headlight. The engine is warm.",
                "The one headlight comes on. A shape in burlap steps into the beam, its sickle scraping the hood.",
                ("Hay hook", "Tire iron", "Can of gas"),
            ),
            Setting(
                "Gas station",
                "The pumps are dark. The bell that rings for a car rings, and there is no car.",
                "Straw sifts down from the canopy. Then the scarecrow drops, and lands on its feet.",
                ("Road flare", "Car jack", "Snow shovel"),
            ),
            Setting(
                "Route 9",
                "The white cross by the ditch has fresh paint. Beside it lie more crosses, not yet lettered.",
                "What looked like a sack in the ditch stands up, and steps out onto the yellow line.",
                ("Signpost", "Broken bottle", "Bicycle chain"),
            ),
        ),
        weapon="Corn sickle",
        clues=(
            "Leaves a trail of straw", "Walks with a limp", "Knows the back roads", "Strong as a farmhand",
            "Can stand still for hours",
            "Knows who drove", "Kept the broken headlight", "Tends the roadside cross", "Worked at the fair",
            "Knows the deputy's rounds", "Has Eli's bicycle bell", "Was at the funeral", "Rides your school bus",
            "Eli was coming to meet them", "Rode in the truck that night",
        ),
        elder="Deputy Crane",
        motive="I said stop. I said it twice, and somebody turned the radio up. He was alive until morning.",
    ),
}  # fmt: skip
