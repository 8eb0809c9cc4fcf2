"""The bot's own messages, history and pins."""

from tests.wire import sizes
from tests.wire.errors import need
from tests.wire.ids import timestamp
from tests.wire.messages import PIN_NOTICE, Message
from tests.wire.places import BIT, FORUM
from tests.wire.rest import route
from tests.wire.routes.channels import find_channel

MOST_PINS = 250


def find_message(channel, message_id):
    message = channel.by_id.get(int(message_id))
    need(message and not message.ephemeral, 10008)
    return message


def _changeable(wire, channel_id, message_id):
    message = find_message(find_channel(wire, channel_id), message_id)
    need(not message.channel.archived, 50083)
    return message


def _require_sending(wire, channel, request):
    need(channel.kind != FORUM, 50008)
    if not channel.guild:
        need(any({channel.owner, wire.me} <= guild.members for guild in wire.guilds.values()), 50278)
        need(channel.owner.dms_open, 50007)
    channel.require("send_messages_in_threads" if channel.parent else "send_messages")
    channel.require_unlocked()
    if request.uploads:
        channel.require("attach_files")
    if request.body.get("embeds"):
        channel.require("embed_links")


@route("POST /channels/#/messages")
def create_message(wire, request, channel_id):
    channel, body = find_channel(wire, channel_id), request.body
    _require_sending(wire, channel, request)
    nonce = body.get("nonce")
    sizes.within(str(nonce), 0, 25, "nonce")
    message, at = wire.nonces.get(str(nonce), (None, 0))
    if not (message and body.get("enforce_nonce") and request.at - at < wire.nonce_seconds):
        message = Message(channel, wire.me).write(body, request.uploads)
        if reference := body.get("message_reference"):
            need(channel.permissions & BIT["read_message_history"], 160002)
            known = int(reference["message_id"]) in channel.by_id
            sizes.valid(known or not reference.get("fail_if_not_exists", True), "Unknown message")
            message.reference = reference["message_id"] if known else None
        channel.add(message)
        if nonce is not None:
            message.nonce, wire.nonces[str(nonce)] = nonce, (message, request.at)
    return message.payload() | {"nonce": nonce}


@route("GET /channels/#/messages")
def get_history(wire, request, channel_id):
    channel, query = find_channel(wire, channel_id), request.query
    limit, after, before = int(query.get("limit", 50)), int(query.get("after", 0)), int(query.get("before", 1 << 64))
    sizes.valid(1 <= limit <= 100, "limit must be between 1 and 100")
    readable = channel.messages if channel.permissions & BIT["read_message_history"] else []
    between = [message for message in readable if after < message.id < before]
    page = between[:limit] if "after" in query else between[-limit:]
    return [message.payload_for_bot() for message in reversed(page)]


@route("GET /channels/#/messages/#")
def get_message(wire, request, channel_id, message_id):
    channel = find_channel(wire, channel_id)
    channel.require("read_message_history")
    return find_message(channel, message_id).payload_for_bot()


@route("PATCH /channels/#/messages/#")
def edit_message(wire, request, channel_id, message_id):
    message = _changeable(wire, channel_id, message_id)
    need(message.author is wire.me and not message.webhook, 50005)
    if request.uploads:
        message.channel.require("attach_files")
    return message.write(request.body, request.uploads).payload()


@route("DELETE /channels/#/messages/#")
def delete_message(wire, request, channel_id, message_id):
    message = find_message(find_channel(wire, channel_id), message_id)
    if message.author is not wire.me or message.webhook:
        message.channel.require("manage_messages")
    message.channel.remove(message)


@route("GET /channels/#/messages/pins")
def get_pins(wire, request, channel_id):
    before, limit = request.query.get("before", "9999"), int(request.query.get("limit", 50))
    pins = [pin for pin in reversed(find_channel(wire, channel_id).pins) if pin.pinned_at < before]
    items = [{"pinned_at": pin.pinned_at, "message": pin.payload()} for pin in pins[:limit]]
    return {"items": items, "has_more": len(pins) > limit}


@route("PUT /channels/#/messages/pins/#")
@route("DELETE /channels/#/messages/pins/#")
def pin(wire, request, channel_id, message_id):
    message = _changeable(wire, channel_id, message_id)
    channel = message.channel
    if channel.guild:
        channel.require("pin_messages")
    if request.method == "DELETE":
        message.pinned_at = None
    elif not message.pinned_at:
        need(len(channel.pins) < MOST_PINS, 30003)
        message.pinned_at = timestamp()
        notice = Message(channel, wire.me, kind=PIN_NOTICE)
        notice.reference = message.id
        channel.add(notice)
