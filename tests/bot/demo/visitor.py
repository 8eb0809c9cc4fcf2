"""A visitor to the demo who does what its card says, without a browser."""

from contextlib import asynccontextmanager

from dreadpost.demo.session import opened
from dreadpost.plugin.interface import PLUGINS
from tests.bot.server import Person, labels, text_of


class Visitor(Person):
    def __init__(self, session):
        self.server, self.session, self.member = self, session, session.viewers[0]
        self.env = session.env

    @property
    def channel(self):
        return self.session.showing

    @property
    def name(self):
        return self.member.name

    @property
    def card(self):
        (card,) = [message for message in self.sees() if text_of(message).startswith("**Demo:")]
        return card

    @property
    def state(self):
        return self.session.seating.record.state

    @property
    def story(self):
        return "\n".join(map(text_of, self.session.channel.history()))

    async def sit(self, name):
        self.member = next(member for member in self.session.viewers if member.name == name)
        await self.session.react(self.member.id)

    async def do(self, action):
        """As the browser does, it lets the companions answer after every action but one that opens a form."""
        said = await action
        if not said.form:
            await self.session.react(self.member.id)
        return said

    async def press(self, label, on=None):
        said = await self.do(self.click(label, on or self.card))
        return await self.press("Confirm", said) if "Confirm" in said.labels else said

    async def follow_the_card(self):
        """Presses its first button, and then whatever that recommends."""
        said = await self.press(labels(self.card)[0])
        if "Do it" in said.labels:
            said = await self.press("Do it", said)
        if said.form and "Confirm" in (said := await self.fill(said)).labels:
            await self.press("Confirm", said)

    async def fill(self, shown):
        """Takes the first choice in each menu that needs one, and writes something new in each such box."""
        fields = {}
        for field in (part["component"] for part in shown.form["components"]):
            options = field.get("options")
            if options and not any(option.get("default") for option in options):
                if field.get("required", True) or field["custom_id"] == "location":
                    fields[field["custom_id"]] = options[0]["label"]
            elif not options and field.get("required", True) and not field.get("value"):
                fields[field["custom_id"]] = f"Something at move {self.session.seating.record.moves}"
        return await self.do(self.submit(shown, **fields))


@asynccontextmanager
async def visiting(game, folder):
    async with opened(game, PLUGINS[game].companions(), folder) as session:
        yield Visitor(session)
        session.env.raise_errors()
