"""What to do next, from one player's view alone. It serves /next, the demo's companions and the simulator."""

from dreadpost_rules.game import Advice, Blank
from dreadpost_rules.names import listed
from dreadpost_rules.slasher import menus, moves, offscreen_lines, scene_lines
from dreadpost_rules.slasher.characters import NameDice
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.inheritance import Claim
from dreadpost_rules.slasher.labels import LABELS_A_CONFLICT, TO_LABEL
from dreadpost_rules.slasher.locations import NEW
from dreadpost_rules.slasher.offscreen import OMEN_DIE, OfferOmen, ProposeClue
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.scenes import EndScene
from dreadpost_rules.slasher.stories import ANYTOWN
from dreadpost_rules.slasher.tactics import add_line, arm, confront, in_conflict, quarrel, strike, undiscovered
from dreadpost_rules.slasher.teenagers import QuickJoin
from dreadpost_rules.slasher.view import Sheet, SlasherView
from dreadpost_rules.table.talk import Say


def advise(view: SlasherView) -> Advice | None:
    me = view.sheet_of(view.table.viewer.seat)
    if me is None:
        why = "You get a ready-made teenager, with ties to the others. /game join makes your own."
        return Advice("Join the cast", why, QuickJoin()) if moves.JOIN.offered(view) else None
    if view.table.phase != "playing":
        return add_line(view, me)
    steps = (
        in_conflict,
        _reveal,
        _frame_now,
        strike,
        _arm,
        confront,
        quarrel,
        _speak,
        _last_line,
        add_line,
        _frame_ahead,
        _off_screen,
    )
    return next((advice for step in steps if (advice := step(view, me))), None)


def _reveal(view: SlasherView, me: Sheet) -> Advice | None:
    if moves.CLAIM.offered(view):
        why = "The slashers pick in turn. /slasher claim lists what you would rather have."
        return Advice("Take the biggest dice", why, Claim(), private=True)
    if not moves.IDENTIFY.offered(view) or view.you.ballot:
        return None
    why = "It is whoever the table says it is. /slasher case has the clues, and who was on screen with the slasher."
    return Advice("Say who you think it was", why, Identify(suspects=""), menus.ballot(view), private=True)


def _frame_now(view: SlasherView, me: Sheet) -> Advice | None:
    role = "" if view.revealed else " You play the slasher in it."
    return _frame(view, f"It is your turn to set a scene for the others.{role}") if moves.FRAME.offered(view) else None


def _frame_ahead(view: SlasherView, me: Sheet) -> Advice | None:
    # A frame for after the reveal could not know of it.
    reveal_is_near = not view.revealed and not view.rolled and TO_LABEL - view.labelled <= LABELS_A_CONFLICT
    if not moves.FRAME_AHEAD.offered(view) or view.you.holding or reveal_is_near:
        return None
    return _frame(view, "You frame next. Write it now, in secret, and it opens the moment this scene ends.")


def _frame(view: SlasherView, why: str) -> Advice:
    idea, early = view.you.ideas[0], view.scene_card is not None
    frame = Frame(location=idea.location + NEW, cast=", ".join(idea.cast), theme=idea.theme)
    what = f"Frame scene {view.scene + 1}: {listed(idea.cast)} at {idea.location}"
    blanks = [Blank("text", "Set the scene", idea.hook), *([] if view.revealed else [menus.theme(idea.theme)])]
    return Advice(what, f"{why} An idea: {idea.hook}", frame, blanks, private=early)


def _arm(view: SlasherView, me: Sheet) -> Advice | None:
    return None if view.conflict else arm(view, me)


def _speak(view: SlasherView, me: Sheet) -> Advice | None:
    calm = not view.conflict and (view.quiet or (view.lull and not view.revealed))
    if not (moves.END_SCENE.offered(view) and calm and me.in_scene) or me.slasher or view.you.spoken:
        return None
    if view.theme == "quiet" and (found := _discovery(view, me, "Nothing is hunting you just now.")):
        return found
    if view.finale and view.finales == 1:
        example = view.line(scene_lines.LAST_RESOLVE, view.number(me))
    else:
        example = view.line(scene_lines.RESOLVE if view.revealed else scene_lines.OPENINGS, view.turn(me))
    why = "You are on screen, and so far it is quiet. An ordinary post in the channel does as well."
    blank = Blank("text", "What do you say or do?", example)
    return Advice(f"Play {me.name} in this scene", why, Say(text=""), [blank])


