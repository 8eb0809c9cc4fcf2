"""What the demo's companions say that they try, on the island of Low Water."""

LEADING = {
    "The coach party": "I walk out to meet them, pointing at the sea like somebody who knows a short cut.",
    "The net": "I get a boat hook into the mesh and look round for something heavy to tie it to.",
    "The lifeboat crew": "I wedge the side door with an oar and wait behind it, counting the beeps.",
    "Under the sand": "I lay planks across the beach and edge along them, prodding.",
    "The diver": "I lean over the quay with a spanner. Three rungs to go, so about three hours.",
    "The collies": "I stand very straight and say “That'll do” in the farmer's voice.",
    "The men from the yacht": "I offer to go through their list with them, slowly, while the tide takes their dinghy.",
    "The lowest tide of the year": "I light the gorse along the dunes and take the only gap myself.",
    "Salt in the well": "I go down on the bucket rope with a torch in my teeth, feeling for the cold spot.",
    "The tins with no labels": "I shake each tin next to my ear, and make three piles.",
    "The container": "I row out at slack water with every rope that we own.",
    "Nothing left to burn": "I walk the north bog, stamping, until it sounds different.",
    "The sheep have left": "I go over the edge backwards, making what I hope is a reassuring noise.",
    "The turbine": "I climb the mast with an oar strapped to my back, and do not look down.",
    "The honesty box": "I take the crossword to her grave, and read her the clues.",
    "The boat": "I prise the roof off the shed and start pushing tarred wool into the seams.",
    "The ringed one": "I lie in the hide with the warden's binoculars, reading ankles.",
    "Why the seals are well": "I put on a wetsuit and wriggle up to the smallest one, sideways.",
    "The vet's fridge": "I have forty minutes of dry road. I take the wheelbarrow, and run.",
    "The shipping forecast": "I sit up with the radio and copy down every number that she says.",
    "The mussel beds": "I line up six pans on the stove, and time each one.",
    "The school microscope": "I take apart everything on the island that has a lens in it.",
    "The leper's garden": "I go round the priory with the herbal, holding each weed up to the picture.",
    "The spinning": "I tape the tubes to the spokes, turn the bicycle over, and pedal with my hands.",
    "The refuge box": "I wade out before two, so as to be there when it dials.",
    "One too many": "I sit down at the extra place, and ask who else has been seeing somebody there.",
    "The telescope": "I put every twenty pence on the island in one jar, and call a meeting.",
    "Fog": "I tie a line to the door handle and step out, talking loudly.",
    "The family you turned back": "I walk down to the car at last, and open the passenger door.",
    "The singing": "I go out on the slipway with the pub's accordion.",
    "The birthday": "I find flour and a candle, and then I fetch the spade.",
    "The walk home": "I put my own packed bag on the breakfast table, and wait.",
}
# For a threat that the visitor wrote as GM, or a friend who has turned.
UNFORESEEN = "Somebody has to. I roll up my sleeves and go first."
HELPING = (
    "“You are not doing that alone.” I fetch my coat.",
    "I take the other end, and try not to think about it.",
    "I had a better idea, but there is no time, so I help with this one.",
    "I arrive late and out of breath, with the thing that everyone forgot.",
    "I watch how it went wrong the first time, and come at it from the other side.",
    "I hold the lamp steady, and say that it is going well.",
    "“Move over.” I have done something a little like this before.",
)
WELCOME = (
    "Day 2 on Skerrow, and the dead cross from the mainland at every low tide. "
    "Clear two of the four stacks of threats and you are safe. Marta, what do you do?"
)


def attempt(threat: str, *, leads: bool, turn: int) -> str:
    return LEADING.get(threat, UNFORESEEN) if leads else HELPING[turn % len(HELPING)]
