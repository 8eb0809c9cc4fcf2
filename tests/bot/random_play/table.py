"""One channel on the simulated server, its people, and the checks that follow every step."""

import contextlib
import sqlite3

from tests.bot.export.exporting import book_in, exported
from tests.bot.games.zombie.party import TRAITS
from tests.bot.random_play.model import Fate, Game, Model, Post
from tests.bot.server import Said

# In seconds. The bot may wait for so long to see whether a proxy sends a post again.
AWAITING_A_COPY = 7


class Table:
    def __init__(self, server):
        self.server, self.kind, self.model, self.log = server, "", Model(), []
        self.channel, self.backend = server.channel, server.env.backend
        # The host reads every book, and so is never replaced or erased.
        self.host, *self.guests = self.people = server.people("Gil Ann Bob Cy Di Ed")
        self.proxy = server.guild.create_webhook(self.channel, "Proxy")
        self.elsewhere, self.tags = server.guild.create_text_channel("drafts"), {}
        self.record, self.online = None, True
        self.backend.subscribers.append(self._watch)

    def _watch(self, event, message):
        if event == "MESSAGE_CREATE" and message["author"]["id"] == str(self.backend.bot_user.id):
            self.model.answered.add(int((message.get("message_reference") or {}).get("message_id", 0)))

    @property
    def game(self):
        return self.model.games[-1]

    @property
    def phase(self):
        return self.record.state.table.phase

    def seat(self, person):
        """None for whoever is neither a player nor a GM."""
        seat, state = self.record.seat_of(person.id), self.record.state
        return seat if seat in self.record.rules.players(state) or state.table.is_gm(seat) else None

    @property
    def seated(self):
        return [person for person in self.people if self.seat(person)]

    async def look(self):
        """Who plays whom, and whether the game is on, are the rules' to say. What a message means is not."""
        self.record = await self.server.record()
        state = self.record.state
        for seat, name in (dict.fromkeys(state.table.gms, "The GM") | self.record.rules.players(state)).items():
            self.game.names[seat].add(name)

    def new_post(self, person):
        seat = self.seat(person)
        # After the close only an epilogue is kept, and that step says what it expects.
        fate = {"lobby": Fate.GONE, "closed": Fate.OPEN}.get(self.phase, Fate.TOLD) if seat else Fate.GONE
        post = Post(person, self.game, seat, fate)
        if self.phase in ("over", "closed"):
            self.game.written_after_the_end.add(seat)
        self.note_voice(post)
        return post

    def note_voice(self, post):
        if post.seat and post.game is self.game:
            post.voices |= {self.record.rules.voice(self.record.state, post.seat)} - {None}

    def message(self, post):
        return next(each for each in self.channel.history() if each.id == post.ids[-1])

    async def send(self, post, text, *, to_be_copied=False):
        self.log.append(f"{post.writer.name} posts {text!r}")
        await self.posted(post, text, await post.writer.member.send(self.channel, text), to_be_copied=to_be_copied)

    async def posted(self, post, text, message, *, to_be_copied=False):
        post.ids, post.text = [message.id], text
        self.model.standing.append(post)
        if not to_be_copied:
            await self.server.wait(AWAITING_A_COPY)

    async def copy(self, post, text, heading=""):
        self.log.append(f"the proxy posts {heading + text!r}")
        post.ids.append((await self.proxy.send(heading + text, username=f"{post.writer.name}'s mask")).id)
        post.sender, post.text = "proxy", text

    async def edit(self, post, text):
        self.log.append(f"{post.writer.name} edits {post.text!r} to {text!r}")
        post.text = text
        self.backend.edit_message(self.channel.id, post.ids[-1], {"content": text})
        await self.server.env.settle()

    async def delete(self, message_id):
        self.log.append(f"deleted: {self.backend.get_message(self.channel.id, message_id).content!r}")
        self.backend.delete_message(self.channel.id, message_id)
        await self.server.env.settle()

    async def command(self, person, command, /, **options):
        """Confirms it, if it asks."""
        shown = {name: getattr(value, "name", value) for name, value in options.items()}
        said = await person.slash(command, **options)
        self.log.append(f"{person.name} sends /{command} {shown or ''}: {said.text[:90]!r}")
        return await self.click(person, "Confirm", said) if "Confirm" in said.labels else said

    async def click(self, person, label, on):
        said = await person.click(label, on)
        self.log.append(f"{person.name} presses {label}: {said.text[:90]!r}")
        return said

    async def menu(self, person, name, post):
        said = Said(await person.member.context_menu(self.channel, name, self.message(post)))
        self.log.append(f"{person.name} chooses {name} on {post.words}: {said.text[:90]!r}")
        return said

    async def decide(self, command, /, **options):
        """The host decides it, or else everybody agrees to it."""
        await self.command(self.host, command, **options)
        for person in self.seated:
            await self.look()
            for motion in self.record.state.table.motions:
                await person.slash("vote", answer="agree", number=motion.number)
        await self.look()

    async def wait(self, seconds):
        self.log.append(f"{seconds} seconds pass")
        await self.server.wait(seconds)

    @contextlib.asynccontextmanager
    async def outage(self):
        """The bot hears nothing of what is done inside, and then starts again."""
        self.log.append("the bot goes down")
        self.backend.subscribers[:], self.online = [self._watch], False
        yield
        self.log.append("the bot starts")
        await self.server.restart()
        self.online = True

    async def open_game(self, kind, pace):
        self.kind = kind
        self.model.games.append(Game(f"Story {len(self.model.games) + 1}."))
        options = {"zombie": {"scenario": "blank"}, "slasher": {"length": "evening"}, "any": {}}[kind]
        await self.command(self.host, "game new", game=kind, title=self.game.title, pace=pace, **options)
        for person in self.people[kind != "slasher" : 4]:
            await self.join(person)
        if kind == "zombie":
            await self.host.slash("gm threat add", stack="physical", name="Horde", level=16)
            await self.host.slash("gm threat add", stack="material", name="Winter", level=30)
        await self.look()

    async def join(self, person):
        sheet = {
            "zombie": {"traits": TRAITS, "tools": "Axe, Rope"},
            "slasher": {"quick": True},
            "any": {"entries": "Spot: 1d20+3"},
        }[self.kind]
        await self.command(person, "game join", name=f"{person.name}ika", **sheet)

    def _stored(self):
        with contextlib.closing(sqlite3.connect(self.server.database_url.removeprefix("sqlite:///"))) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return str([database.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in tables])

    async def check(self, *, every_book):
        await self.look()
        for game in self.model.games if every_book else [self.game]:
            self.model.check_book(game, book_in(await exported(self.host, title=game.title)))
        # Last, since what became of a closed game's posts during an outage is looked for at its next export.
        self.model.check_database(self._stored())
        self.model.check_replies()
