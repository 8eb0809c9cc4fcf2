"""The words for what happens in every game."""

from dreadpost.messages.post import AMBER, BLOOD, BONE, BRUISE, NIGHT, Button, Post
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, mention, names, plain, quote, room_link, small, when
from dreadpost_rules.model import MAIN_ROOM, Instant
from dreadpost_rules.table import events as e
from dreadpost_rules.table.ending import EpilogueTaken
from dreadpost_rules.table.superseding import Superseded

MY_TURN = Button("What can I do?", "sheet")
COME_BACK = Button("I'm back", "back", style="success")
RECAP, AWAY = Button("Recap", "recap"), Button("I'll be away", "away")
REPLACE = Button("Replace a player", "replace")
BOOK = Button("Get the book", "export")
RESUME = Button("Resume", "resume")
X_CARD = Button("Play the X-card", "xcard", style="danger")
REMINDER_BUTTONS = (RECAP, AWAY)


def speaker_line(event: e.Said) -> str:
    return f"{bold(event.name)} (NPC)" if event.npc else bold(event.name)


def stopped(until: Instant, *, can_cut: bool) -> str:
    drop = (
        "**Cut the scene** drops it at no cost to anybody, and I do not say who pressed it."
        if can_cut
        else "The GM, or a table with none, can take back the last move or change the story."
    )
    return lines(
        f"**Play is stopped** by the X-card until {when(until)}: no dice, moves or deadlines. You can still talk.",
        f"{drop} **Resume** goes on as things stand.",
    )


def ways_on(*, can_cut: bool) -> list[Button]:
    return [Button("Cut the scene", "cut scene") if can_cut else Button("Take back the last move", "undo"), RESUME]


def ballot(number: int, suffix: str = "") -> tuple[Button, Button]:
    return (
        Button(f"Agree{suffix}", "vote", f"vote{number}", "yes", "success"),
        Button(f"Object{suffix}", "vote", f"vote{number}", "no", "danger"),
    )


@tell.register
def _(event: e.Started | e.SeedRetired | Superseded) -> Told:
    return None


@tell.register
def _(event: e.DiceSealed) -> Told:
    # A spoiler and not details: it binds the bot's host only if Discord holds it.
    return small(f"The dice are sealed, to be checked after the end: ||`{event.seed_hash}`||")


@tell.register
def _(event: e.Restored) -> Told:
    return Post(
        "This game has been restored from a backup, and any later moves are lost. `/board` shows how it stands. "
        "Its dice may have been seen since, so it has new ones.",
        AMBER,
    )


@tell.register
def _(event: e.SeedPublished) -> Told:
    proof = f"Dice seed `{event.seed}`, salt `{event.salt}`. `dreadpost verify` checks every roll of an export."
    return Post(small(f"The dice can now be checked: ||seal `{event.seal}`||"), follows=True, details=proof)


@tell.register
def _(event: e.SettingsChanged) -> Told:
    changes = "; ".join(
        f"{name}: {bold(value.replace(chr(10), ' ') or 'none')}" for name, value in event.changes.items()
    )
    return Post(f"The table's settings have changed. {changes[0].upper()}{changes[1:]}")


@tell.register
def _(event: e.Left) -> Told:
    return Post(f"{bold(event.name)} leaves the game {event.when}".rstrip() + ".")


@tell.register
def _(event: e.Finished) -> Told:
    text = (
        f"{mention(event.host)}: closing the game, with `/game end`, opens its secrets to everyone in the book. "
        "Until then the ending can be undone. It closes by itself in a day."
    )
    return Post(text, pings=[event.host])


@tell.register
def _(event: e.Closed) -> Told:
    text = f"{bold(event.title)} is closed. `/game new` opens another game here."
    if not event.played:
        return Post(text)
    return Post(
        f"{text} **{BOOK.label}**, or `/game export`, gives you the whole story, secrets and all.", buttons=[BOOK]
    )


