"""Channels, threads and their members."""

from tests.wire import sizes
from tests.wire.errors import need
from tests.wire.messages import Message
from tests.wire.places import FORUM, PRIVATE_THREAD, TEXT
from tests.wire.rest import route
from tests.wire.routes.application import find_user


def find_channel(wire, channel_id):
    channel = wire.channels.get(int(channel_id))
    need(channel, 10003)
    need(channel.admits(wire.me) and not (channel.guild and channel.guild.down), 50001)
    return channel


def _open_thread(wire, channel_id):
    thread = find_channel(wire, channel_id)
    need(thread.parent, 50024)
    need(not thread.archived, 50083)
    return thread


@route("GET /channels/#")
def get_channel(wire, request, channel_id):
    return find_channel(wire, channel_id).payload()


@route("PATCH /channels/#")
def edit_channel(wire, request, channel_id):
    channel = find_channel(wire, channel_id)
    changes = {key: request.body[key] for key in ("name", "archived", "locked") if key in request.body}
    channel.require_unlocked()
    need(not channel.archived or changes.get("archived") is False, 50083)
    if not channel.parent:
        channel.require("manage_channels")
    elif changes.get("locked") or (channel.owner is not wire.me and (changes.get("archived") or "name" in changes)):
        channel.require("manage_threads")
    sizes.within(changes.get("name", channel.name), 1, 100, "name")
    channel.update(**changes)
    return channel.payload()


@route("DELETE /channels/#")
def delete_channel(wire, request, channel_id):
    channel = find_channel(wire, channel_id)
    channel.require("manage_threads" if channel.parent else "manage_channels")
    channel.delete()
    return channel.payload()


@route("POST /channels/#/threads")
@route("POST /channels/#/messages/#/threads")
def create_thread(wire, request, channel_id, message_id=None):
    channel, body = find_channel(wire, channel_id), request.body
    need(channel.kind in (TEXT, FORUM), 50024)
    sizes.within(body.get("name"), 1, 100, "name")
    if channel.kind == FORUM:
        channel.require("send_messages")
        first = Message(channel, wire.me).write(body.get("message", {}), request.uploads)
        post = first.channel = channel.thread(body["name"], owner=wire.me)
        first.id = post.id
        return post.payload() | {"message": post.add(first).payload()}
    need(not message_id or int(message_id) in channel.by_id, 10008)
    private = not message_id and body.get("type", PRIVATE_THREAD) == PRIVATE_THREAD
    channel.require("create_private_threads" if private else "create_public_threads")
    return channel.thread(body["name"], private=private, owner=wire.me).payload()


@route("GET /channels/#/thread-members/#")
def get_thread_member(wire, request, channel_id, user_id):
    thread, user = find_channel(wire, channel_id), find_user(wire, user_id)
    need(user in thread.members, 10007)
    return {"id": str(thread.id), "user_id": str(user.id), "join_timestamp": thread.created, "flags": 0}


@route("PUT /channels/#/thread-members/*")
@route("POST /channels/#/thread-members/*")
def add_thread_member(wire, request, channel_id, user_id):
    thread, user = _open_thread(wire, channel_id), wire.me if user_id == "@me" else find_user(wire, user_id)
    need(user in thread.guild.members, 10007)
    need(thread.parent.admits(user), 50001)
    thread.members.add(user)


@route("DELETE /channels/#/thread-members/*")
def remove_thread_member(wire, request, channel_id, user_id):
    thread, user = _open_thread(wire, channel_id), wire.me if user_id == "@me" else find_user(wire, user_id)
    if user is not wire.me and not (thread.kind == PRIVATE_THREAD and thread.owner is wire.me):
        thread.require("manage_threads")
    thread.members.discard(user)


@route("POST /channels/#/typing")
def show_typing(wire, request, channel_id):
    find_channel(wire, channel_id)
