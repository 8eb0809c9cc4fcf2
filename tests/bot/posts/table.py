from sqlalchemy import select

from dreadpost.store.schema import metadata
from tests.bot.server import Said, text_of


async def write(person, text, where=None, **more):
    return await person.member.send(where or person.server.channel, text, **more)


async def menu(person, name, message):
    return Said(await person.member.context_menu(person.server.channel, name, message))


def answers(server, message):
    """The bot's replies to a message."""
    history = server.channel.history()
    return [each for each in history if each.reference and each.reference.message_id == message.id]


def answer(server, message):
    (only,) = answers(server, message)
    return text_of(only)


async def stored(server):
    """Everything in the database. A row's own repr would cut long values short."""
    return await server.bot.database.read(
        lambda db: str([list(map(tuple, db.execute(select(table)))) for table in metadata.sorted_tables])
    )


async def story(person):
    return (await person.slash("recap", whole=True)).text


async def rolls(server):
    return len((await server.record()).state.rolls)