@tell.register
def _(event: EpilogueTaken) -> Told:
    return small(
        f"That is {bold(event.name)}'s epilogue in the book. To add more later, end a post with `[[epilogue]]`."
    )


@tell.register
def _(event: e.EpilogueWritten) -> Told:
    return Post(lines(f"### Epilogue: {plain(event.name)}", quote(event.text)), BONE)


@tell.register
def _(event: e.Said) -> Told:
    return Post(lines(speaker_line(event), quote(event.text)), NIGHT)


@tell.register
def _(event: e.Paused) -> Told:
    if event.x_card:
        words = "Somebody needs the story to leave this ground. Nobody has to say who, or why."
        text = lines("### X-card", words, stopped(event.until, can_cut=event.can_cut))
        return Post(text, BLOOD, buttons=ways_on(can_cut=event.can_cut))
    return Post(f"The clock is stopped until {when(event.until)}. You can still play meanwhile.", buttons=[RESUME])


@tell.register
def _(event: e.Resumed) -> Told:
    return Post(
        ("Play goes on." if event.x_card else "The clock runs again.")
        + (f" The next deadline is {when(event.due)}." if event.due else "")
    )


@tell.register
def _(event: e.Extended) -> Told:
    why = {
        "asked": "There is more time.",
        "outage": "I was offline for a while, so nobody loses their turn.",
        "substitute": "The new player needs time to catch up.",
    }
    return Post(f"{why[event.reason]} The deadline is now {when(event.due)}.")


@tell.register
def _(event: e.Reminded) -> Told:
    return Post(f"{plain(event.stake)} Time is up {when(event.due)}.", pings=event.seats, buttons=REMINDER_BUTTONS)


@tell.register
def _(event: e.WentDormant) -> Told:
    return Post("Nobody has moved for two weeks, so this game sleeps. Nothing is lost, and any move wakes it.")


@tell.register
def _(event: e.WentAway) -> Told:
    if event.since:
        return Post(f"{bold(event.name)} will be away from {when(event.since)} until {when(event.until)}.")
    return Post(f"{bold(event.name)} is away until {when(event.until)}, and is not awaited.", buttons=[COME_BACK])


@tell.register
def _(event: e.Excused) -> Told:
    text = f"The story goes on without {bold(event.name)}, who can come back at any time."
    return Post(text, buttons=[COME_BACK, REPLACE])


@tell.register
def _(event: e.Benched) -> Told:
    how = "sits out while their player is away" if event.away else "is benched after two missed deadlines"
    text = f"{bold(event.name)} {how}: safe, and not awaited."
    return Post(text, buttons=[COME_BACK] if event.away else [COME_BACK, REPLACE])


@tell.register
def _(event: e.Returned) -> Told:
    return Post(f"{bold(event.name)} {'is staying after all' if event.stays else 'is back'}.")


@tell.register
def _(event: e.Moved) -> Told:
    consent = ", and the consent of anyone who would lose a seat" * event.needs_consent
    who = "a player" if event.named[2:] else " or ".join(map(plain, event.named))
    active = f", or {who} plays on without voting" * bool(who)
    rule = small(
        f"This cannot be undone, so it takes a majority of all players{consent}. "
        "Only those who have long been silent, and stay so for 3 more days, are left out."
        if event.irreversible
        else f"A majority carries it. So does the deadline, unless somebody objects{active}."
    )
    text = lines(f"{bold(event.mover)} asks the table: {plain(event.question)}", rule)
    return Post(text, AMBER, pings=event.voters, buttons=ballot(event.number))


@tell.register
def _(event: e.SeatChallenged) -> Told:
    text = lines(
        f"**Your seat is at stake** in {bold(event.title)}, in {room_link(MAIN_ROOM)}. {bold(event.mover)} asks:",
        plain(event.question),
        "Press **Object**, or use `/vote` there, and it stops at once.",
    )
    return Post(text, BLOOD, buttons=ballot(event.number))


