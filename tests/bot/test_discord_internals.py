"""Holds our use of discord.py's private parts to what its public ones do."""

import discord
import pytest
from discord import ui

from dreadpost import discord_internals
from dreadpost.interactions import reply
from dreadpost.messages.outgoing import OutgoingMessage
from dreadpost.messages.post import Button, Choice, Menu, Upload
from tests.bot.posts.table import write
from tests.bot.server import parts_of


def without_defaults(part):
    if isinstance(part, list):
        return [without_defaults(each) for each in part]
    if not isinstance(part, dict):
        return part
    usual = {"disabled": False, "spoiler": False, "spacing": 1, "required": True}
    return {name: without_defaults(value) for name, value in part.items() if usual.get(name) != value}


async def test_a_card_is_the_json_that_the_librarys_own_items_make():
    card = OutgoingMessage(
        1,
        card="One\n\nTwo",
        colour=7,
        image="https://example.com/a.png",
        uploads=[Upload("book.md", b"")],
        menus=[Menu("Pick", "tag", [Choice("axe", "Axe")])],
        buttons=[Button("Rest", "rest")],
    )
    (ours,) = (await card.to_send())["view"].to_components()
    menu, button = (row["components"][0]["custom_id"] for row in ours["components"][-2:])
    theirs = ui.Container(
        ui.TextDisplay("One"),
        ui.Separator(visible=False),
        ui.TextDisplay("Two"),
        ui.MediaGallery(discord.MediaGalleryItem(card.image, description="An illustration")),
        ui.File("attachment://book.md"),
        ui.ActionRow(
            ui.Select(custom_id=menu, placeholder="Pick", options=[discord.SelectOption(label="Axe", value="axe")])
        ),
        ui.ActionRow(ui.Button(label="Rest", custom_id=button)),
        accent_colour=7,
    )
    assert without_defaults(ours) == without_defaults(theirs.to_component_dict())


async def test_an_answer_is_the_message_that_the_library_would_send(server, monkeypatch):
    async def in_public(interaction, kind, flags=None, **parts):
        return (await interaction.response.send_message(**parts, ephemeral=bool(flags))).message_id

    (ann,) = server.people("Ann")
    pages = [await ann.slash("help")]
    monkeypatch.setattr(reply, "answer", in_public)
    pages.append(await ann.slash("help"))
    ours, theirs = ((page.private, parts_of(page.message)) for page in pages)
    assert ours == theirs and ours[0] and ours[1]


@pytest.mark.parametrize("wanted", [True, False])
async def test_a_filtered_event_is_never_parsed(server, monkeypatch, wanted):
    (ann,) = server.people("Ann")
    await ann.slash("game new", game="any")
    heard = []
    monkeypatch.setattr(server.bot.inbox, "message", lambda message: heard.append(message.content))
    discord_internals.filter_events(server.bot, "MESSAGE_CREATE", lambda data: wanted)
    await write(ann, "Hello")
    assert heard == ["Hello"] * wanted
