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
    # How each of them might come to light, and what might happen off screen.
    findings: tuple[str, ...]
    omens: tuple[str, ...]
    # Somebody whom a teenager could be tied to.
    elder: str = "The sheriff"
    # What the slasher says on being unmasked.
    motive: str = "You all knew, and you all went home and slept. I have not slept since."
    # What the teenagers call the old wrong, and what they see coming.
    shame: str = "what we did"
    figure: str = "the mask"
    # What one teenager might be hiding from another.
    secrets: tuple[str, ...] = (
        "{other} was not at home that night, whatever they told the sheriff, and {name} has found the ticket.",
        "{name} has seen {other} deleting the same message, every day for a year.",
        "{other} has been paying somebody to keep quiet. {name} wants to know who.",
    )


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
    findings=(
        "Its footprints are evenly spaced, even where they follow somebody running.",
        "It was seen in two places, ten minutes apart. The long way round takes thirty.",
        "A plank lies where it was hit. The plank is in two pieces.",
        "The third stair creaks for everybody. Tonight it did not.",
        "The padlocks are all new. The receipt is dated last spring.",
        "A list of small unkindnesses turns up, each with its date. It runs to nine pages.",
        "The library's newspapers are all there, except for one week.",
        "One grave has been weeded, and its letters picked clean with a pin.",
        "Somebody has drawn what happened, from an angle where nobody was standing.",
        "The chain was taken off the door from the inside. They were glad to see who it was.",
        "A tape holds three seconds of somebody laughing, copied over and over.",
        "A card says: “I will see to it, Mom.” It has been carried until it is soft.",
        "The sheriff's list of people to question has one name rubbed out.",
        "An unsent letter begins: “You were there, and you never said a word.”",
        "There is one more candle than there are names, and it has not been lit.",
    ),
    omens=(
        "All the parked cars have their hoods up, and the same part missing.",
        "The birds go up from the trees, all at once.",
        "The last streetlight on the way out of town flickers, and gives up.",
        "The sheriff's car stands in the road with its door open and its radio talking.",
        "Fog comes in low, and the way back is gone.",
        "The last bus goes by without slowing. Somebody has taken down the stop.",
        "A swing is still going, in an empty yard.",
        "The porch lights go out along the street, at a walking pace.",
        "The church bell strikes once, as if it had been bumped.",
        "The number on the sign at the edge of town has been painted out, and a smaller one put in.",
        "Every pay phone has its receiver laid neatly on top.",
        "A tree comes down across the road. The stump is perfectly flat.",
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
        findings=(
            "The seat of the camp truck is soaked through, and there is duckweed on the wheel.",
            "The prints in the mud are evenly spaced, even where they follow somebody running.",
            "The fuses were pulled in the dark, from a box that is not where any stranger would look.",
            "The trail goes into the lake on this side, and comes out half a mile off.",
            "Somebody in the trees is whistling the tune that they used to play at bedtime.",
            "A scrap of lanyard hangs on a nail. Only last year's staff were given green ones.",
            "The padlock on Cabin Nine is not cut. It has been opened, and oiled.",
            "A list is pencilled inside a canoe. It has the names that only their own cabin used.",
            "The map from the search is missing from its frame. One square on it was never ticked.",
            "Mrs Pruitt's calendar has the same initial on every Sunday, smudged past reading.",
            "The page for that night is gone from the ranger's log. The stub is soft with handling.",
            "In the bonfire photograph there is one more shadow than anybody has owned up to.",
            "Something ticks in the dark. Danny left his watch on the dock, and it was never handed in.",
            "Danny's swimming badge turns up, with a note on the back: “Told you that you could.”",
            "From the end of the dock, on a still night, you can hear a whisper from the raft.",
        ),
        omens=(
            "The water is over the bridge now, and the bridge is making a noise.",
            "Every canoe has been stove in, neatly, just below the waterline.",
            "The lamp on the raft goes out. A minute later it is lit again, nearer the shore.",
            "The loudspeakers click on, and call one boy to the office, over and over.",
            "The camp truck stands in the shallows, with its lights still on.",
            "Wet footprints go up to each cabin door, wait, and go on to the next.",
            "The loons have stopped calling, except for one, which is not a loon.",
            "Every tag on the swimmers' board has been turned to IN THE WATER.",
            "The life jackets hang on their pegs, with the stuffing pulled out.",
            "The ranger's hat drifts in to shore, the right way up.",
            "A towel with Danny's name tape has been hung out to dry, in the rain.",
            "The bonfire is burning again, with one seat pulled up to it.",
        ),
        secrets=(
            "{name} has found Danny's shoes, at the bottom of {other}'s trunk.",
            "{other} rowed out to the raft the morning after. {name} saw, and has never asked why.",
            "Somebody timed that swim. {name} has just recognised {other}'s writing on the card.",
        ),
        elder="Ranger Holt",
        shame="what happened to Danny",
        figure="the rain cape",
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
        findings=(
            "A coat hangs in the lost property. It has been washed many times, and still reeks of the fire.",
            "The lights failed at nine exactly. It is pencilled in the margin of the prompt book.",
            "Somebody crossed the whole band room with the lights off, and did not touch one cymbal.",
            "There are fresh handprints in the dust of the rafters, thirty feet up.",
            "A dropped glove is padded on the inside with gauze.",
            "The janitor's ring is on its hook, one key short.",
            "Six lockers stand open, and none of them has been forced.",
            "Last winter's cast list is back on the notice board, with some of the parts struck out.",
            "The fire report lies on the copier. “Door locked from outside” has been underlined until it tore.",
            "There are fresh violets by June's plaque, on a night when nobody could have got in.",
            "On the card that they all signed for the Abbots, one signature has been scraped away.",
            "A tape of the cast party is in the machine. Whoever holds the camera is not laughing.",
            "The voice on the speakers stumbles, and somebody close by gives it the next line.",
            "Half of a friendship bracelet lies on the stairs. The other half was buried with June.",
            "The prop room key turns up, unburnt. So it was in somebody's pocket all along.",
        ),
        omens=(
            "The chains on the front doors have a second padlock now.",
            "The chaperone's chair is empty. His coffee is still turning in the cup.",
            "The bell rings for a class, and every door on the top floor closes.",
            "The snow has reached the sills, and there is not one footprint in it.",
            "The sprinklers have been shut off at the main, and the wheel taken away.",
            "Down an empty corridor, the lockers click open one after another.",
            "The speakers crackle: “Five minutes, everybody. This is your five-minute call.”",
            "The snowplough slows at the school gates, reads a sign that somebody has put up, and goes on.",
            "A thread of smoke comes from under the door of a room that is quite cold.",
            "One of the sleeping bags in the gym is occupied. Nobody is missing from anywhere else.",
            "June's costume is back on its hanger, and somebody has let out the seams.",
            "The attendance sheet has been filled in for tomorrow. It is mostly absences.",
        ),
        elder="Principal Voss",
        secrets=(
            "{name} has found June's script in {other}'s locker, scorched along one edge.",
            "{other} went back towards the prop room that night. {name} saw, and has never asked why.",
            "The fire alarm rang six minutes late. {name} knows who was standing next to it: {other}.",
        ),
        shame="what happened to June",
        figure="the plaster mask",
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
        findings=(
            "There is straw on the back seat of a locked car, and on the stairs of two houses.",
            "The prints in the sawdust go heavy, light, heavy, light.",
            "It was at both ends of town within ten minutes. No road on the map does that.",
            "The cattle gate has been lifted off its pins and set down gently, ten yards away.",
            "The same scarecrow is in the back of every picture from the fair. Its head turns, from one to the next.",
            "One of them finds a toy truck in their mailbox, with a doll at the wheel.",
            "A piece of headlight glass has been set in a locket.",
            "The grass round the white cross is clipped short, and the shears are still warm from somebody's hand.",
            "A torn wristband lies in the maze. It is the orange kind, that only the helpers had.",
            "The deputy's schedule is taped inside a feed bin, with the gaps ringed.",
            "Out in the corn, a bicycle bell rings twice.",
            "The book from the funeral has a name in it that has been inked over, by the same pen.",
            "A bus pass is trodden into the mud. The photo is gone, but it is for their own route.",
            "Eli's last note says: “On my way, wait up.” It does not say to whom.",
            "They always say that there were five in the truck. It has six seat belts, and all were fastened.",
        ),
        omens=(
            "Along the whole of Route 9, the scarecrow poles are bare.",
            "The carousel starts up by itself, a little too slowly.",
            "A single headlight comes over the hill, stops, and goes dark.",
            "The corn is moving in one straight line, against the wind.",
            "The prize bears at the shooting gallery have all had their eyes unpicked.",
            "The deputy's car sits at the stoplight, through green after green, with nobody in it.",
            "The crows have come down to wait, in a row, on the fairground fence.",
            "The fortune-telling machine pushes out card after card, all blank.",
            "A combine starts up, far out in the dark, with no lights.",
            "Fresh skid marks have been painted on the road, exactly where the old ones were.",
            "The cattle have crowded into one corner of the field, all facing the same way.",
            "A bicycle wheel rolls out of the corn, crosses the road, and lies down.",
        ),
        secrets=(
            "{name} has found a bill for one headlight, made out to {other}.",
            "{other} walked back along Route 9 before dawn. {name} saw, and has never asked why.",
            "Eli's phone made one last call. {name} has just recognised the number as {other}'s.",
        ),
        elder="Deputy Crane",
        shame="what happened to Eli",
        figure="the scarecrow",
        motive="I said stop. I said it twice, and somebody turned the radio up. He was alive until morning.",
    ),
}  # fmt: skip
