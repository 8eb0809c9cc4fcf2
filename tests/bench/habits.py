"""What the people of one table do in a day. Each deed waits for its effect, and fails if it had none."""

import asyncio
import math
from functools import partial
from itertools import count, cycle

from sqlalchemy import select

from dreadpost.engine.loader import GameLoader
from dreadpost.store.schema import journal
from dreadpost_rules.slasher.attacks import Commit
from dreadpost_rules.zombie.day import Act
from tests.bench.parties import NARRATION
from tests.bench.rig import BOOKS

# For each table and day. docs/performance.md gives the reasons.
PROSE, TALK, ELSEWHERE, EDITS, DELETIONS = 15, 5, 100, 2, 1
MEDIAN_LENGTH, MEAN_LENGTH = 63, 130
MOST_MOVES_A_VISIT = 4
_serial = count()


class Habits:
    def __init__(self, stage, table, kind, rng, tally):
        self.stage, self.table, self.kind, self.rng, self.tally = stage, table, kind, rng, tally
        self.general, self.loader = table.channel.guild.channel("general"), GameLoader(stage.database, BOOKS)
        self.absentees, self.posts = cycle(table.players[::-1]), []

    def plan(self):
        """A day's deeds, in order. Each day another player stays away, so that reminders and deadlines fall."""
        absent = next(self.absentees)
        present = [user for user in (*self.table.players, self.table.host) if user is not absent]
        deeds = [partial(self.visit, user) for user in present]
        for deed, times in ((self.write, PROSE - EDITS - DELETIONS), (self.chat, TALK)):
            deeds += [partial(deed, self.rng.choice(present)) for _ in range(times)]
        self.rng.shuffle(deeds)
        for deed in [self.edit] * EDITS + [self.delete] * DELETIONS:
            at = self.rng.randrange(len(deeds))
            deeds[at:at] = partial(self.write, self.rng.choice(present)), deed
        return deeds

    def prose(self):
        """Of a log-normal length, and with a number by which to find it in the journal."""
        spread = math.sqrt(2 * math.log(MEAN_LENGTH / MEDIAN_LENGTH))
        length = round(self.rng.lognormvariate(math.log(MEDIAN_LENGTH), spread))
        return f"{(NARRATION * 7)[:length].strip()} No{next(_serial):06}."

    async def write(self, user):
        self.posts.append(post := user.say(self.table.channel, self.prose()))
        await self._until(journal.c.message == post.id, "prose posts")

    async def chat(self, user):
        user.say(self.table.channel, "((Back after dinner.))")
        for _ in range(ELSEWHERE // TALK):
            user.say(self.general, self.prose())
        self.tally.update({"lines of table talk": 1, "messages elsewhere": ELSEWHERE // TALK})

    async def edit(self):
        post = self.posts.pop()
        post.author.edit(post, text := self.prose())
        await self._until(journal.c.events.contains(text), "edits")

    async def delete(self):
        post = self.posts.pop()
        self.table.channel.remove(post)
        await self._until(journal.c.events.contains(post.content), "deletions", there=False)

    async def visit(self, user):
        """Looks at /next and /sheet, and makes the moves that the game wants."""
        await self._look(user, "next")
        if user in self.table.players:
            await self._look(user, "sheet")
            if self.kind == "any":
                await self.rng.choice((self._by_post, self._by_command))(user, {"what": "Spot vs 15"})
        for _ in range(MOST_MOVES_A_VISIT):
            record = await self.loader.game(self.table.id)
            if not (advice := record.rules.advise(view := record.view(record.seat_of(user.id)))):
                break
            if (dice := _dice_for(advice, view)) and (way := self.rng.choice((self._by_post, self._by_command, None))):
                await way(user, dice)
            elif not await self._by_button(user, advice):
                break

    async def _by_post(self, user, dice):
        post = user.say(self.table.channel, f"{self.prose()} [[{' vs '.join(dice.values())}]]")
        # A refused move still leaves its post in the story.
        made = journal.c.events.contains(f'"{self.kind}.')
        await self._until((journal.c.message == post.id) & made, "posted moves")

    async def _by_command(self, user, dice):
        await self._move(user, user.slash(self.table.channel, "tag", **dice), "moves by command")
        await self._move(user, user.slash(self.table.channel, "roll", narration=self.prose()), "moves by command")

    async def _by_button(self, user, advice):
        page = await self._look(user, "next")
        if "Do it" not in page.message.buttons:
            return False
        pressed = await user.click(page, "Do it")
        if pressed.form:
            answers = advice.answers(self.rng.randrange)
            pressed = user.submit(pressed, {field: answer for field, answer in answers.items() if answer})
        return await self._move(user, pressed, "moves by button")

    async def _look(self, user, command):
        self.tally["pages"] += 1
        return await user.slash(self.table.channel, command)

    async def _move(self, user, interaction, what):
        if any("Confirm" in message.buttons for message in (await interaction).messages):
            interaction = await user.click(interaction, "Confirm")
        return await self._until(journal.c.request == interaction.id, what)

    async def _until(self, condition, what, *, there=True):
        """Waits for the journal to show a deed, and for all that the bot sends because of it."""
        query = select(journal.c.move).where(journal.c.game_id == self.table.id, condition)
        for _ in range(2000):
            await asyncio.sleep(0.004)
            if bool(await self.stage.database.read(lambda connection: connection.execute(query).first())) == there:
                await self.stage.quiet(self.table)
                self.tally[what] += 1
                return True
        shown = [message.text[:300] for message in self.table.channel.by_id.values()]
        raise AssertionError(f"One of the {what} was not made: {shown[-4:]}")


def _dice_for(advice, view):
    """The options of /tag, if a roll is what is advised."""
    match advice.command:
        case Act(trait=trait, tools=tools, against=key, warned=False, unseen=False):
            return {"what": ", ".join([trait, *tools]), "against": next(f.name for f in view.fronts if f.key == key)}
        # Its subclass opens a conflict.
        case Commit(kind=Commit.kind):
            return {"what": "all"}
    return None
