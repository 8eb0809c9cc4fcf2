"""The board. During a conflict it is that conflict's tracker."""

from dreadpost.games.slasher import actions, words
from dreadpost.games.slasher.buttons import CASE, MY_MOVES, table_buttons
from dreadpost.games.slasher.picture import TablePicture
from dreadpost.games.slasher.pictured import Card, Object, Pawn
from dreadpost.plugin import AMBER, BOOK, NIGHT, Post, bold, lines, mention, paragraphs, plain, small, when
from dreadpost.plugin import board as shared
from dreadpost_rules.names import listed, true_keys
from dreadpost_rules.slasher.characters import FEWEST_PLAYERS, MOST_PLAYERS
from dreadpost_rules.slasher.labels import TO_LABEL
from dreadpost_rules.slasher.lengths import LENGTHS
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.state import Source
from dreadpost_rules.slasher.view import Participant, Sheet, SlasherView

# The case board has them all.
LATEST_CLUES = 4


def board(view: SlasherView) -> Post:
    table, pinned = view.table, view.table.viewer.seat is None
    if not view.begun:
        return _lobby(view)
    playing, chapter = table.phase == "playing", f"{view.scene}-{view.conflicts}"
    top = paragraphs(
        lines(_heading(view), tracker(view)), lines("" if table.stopped else waiting(view), shared.clock(table))
    )
    buttons = [*(table_buttons(view) if playing else [shared.EPILOGUE, BOOK]), *shared.buttons(table)]
    if view.conflict and pinned:
        return Post(lines(top, small(_slasher(view))), AMBER, buttons=buttons, chapter=chapter)
    text = paragraphs(
        top,
        lines(*(_character(view, sheet) for sheet in view.sheets if not sheet.masked)),
        lines(
            _slasher(view), small(words.waiting_dice(view)), "" if pinned else _places(view), shared.house_rules(table)
        ),
    )
    # The sheet has a button for every move too.
    pages = [CASE, shared.MY_SHEET, shared.HOW_TO_PLAY]
    buttons = [*(button for button in buttons if button != MY_MOVES), *pages]
    return Post(text, NIGHT, buttons=buttons, picture=picture(view), chapter=chapter if playing else "over")


def tracker(view: SlasherView) -> str:
    conflict = view.conflict
    if conflict is None:
        return ""
    sides = [listed(_participant(each, view) for each in conflict.participants if each.side == side) for side in (0, 1)]
    return lines(
        f"**{conflict.arena}, exchange {conflict.exchange}**",
        words.stakes(conflict.sides, conflict.stakes),
        f"Proposed instead: {plain(conflict.proposed)}" if conflict.proposed else "",
        *(
            f"- {side}" + (f", with {words.best_of(hand)} left" if hand else "")
            for side, hand in zip(sides, conflict.hands, strict=True)
        ),
    )


def waiting(view: SlasherView) -> str:
    """What the game itself waits for, which comes before any vote."""
    if view.table.phase != "playing":
        return ""
    wait = view.table.waits[0]
    until = f" until {when(wait.due)}" if wait.due else ""
    who = f"**Waiting for** {listed(map(mention, wait.seats))}{until}" if wait.seats else ""
    return lines(who, small(plain(wait.stake)))


def picture(view: SlasherView) -> TablePicture:
    def pawns(card: int | None, *, cast: bool = False) -> tuple[Pawn, ...]:
        # Between its scenes a living slasher is nowhere.
        shown = (s for s in view.sheets if cast or not (s.slasher and s.alive))
        standing = (s for s in shown if s.card == card and s.in_scene == cast)
        return tuple(
            Pawn(s.name, s.active, s.seat is None, tuple(each.name for each in s.objects))
            for s in standing
            if s.alive or s.seat is not None
        )

    cards = tuple(
        Card(
            place.name or None,
            tuple(sorted(place.dice)),
            tuple(Object(each.name, _dice(each), each.fixed) for each in place.objects),
            pawns(index, cast=index == view.scene_card),
            present=index == view.scene_card,
        )
        for index, place in enumerate(view.places)
    )
    slashers = listed(sheet.name for sheet in view.sheets if sheet.slasher) if view.revealed else None
    # A pawn may stand on the scene's card without having been cast.
    off_screen = pawns(None) + (pawns(view.scene_card) if view.scene_card is not None else ())
    return TablePicture(view.table.title, view.scene, cards, view.labelled, TO_LABEL, slashers, off_screen)


def _dice(held: Source) -> str:
    return f"{spell(held.dice)}+1d4" if held.spotlight else spell(held.dice)


def _lobby(view: SlasherView) -> Post:
    cast = f"**Cast** ({len(view.table.players)}, and {FEWEST_PLAYERS} to {MOST_PLAYERS} play)"
    advice = lines(
        "**Quick join** gives you a ready-made teenager. Then the host starts the game.",
        "" if view.table.viewer.seat is None else _places(view),
    )
    premise = words.premise(view.story[:3]) or "There is no premise. The host can pick or write one."
    facts = paragraphs(premise, f"**Length:** {LENGTHS[view.length].meaning}")
    joining = [each.button() for each in (actions.QUICK_JOIN, actions.PREMISE, actions.OWN_PREMISE)]
    return shared.lobby(view.table, facts, cast, advice, joining)


def _heading(view: SlasherView) -> str:
    table = view.table
    if table.phase != "playing":
        moment = "The end"
    elif view.scene_card is not None:
        moment = f"Scene {view.scene}{', the finale' * view.finale}: {plain(view.places[view.scene_card].name)}"
    else:
        moment = "The reveal" if view.suspects or view.lots else f"Scene {view.scene + 1} is next"
    return f"### {plain(table.title)} · {moment}"


def _participant(each: Participant, view: SlasherView) -> str:
    awaited = each.awaited and not view.table.stopped
    notes = true_keys({"life at stake": each.mortal, "gave": each.gave, "awaited": awaited})
    return bold(each.name) + (f" ({', '.join(notes)})" if notes else "")


def _character(view: SlasherView, sheet: Sheet) -> str:
    framing, off_stage = sheet.seat is not None and sheet.seat == view.director, sheet.alive and not sheet.on_stage
    notes = [
        *true_keys({"the slasher": sheet.slasher, "the Protagonist": sheet.protagonist}),
        *(sheet.active if sheet.alive else ["Dead"]),
        *true_keys({"in the scene": sheet.in_scene, "framing": framing, "off stage": off_stage}),
    ]
    # The pinned board leaves that to its picture.
    carried = [plain(each.name) for each in sheet.objects]
    if carried and view.table.viewer.seat is not None:
        notes.append(f"carries {listed(carried)}")
    who = "(NPC)" if sheet.seat is None else mention(sheet.seat)
    return f"{bold(sheet.name)} {who}" + (f": {', '.join(notes)}" if notes else "")


def _slasher(view: SlasherView) -> str:
    mask = next((sheet for sheet in view.sheets if sheet.masked), None)
    if mask is None:
        return ""
    latest = ", ".join(map(words.entry, mask.entries[-LATEST_CLUES:]))
    progress = f"The slasher: {view.labelled} of {TO_LABEL} labelled. At {TO_LABEL}, you vote on who it is."
    return f"{progress} Latest: {latest}" if latest else progress


def _places(view: SlasherView) -> str:
    held = (
        (
            plain(place.name) or f"Card {number}",
            [*map(words.entry, place.objects), *([spell(place.dice)] if place.dice else [])],
        )
        for number, place in enumerate(view.places, 1)
    )
    return lines(*(small(f"{name}: {', '.join(things) or 'empty'}") for name, things in held))