def _last_line(view: SlasherView, me: Sheet) -> Advice | None:
    if not moves.END_SCENE.offered(view) or view.conflict or not view.awaits(me.seat):
        return None
    if me.slasher or not me.in_scene:
        example = view.line(scene_lines.TAUNTS if me.slasher else scene_lines.CUTS, view.scene)
    elif view.theme not in ("attack", "search"):
        example = view.line(scene_lines.PARTINGS, view.turn(me))
    elif view.fallen:
        example = view.line(scene_lines.MOURNING, view.turn(me), dead=listed(view.fallen))
    else:
        example = view.line(scene_lines.VOWS if view.revealed else scene_lines.LAST_LINES, view.turn(me))
    why = "The scene ends when its players have each marked a last line."
    return Advice("Write your last line", why, EndScene(), [Blank("text", "Your last line", example, required=False)])


def _off_screen(view: SlasherView, me: Sheet) -> Advice | None:
    """One thing at a time, and the next once the story has moved. An omen is best before the strike."""
    if view.you.offered or view.scene_card is None:
        return None
    steps = (_clue, _omen, _cutaway) if view.rolled else (_omen, _clue, _cutaway)
    return next((advice for step in steps if (advice := step(view, me))), None)


def _omen(view: SlasherView, me: Sheet) -> Advice | None:
    if not moves.OMEN.offered(view) or view.scene_card is None:
        return None
    why = f"You are off screen. Tell something that happens meanwhile: a d{OMEN_DIE} for the slasher, or against it."
    living = [each.name for each in view.sheets if each.alive and not each.slasher]
    # The premise's own are spread among the rest.
    omens, number = sorted((*view.story.omens, *offscreen_lines.OMENS), key=lambda line: line[::-1]), view.omens_offered
    omen = view.line(omens, number, someone=living[number % len(living)])
    luck = view.line(offscreen_lines.BREAKS, number)
    blanks = [menus.omen(), Blank("text", "What happens?", omen, examples={"True": luck})]
    return Advice("Offer an omen or a lucky break", why, OfferOmen(), blanks)


def _clue(view: SlasherView, me: Sheet) -> Advice | None:
    if not moves.CLUE.offered(view):
        return None
    if view.revealed:
        flashbacks = {c: view.line(offscreen_lines.FLASHBACKS, len(view.unexplained), clue=c) for c in view.unexplained}
        gain = ", and they cannot roll it in their next conflict."
        if view.conflict:
            more = "If there is another, they" if view.finale else "In the next, they"
            gain = f". It is too late to change this conflict's dice. {more} cannot roll it."
        why = f"Show how it pointed to {view.slasher_name} all along{gain}"
        blanks = [
            menus.one_of("clue", "Which clue?", view.unexplained),
            Blank("text", "The flashback", flashbacks[view.unexplained[0]], examples=flashbacks),
        ]
        return Advice("Explain a clue", why, ProposeClue(clue=""), blanks)
    why = "You are off screen. What you propose becomes one of the slasher's labels, unless a framer has a better idea."
    findings = {k: v for story in (ANYTOWN, view.story) for k, v in zip(story.clues, story.findings, strict=True)}
    finding = findings.get(view.you.clue.rpartition(" ")[0], offscreen_lines.FINDING)
    blanks = [
        Blank("clue", "The clue", view.you.clue, limit=60),
        Blank("text", "How does it come to light?", finding, required=False),
    ]
    return Advice("Propose a clue", why, ProposeClue(clue=""), blanks)


def _cutaway(view: SlasherView, me: Sheet) -> Advice | None:
    if not moves.NAME_DICE.offered(view) or me.in_scene or me.seat == view.director:
        return None
    return _discovery(view, me, f"{me.name} is off screen.")


def _discovery(view: SlasherView, me: Sheet, occasion: str) -> Advice | None:
    if not (entries := undiscovered(view, me)):
        return None
    why = f"{occasion} Show us another side of {me.name}, and name dice that you can roll from then on."
    name = entries[0].rpartition(" ")[0]
    friend = next((each.name for each in view.sheets if each.name in name.split()), "my family")
    tie = view.line(offscreen_lines.TIES, 2 * view.number(me) + len(entries), friend=friend)
    blanks = [
        Blank("entries", "What do we learn? A name, and its dice", entries[0], limit=200),
        Blank("text", "How does it show?", offscreen_lines.TRAITS.get(name, tie)),
    ]
    what = f"{'Open up as' if me.in_scene else 'Cut away to'} {me.name}"
    return Advice(what, why, NameDice(entries=""), blanks)
