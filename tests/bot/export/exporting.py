import json


async def exported(person, **options):
    """The files of /game export, by name."""
    return await files_in(await person.slash("game export", **options))


async def files_in(said):
    assert said.private
    files = {file.filename: await file.read() for message in said.messages for file in message.attachments}
    assert files, said
    return files


def book_in(files):
    return "".join(content.decode() for name, content in files.items() if name.endswith(".html"))


def data_in(files):
    (content,) = [content for name, content in files.items() if name.endswith(".json")]
    return json.loads(content)
