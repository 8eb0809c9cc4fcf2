"""Examples of prose, which a form shows as hints and the bot's own players post."""

from collections.abc import Sequence

OPENINGS = (
    "“Okay, very funny. Whoever that is, you can come out now.”",
    "“Did anyone else hear that stop?” I hold my breath and listen.",
    "“For the record, I voted for going home.” I stay where I can see the way out.",
    "“Nobody touch anything.” My voice comes out much smaller than I meant it to.",
    "“It's a year ago tonight. Tell me I'm not the only one who counted.”",
    "“We said we'd never talk about it. Well, somebody has been talking.”",
    "I try my phone again, holding it over my head. Nothing. “Five minutes, and then we go.”",
)
FINDS = (
    "I feel around in the dark until my hand closes on something. The {thing} will have to do.",
    "“I'm not going another step with empty hands.” I take the {thing}.",
    "I nearly trip over the {thing}. It is heavier than it looks, and that helps.",
    "“Laugh if you want,” I say, and pick up the {thing}.",
    "Somebody has left the {thing} right where I would find it. I take it anyway.",
)
STRIKES = (
    "It was behind you a moment ago. Now it is in front.",
    "It tilts its head, and keeps walking.",
    "Something metal drags along the wall, in no hurry at all.",
    "The light goes out. When it comes back, there is one more of you than there was.",
    "What you took for a shadow takes a step.",
    "It has been here all along, close enough to touch, waiting for you to turn round.",
    "A door bangs on the far side. You all look that way, and it comes from the other.",
)
UNMASKED_STRIKES = (
    "“Don't look at me like that, {victim}. You've known me for years.” I bring up the {weapon}.",
    "I knock first, the way I always did. “It's only me, {victim}.” Then I come in with the {weapon}.",
    "“You always hide in the same places, {victim}.” I let the {weapon} scrape along behind me.",
)
LAST_STRIKES = (
    "“Everybody's here. Good. I want you all to see my face.” I drop the mask and come at you with the {weapon}.",
    "I get up again. I will always get up again. “We aren't finished, {victim}.”",
)
LURKS = (
    "I stay just outside the light, and listen to them plan. It is a good plan. I make a note of it.",
    "Not yet. I leave the mask where they will find it, and go to see about the cars.",
    "I hum a few bars, just loud enough, and I am gone before they can turn round.",
)
EFFORTS = {
    "Fleeing": (
        "I run, and I do not look back, and then I look back.",
        "“Go, go, go!” I pull everything I pass down behind me.",
        "I go through a gap that is much too small, and leave half my jacket in it.",
        "I throw a shoe one way and crawl the other.",
        "I know a way out of here. I am almost sure that I know a way out of here.",
    ),
    "Fighting": (
        "I wait until it is close, and kick for the knee.",
        "I put my shoulder down and go straight at it, yelling.",
        "I throw everything in reach, and then I start on the things that are not.",
        "“Hey! Over here!” It turns. I had not planned any further than that.",
        "I grab for the mask. I want to see who it is.",
    ),
    "Social": ("“Look me in the eye and say that again.”", "“Just listen to me for one minute. Please.”"),
}
ARMED = (
    "I get both hands on the {thing} and swing.",
    "I keep the {thing} between us and stand my ground. “Come on, then.”",
    "I let it come one step closer, and put everything I have behind the {thing}.",
)
RECKONINGS = (
    "“We were friends, {slasher}.” I am crying, and I hit as hard as I can.",
    "“We should have told the truth, {slasher}. But this stops tonight.”",
    "“You want somebody to blame, {slasher}? Here I am.”",
    "“Look at me, {slasher}. Look at what you've done.” I go in low.",
    "I am done running. I go for {slasher} before I can think better of it.",
)
BLOWS = {
    "Pursued": ("I tear loose, but {it} has had a good look at me now.", "I get clear. Behind me, {it} says my name."),
    "Alone": ("I go over the edge into the dark, and every other voice gets far away.",),
    "Unprepared": ("My hands go numb. I cannot hold on to anything, but I am still up.",),
    "Foolish": ("I am knocked flat, and come up too angry to be careful.", "I hit my head, and start laughing."),
    "Bloodied": (
        "My arm is open to the elbow. I stay on my feet.",
        "Something warm runs into my eye. I keep going.",
        "I think that {it} has missed, until I see my shirt.",
    ),
    "Lame Duck": ("My ankle turns with a crack. I go on, on the other one.",),
}
SLASHER_BLOWS = (
    "It goes down. It lies quite still. Then it sits up.",
    "It staggers, looks at the place where it was hit, and comes on.",
    "That would have stopped anybody else.",
)
UNMASKED_BLOWS = ("I spit blood, and smile. “There you are. I knew you had it in you.”", "“That hurt. Do it again.”")
GIVES = (
    "I am pinned to the wall. Then, for no reason that I can see, {it} lets go.",
    "I curl up and wait. When I open my eyes, {it} has gone.",
    "My legs quit. For a long moment {it} stands over me, as if counting, and then walks away.",
    "I play dead. I do not think that {it} is fooled. I think that I am being saved for later.",
    "“Please,” I say, and {it} seems to have been waiting to hear that.",
)
RETREATS = (
    "It steps back into the dark. By the time anyone finds a light, there is only a wet mark on the ground.",
    "It falls out of sight. Nobody hears it land.",
    "It stops, as if someone had called it in for supper, and is gone.",
)
DEATHS = (
    "I think: somebody should tell my mom. Then I do not think anything.",
    "“It should have been me that night,” I say. It seems to agree.",
    "I get one hand to the way out. It is so close.",
    "“I'm sorry,” I say, and I mean for last year.",
    "It does not hurt as much as I thought. It is only very cold.",
)
SLASHER_DEATHS = ("The {weapon} slips out of my hand. “I only wanted one of you to say it.”",)
LAST_LINES = (
    "“That was not a prank.” I cannot get my hands to stop.",
    "“It knew us. Did you see? It knew exactly who we were.”",
    "“We find the others, and nobody goes anywhere alone.”",
    "“Where was everybody else just now? I mean it. Where were they?”",
    "I am sick behind the nearest wall. Then I wipe my mouth. “Let's go.”",
    "“This is about last year. You know it is.”",
    "“It moved like somebody I know.” I wish that I had not said it.",
)
MOURNING = (
    "I say {dead}'s name twice. Then I make myself stand up, and run.",
    "“We can't just leave {dead}.” We leave.",
)
RESOLVE = (
    "“{slasher} is out there listening. So keep your voice down, and stay close.”",
    "“I keep thinking that there has been a mistake. It's {slasher}.”",
    "“{slasher} knows how every one of us thinks. So we do something stupid.”",
    "“If we get out of this, we tell them what happened last year. All of it.”",
    "“I sat next to {slasher} all year. I lent them a pen.”",
)
VOWS = (
    "“No more running from {slasher}.”",
    "“We find whoever is left, and we finish it.”",
    "“{slasher} bleeds like anybody. Remember that.”",
    "“It will be light soon. I mean to see it.”",
    "I count who is left, and then I stop counting.",
)
CUTS = (
    "Far off, a dog starts barking, and is hushed.",
    "The camera stays on the empty place a little too long.",
    "Somewhere close by, someone crosses a name off a list.",
    "The wind drops. It is hours yet until morning.",
    "Footprints lead away, towards the only other light in town.",
)
TAUNTS = ("“Run along. I know where you are going.”", "I wipe the {weapon} clean, and take my time about it.")
OMENS = (
    "Every clock in town has stopped at the same minute.",
    "All the parked cars have their hoods up, and the same part missing.",
    "A phone rings in an empty office, twenty times, and is picked up.",
    "The birds go up from the trees around the {place}, all at once.",
    "The last streetlight on the way to the {place} flickers, and gives up.",
    "Somebody has been round the {place} already, oiling the hinges.",
    "The sheriff's car stands in the road with its door open and its radio talking.",
    "A class photograph is nailed to a tree. Some of the faces are circled.",
    "Fog comes in low, and the way back is gone.",
    "A whetstone lies on a step, still wet.",
    "The emergency line plays a recording of somebody breathing.",
)
BREAKS = (
    "The clouds tear open, and for a minute the {place} is as bright as day.",
    "A board at the {place} has been rotten for years, and only the slasher does not know which.",
    "The power comes back, and every lamp and radio with it.",
    "Very far away, and getting no farther, there is a siren.",
    "The slasher is favouring one side. Somebody hurt them worse than they knew.",
    "A dropped phone lights up with a message from home: stay alive, we're coming.",
    "The sky in the east is not quite black any more.",
)
CLUES = (
    "Meanwhile, something turns up that nobody was meant to find.",
    "Across town, a detail from earlier tonight stops seeming like an accident.",
    "In a drawer that should have been locked, there is a thing that only one of them could have kept.",
    "An old snapshot shows more than anyone noticed at the time.",
    "Somebody says one word too many, and the room goes quiet.",
)
CUTAWAYS = (
    "I am sitting on the back steps, working out who I would call if the phone worked.",
    "I go looking for the others, and keep finding the places where they have just been.",
    "I lock myself in a washroom, run the tap, and tell the mirror what I am going to do.",
    "I have started a note to my family three times. It keeps turning into a list of exits.",
    "I find the keys to somebody's car, and sit in it, and do not drive away.",
    "I have been telling everyone that I am fine. Now that there is nobody to tell, I sit down.",
    "I go through my pockets, and lay out everything that I own on a wall.",
    "I try to remember exactly where each of us was standing, a year ago.",
    "I hear a scream, a long way off. I am surprised to find that I am walking towards it.",
)
FLASHBACKS = (
    "Flashback: it was there in front of everyone, all along. “{clue}.” Of course it was {slasher}.",
    "“{clue}.” Who else could that have been? And now that they know, {slasher} cannot use it.",
    "Last year again, for a moment: {slasher} at the edge of the picture, not smiling. “{clue}.”",
)


def one(lines: Sequence[str], turn: int, **names: str) -> str:
    return lines[turn % len(lines)].format(**names)