@tell.register
def _(event: e.Voted) -> Told:
    rest = "That settles it." if event.settles else "You can change your vote until it is settled."
    return Post(f"You {'agree' if event.in_favour else 'object'}. {rest}")


@tell.register
def _(event: e.Decided) -> Told:
    answer = "The table agrees." if event.passed else "The table says no."
    if event.obstacle or event.lapsed:
        answer = "It can no longer be done." if event.obstacle else "Too few agreed in time, so nothing changes."
    return Post(lines(small(plain(event.question.replace("\n", " "))), f"{answer} {plain(event.obstacle)}".strip()))


@tell.register
def _(event: e.Undone) -> Told:
    return Post(f"**Taken back:** {names(event.gists)}.", AMBER)


@tell.register
def _(event: e.HostChanged) -> Told:
    duty = "is now the GM, and sees every secret" if event.gm else "is now the host"
    return Post(f"{mention(event.host)} {duty}. `/help` explains the job.", pings=[event.host])


@tell.register
def _(event: e.GmDismissed) -> Told:
    return Post("From here on there is no GM. I keep the secrets and end the days, and disputes go to a vote.")


@tell.register
def _(event: e.DeputyChanged) -> Told:
    duty = "is now a deputy GM, and sees every secret" if event.serving else "is no longer a deputy GM"
    return Post(f"{mention(event.seat)} {duty}.")


@tell.register
def _(event: e.SeatGiven) -> Told:
    return Post(f"{mention(event.seat)} now plays {bold(event.name)}.", pings=[event.seat], buttons=[RECAP])


@tell.register
def _(event: e.SeatLost) -> Told:
    role = f"plays {bold(event.name)} in" if event.name else "runs"
    rest = "You are a deputy GM, with all your powers." if event.deputy else "If that is a mistake, ask a moderator."
    return Post(f"Somebody else now {role} {bold(event.title)}. {rest}", AMBER)


@tell.register
def _(event: e.GameMoved) -> Told:
    moved = f"{mention(event.by)} moved {bold(event.title)} to {room_link(MAIN_ROOM)}."
    return Post(f"{moved} Whoever can read that channel can read its story. `/game move` takes it elsewhere.", AMBER)


@tell.register
def _(event: e.Briefed) -> Told:
    text = lines(
        f"You now play {bold(event.name)} in {bold(event.title)}, in {room_link(MAIN_ROOM)}.",
        "Their sheet holds all that they know, secrets included, and **Recap** tells the story so far.",
    )
    buttons = [Button("My sheet", "sheet", style="primary"), RECAP, Button("How to play", "help")]
    return Post(text, BRUISE, buttons=buttons)


@tell.register
def _(event: e.RoomOpened) -> Told:
    return Post("The game goes on in this channel.", pings=event.seats) if event.room == MAIN_ROOM else None


@tell.register
def _(event: e.RoomLeft) -> Told:
    where = room_link(event.room)
    swap = "" if event.substitute is None else f", and let {mention(event.substitute)} in"
    text = lines(
        f"**Warning:** {mention(event.seat)} has left the team that plays in {where}, and may still read it.",
        f"Take them out in that channel's settings{swap}, or ask a moderator to.",
    )
    return Post(text, AMBER)


@tell.register
def _(event: e.RoomLost) -> Told:
    where, stopped = room_link(event.room), f"so the clock of {bold(event.title)} is stopped. No post is lost."
    if event.room != MAIN_ROOM:
        text = f"Nobody can play in {where}, one of the rooms of {bold(event.title)}. No post is lost."
        return Post(f"{text} If `/board` shows the clock stopped, mend that channel and use `/game resume`.", BLOOD)
    if event.locked:
        return Post(f"{where} is locked, {stopped} Have it unlocked, or use `/game move` in another channel.", BLOOD)
    advice = "Give me back my permissions and use `/game resume`, or use `/game move` in another channel."
    return Post(lines(f"I cannot post in {where}, {stopped}", advice), BLOOD)
