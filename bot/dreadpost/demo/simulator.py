"""Every use of simcord's private parts by the product. They are why its version is pinned."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from datetime import datetime
from importlib.resources import files
from typing import Any, TypeVar

import discord
from aiohttp import web
from simcord import ChannelHandle, Env, MemberActor
from simcord.backend.access import can_access_channel
from simcord.preview import _markdown

T = TypeVar("T")

# What a visitor can do in the browser that the companions may have to answer.
ANSWERED = ("click", "select", "modal_submit", "run_command", "send_message", "edit_message", "viewer")
ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_AFTER_A_QUOTE = re.compile(r"^(> .*\n)(?=[^>\n])", re.MULTILINE)
_UNNAMED_CHANNEL = re.compile(r"<#(\d+)>")


def shorten_polling(env: Any) -> None:
    """Shortens simcord's 50 ms polling, which every action would otherwise wait for."""
    settle = env._settle_internal
    env._settle_internal = lambda **options: settle(**{**options, "idle": 0.001})


def set_name_and_date(env: Env, name: str, now: datetime) -> None:
    """Sets the bot's name and the date, which simcord fixes. Call it before the start."""
    env.backend.bot_user.name = name
    env.backend.clock._epoch = now


async def as_the_bot(env: Env, work: Callable[[], Awaitable[T]]) -> T:
    """Runs work as the bot's, which is the only work that simcord serves and waits for."""
    with env._bot_scope():
        done = asyncio.ensure_future(work())
    await env.settle(timeout=30)
    return await done


def newest(env: Env, channel_id: int) -> int:
    """The id of the last public message. The public way would build every message in the channel."""
    messages = env.backend.messages.get(channel_id, {})
    return max((id_ for id_, message in messages.items() if not message.is_ephemeral), default=0)


def can_read(env: Env, channel: ChannelHandle, member: MemberActor) -> bool:
    return can_access_channel(env, channel.id, member, history=True)


def reply_to(env: Env, channel: ChannelHandle, message_id: int) -> discord.Message | None:
    """The newest message, if it answers this one."""
    last = channel.last_message if newest(env, channel.id) > message_id else None
    return last if last and last.reference and last.reference.message_id == message_id else None


def erase(env: Env, channel_id: int, message_id: int) -> None:
    """Deletes a message, even a private one, which on Discord its reader would dismiss."""
    if message_id in env.backend.messages.get(channel_id, {}):
        env.backend.delete_message(channel_id, message_id)


def restyle(preview: Any) -> None:
    """Hides the preview's developer tools, but for the seat picker. Call it before the preview is entered."""
    serve = preview._server._static

    async def static(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if name := ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{files(__package__).joinpath(name).read_text(encoding='utf-8')}"
        elif request.path == "/":
            response.text = (response.text or "").replace("SimCord Preview", "Dreadpost demo")
        return response

    preview._server._static = static


def read_as_discord_does(names: Callable[[], Mapping[int, str]] = dict) -> None:
    """Corrects the preview, in which a quotation swallows the next line and a channel may show only its id.

    `names` gives the channels that the visitor can read, which the preview does not look for from a DM.
    """
    markdown: Any = _markdown
    quotes, text = markdown._discord_multiline_quotes, markdown._text_token
    markdown._discord_multiline_quotes = lambda words: _AFTER_A_QUOTE.sub("\\1\n", quotes(words))
    markdown._text_token = lambda words: text(
        _UNNAMED_CHANNEL.sub(lambda found: f"#{names().get(int(found[1]), 'No access')}", words)
    )


def after_each_action(
    preview: Any, react: Callable[[int, int], Coroutine[Any, Any, bool]], showing: Callable[[], ChannelHandle]
) -> None:
    """`react` gets the visitor's user id and that of any channel whose link they followed, and says whether it posted.

    It runs inside the browser's own request: the page is not live, and republishing it on a timer drops clicks.
    """
    prepare = preview._prepare_action

    def prepare_with_reaction(page: Any, kind: str, body: dict[str, Any]) -> Any:
        # Cancel tells the server nothing, and it lists no members while it takes a form to be open.
        if kind == "browse_candidates" and not body.get("modal_handle"):
            page.modal = page.modal_handle = None
        act = prepare(page, kind, body)

        async def act_and_react(action: object, cursor: int) -> Any:
            # A form that was cancelled stays on record, so only a new one counts as open.
            form = page.modal
            receipt = await act(action, cursor)
            # Or the companions' commands would be taken for the visitor's.
            preview._active_task = None
            if page.modal is None or page.modal is form:
                posted = await react(page.viewer.id, int(body.get("opens", 0)))
                _turn_to(preview, showing())
                if posted or kind != "select":
                    # As Discord's client does, it shows the newest message.
                    page.target_id, page.window_end_id = preview._initial_target(page.viewer, page.channel_id), None
                page.pending_receipt_revision = True
                preview._advance_presentation_time()
                preview._publish_message_pages()
            return receipt

        return act_and_react if kind in ANSWERED else act

    preview._prepare_action = prepare_with_reaction


def _turn_to(preview: Any, channel: ChannelHandle) -> None:
    """A preview is made for one channel, so every tab turns together."""
    preview.channel = channel
    for page in preview._pages.values():
        # A member can act only in the server, and a user only in their DMs.
        member = next(viewer for viewer in preview.viewers if viewer.id == page.viewer.id)
        page.viewer = member.user if channel.id == member.user.dm_channel.id else member
        if page.channel_id != channel.id:
            preview._clear_page_assets(page)
            page.channel_id, page.generation, page.status = channel.id, page.generation + 1, "current"
            page.target_id, page.window_end_id = preview._initial_target(page.viewer, channel.id), None
