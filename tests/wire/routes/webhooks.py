"""Webhooks, and the answers to interactions, which share their paths."""

import secrets
from dataclasses import dataclass, field

from tests.wire import sizes
from tests.wire.errors import need
from tests.wire.ids import snowflake
from tests.wire.messages import Message, loads
from tests.wire.places import FORUM, TEXT, Channel
from tests.wire.rest import route
from tests.wire.routes.channels import find_channel
from tests.wire.routes.messages import find_message

MOST_WEBHOOKS = 15
TOKEN_SECONDS = 15 * 60


@dataclass
class Webhook:
    channel: Channel
    name: str
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: secrets.token_hex(34))

    def payload(self):
        me = self.channel.wire.me
        place = {"channel_id": str(self.channel.id), "guild_id": str(self.channel.guild.id)}
        maker = {"user": me.payload(), "application_id": str(me.id)}
        return {"id": str(self.id), "type": 1, "name": self.name, "token": self.token, "avatar": None} | place | maker


def _webhook(wire, webhook_id, token=None):
    webhook = wire.webhooks.get(int(webhook_id))
    need(webhook and webhook.channel.id in wire.channels, 10015)
    need(token in (None, webhook.token), 50027)
    return webhook


def _destination(wire, request, webhook):
    if "thread_id" not in request.query:
        need(webhook.channel.kind != FORUM, 220001)
        return webhook.channel
    thread = wire.channels.get(int(request.query["thread_id"]))
    need(thread and thread.parent is webhook.channel, 10003)
    need(not thread.locked, 160005)
    return thread


def _answered(wire, request, token):
    interaction = wire.interactions.get(token)
    need(interaction and interaction.response, 10015)
    need(request.at - interaction.sent < TOKEN_SECONDS, 50027)
    need(interaction.channel.id in wire.channels, 10003)
    return interaction


@route("POST /interactions/#/*/callback")
def respond(wire, request, interaction_id, token):
    interaction = wire.interactions.get(token)
    need(interaction and interaction.id == int(interaction_id), 10062)
    kind, data = request.body["type"], request.body.get("data") or {}
    if "attachments" in request.body:
        data.setdefault("attachments", request.body["attachments"])
    interaction.respond(kind, data, request.uploads)
    if request.query.get("with_response") not in ("1", "true", "True"):
        return None
    about, resource = {"id": interaction_id, "type": interaction.kind}, {"type": kind}
    if message := interaction.original:
        about["response_message_id"] = str(message.id)
        about |= {"response_message_loading": message.loading, "response_message_ephemeral": message.ephemeral}
        resource["message"] = message.payload()
    return {"interaction": about, "resource": resource}


@route("GET /channels/#/webhooks")
def get_webhooks(wire, request, channel_id):
    channel = find_channel(wire, channel_id)
    need(channel.kind in (TEXT, FORUM), 50024)
    channel.require("manage_webhooks")
    return [webhook.payload() for webhook in wire.webhooks.values() if webhook.channel is channel]


@route("POST /channels/#/webhooks")
def create_webhook(wire, request, channel_id):
    need(len(get_webhooks(wire, request, channel_id)) < MOST_WEBHOOKS, 30007)
    sizes.check_username(request.body["name"])
    webhook = Webhook(find_channel(wire, channel_id), request.body["name"])
    wire.webhooks[webhook.id] = webhook
    return webhook.payload()


@route("GET /webhooks/#")
@route("GET /webhooks/#/*")
def get_webhook(wire, request, *address):
    return _webhook(wire, *address).payload()


@route("DELETE /webhooks/#")
@route("DELETE /webhooks/#/*")
def delete_webhook(wire, request, *address):
    del wire.webhooks[_webhook(wire, *address).id]


@route("POST /webhooks/#/*")
def execute_webhook(wire, request, webhook_id, token):
    if int(webhook_id) == wire.me.id:
        return _answered(wire, request, token).follow_up(request.body, request.uploads).payload()
    webhook = _webhook(wire, webhook_id, token)
    message = Message(_destination(wire, request, webhook), wire.me, webhook=webhook)
    message.name = request.body.get("username", webhook.name)
    message.avatar = "0" * 32 if loads(wire, request.body.get("avatar_url", "")) else None
    sizes.check_username(message.name)
    message.channel.add(message.write(request.body, request.uploads))
    return message.payload() if request.query.get("wait") in ("1", "true", "True") else None


@route("GET /webhooks/#/*/messages/*")
@route("PATCH /webhooks/#/*/messages/*")
@route("DELETE /webhooks/#/*/messages/*")
def webhook_message(wire, request, webhook_id, token, which):
    interaction = _answered(wire, request, token) if int(webhook_id) == wire.me.id else None
    if interaction:
        message = interaction.find(which)
    else:
        webhook = _webhook(wire, webhook_id, token)
        message = find_message(_destination(wire, request, webhook), which)
        need(message.webhook is webhook, 10008)
    if request.method == "PATCH":
        need(message.ephemeral or not message.channel.archived, 50083)
        message.write(request.body, request.uploads)
    elif request.method == "DELETE":
        message.channel.remove(message)
    if interaction and request.method != "GET":
        interaction.show()
    return None if request.method == "DELETE" else message.payload()
