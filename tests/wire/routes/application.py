"""Logging in, commands, servers and users."""

from tests.wire import sizes
from tests.wire.errors import need
from tests.wire.gateway import DAILY_IDENTIFIES
from tests.wire.ids import snowflake
from tests.wire.rest import route


def find_guild(wire, guild_id):
    guild = wire.guilds.get(int(guild_id))
    need(guild and wire.me in guild.members and not guild.down, 10004)
    return guild


def find_user(wire, user_id):
    need(int(user_id) in wire.users, 10013)
    return wire.users[int(user_id)]


@route("GET /users/@me")
def log_in(wire, request):
    return wire.me.payload()


@route("GET /oauth2/applications/@me")
@route("GET /applications/@me")
def get_application(wire, request):
    named = {"id": str(wire.me.id), "name": wire.me.name, "description": "", "icon": None, "verify_key": "0"}
    settings = {"bot_public": True, "bot_require_code_grant": False, "flags": wire.gateway.flags}
    return named | settings | {"owner": wire.owner.payload()}


@route("GET /gateway/bot")
def get_gateway(wire, request):
    left = DAILY_IDENTIFIES - wire.gateway.identifies
    limit = {"total": DAILY_IDENTIFIES, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": wire.gateway_url(request.process), "shards": wire.shards, "session_start_limit": limit}


@route("GET /applications/#/commands")
@route("GET /applications/#/guilds/#/commands")
def get_commands(wire, request, application_id, guild_id=None):
    return wire.commands.get(guild_id and int(guild_id), [])


@route("PUT /applications/#/commands")
@route("PUT /applications/#/guilds/#/commands")
def sync_commands(wire, request, application_id, guild_id=None):
    commands = [{"type": 1, "description": ""} | command for command in request.body]
    sizes.check_commands(commands)
    known = {command["name"]: command["id"] for command in get_commands(wire, request, application_id, guild_id)}
    for command in commands:
        command |= {"id": known.get(command["name"], str(snowflake())), "application_id": application_id}
        command |= {"guild_id": guild_id} if guild_id else {}
    wire.commands[guild_id and int(guild_id)] = commands
    return commands


@route("GET /users/#")
def get_user(wire, request, user_id):
    return find_user(wire, user_id).payload()


@route("POST /users/@me/channels")
def open_dm(wire, request):
    return find_user(wire, request.body["recipient_id"]).dm.payload()


@route("GET /users/@me/guilds")
def get_guilds(wire, request):
    after = int(request.query.get("after", 0))
    guilds = [guild for id_, guild in sorted(wire.guilds.items()) if id_ > after and wire.me in guild.members]
    page = guilds[: int(request.query.get("limit", 200))]
    return [{"id": str(guild.id), "name": guild.name, "permissions": str(guild.permissions)} for guild in page]


@route("GET /guilds/#")
def get_guild(wire, request, guild_id):
    whole = find_guild(wire, guild_id).payload()
    return {key: value for key, value in whole.items() if key not in ("members", "channels", "threads")}


@route("GET /guilds/#/channels")
def get_channels(wire, request, guild_id):
    return find_guild(wire, guild_id).payload()["channels"]


@route("GET /guilds/#/members/#")
def get_member(wire, request, guild_id, user_id):
    guild, user = find_guild(wire, guild_id), find_user(wire, user_id)
    need(user in guild.members, 10007)
    return guild.member_payload(user)
