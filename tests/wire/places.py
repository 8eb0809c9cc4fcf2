"""Servers, channels and threads. Their public methods are what a server's people might do to them."""

from discord import Permissions

from tests.wire.errors import need
from tests.wire.ids import shard_of, snowflake, timestamp
from tests.wire.users import User

TEXT, DM, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 1, 11, 12, 15
BIT = Permissions.VALID_FLAGS
EVERYONE = sum(
    BIT[name]
    for name in (
        *("view_channel", "send_messages", "send_messages_in_threads", "read_message_history"),
        *("embed_links", "attach_files", "use_application_commands", "create_public_threads"),
    )
)
# What the invite link asks for. With Manage Threads, a bot can post in a locked thread.
USUAL = EVERYONE | BIT["pin_messages"] | BIT["manage_webhooks"] | BIT["create_private_threads"] | BIT["manage_threads"]


class Guild:
    everyone = EVERYONE

    def __init__(self, wire, name, shard, permissions):
        self.wire, self.name, self.id = wire, name, snowflake()
        while shard is not None and (shard_of(self.id, wire.shards) != shard or self.id in wire.guilds):
            self.id -= 1 << 22
        self.permissions = USUAL if permissions is None else permissions.value | EVERYONE
        self.role_id, self.joined = snowflake(), timestamp()
        self.members, self.admins, self.channels = {wire.me}, set(), []
        self.requires_2fa = False
        """Its moderators need two-factor authentication, and the bot's owner has none."""
        self.down = self.late = False
        """It has an outage of its own; a new session has only its stub, until `arrive`."""
        wire.guilds[self.id] = self
        self.announce("GUILD_CREATE", self.payload)

    def channel(self, name="table", *, only=None):
        """A text channel, which `only` hides from all other users."""
        return Channel(self.wire, self, name, TEXT, only=only)

    def forum(self, name="games"):
        return Channel(self.wire, self, name, FORUM)

    def member(self, user, *, admin=False):
        """Adds a user, or a new one of that name."""
        user = User(self.wire, user) if isinstance(user, str) else user
        self.members.add(user)
        if admin:
            self.admins.add(user)
        return user

    def remove(self, user):
        """Removing `wire.me` kicks the bot."""
        self.members.remove(user)
        if user is self.wire.me:
            self.announce("GUILD_DELETE", lambda: {"id": str(self.id)})

    def go_down(self):
        """Discord does not say what requests get meanwhile. Here they get the worst: refusals that look final."""
        self.down = True
        self.announce("GUILD_DELETE", self.stub)

    def arrive(self):
        self.down = self.late = False
        self.announce("GUILD_CREATE", self.payload)

    def stub(self):
        return {"id": str(self.id), "unavailable": True}

    def announce(self, event, payload):
        self.wire.gateway.announce(self.id, event, payload)

    def member_payload(self, user):
        roles = [str(self.role_id)] if user is self.wire.me else []
        return {
            "user": user.payload(),
            "roles": roles,
            "joined_at": self.joined,
            "flags": 0,
            "deaf": False,
            "mute": False,
        }

    def payload(self):
        roles = ((self.id, "@everyone", self.everyone), (self.role_id, "Bot", self.permissions))
        threads = [c for c in self.channels if c.parent and not c.archived and c.admits(self.wire.me)]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.wire.owner.id),
            "unavailable": False,
            "mfa_level": int(self.requires_2fa),
            "preferred_locale": "en-US",
            "member_count": len(self.members),
            "roles": [
                {"id": str(id_), "name": name, "permissions": str(bits), "position": position}
                | ({"tags": {"bot_id": str(self.wire.me.id)}} if id_ == self.role_id else {})
                for position, (id_, name, bits) in enumerate(roles)
            ],
            "members": [self.member_payload(self.wire.me)],
            "channels": [channel.payload() for channel in self.channels if not channel.parent],
            "threads": [thread.payload() for thread in threads],
        }


class Channel:
    def __init__(self, wire, guild, name, kind, *, parent=None, owner=None, only=None):
        self.wire, self.guild, self.name, self.kind, self.id = wire, guild, name, kind, snowflake()
        self.parent, self.owner, self.only = parent, owner, only
        self.members = {owner} if owner else set()
        self.archived = self.locked = False
        self.last_message_id = None
        self.by_id, self.denied, self.created = {}, 0, timestamp()
        wire.channels[self.id] = self
        if guild:
            guild.channels.append(self)
            self._announce("CREATE")

    def __repr__(self):
        return f"<#{self.name}>"

    @property
    def messages(self):
        """What everyone here can read, oldest first."""
        return [message for message in self.by_id.values() if not message.ephemeral]

    @property
    def pins(self):
        return sorted((message for message in self.messages if message.pinned_at), key=lambda pin: pin.pinned_at)

    @property
    def threads(self):
        return [channel for channel in self.guild.channels if channel.parent is self]

    @property
    def permissions(self):
        """The bot's."""
        return self.guild.permissions & ~(self.parent or self).denied if self.guild else EVERYONE

    def permissions_of(self, user):
        if user in self.guild.admins:
            return Permissions.all().value
        return EVERYONE if self.admits(user) else 0

    def thread(self, name="thread", *, private=False, owner=None):
        kind = PRIVATE_THREAD if private else PUBLIC_THREAD
        return Channel(self.wire, self.guild, name, kind, parent=self, owner=owner or self.wire.owner)

    def archive(self, *, locked=False):
        self.update(archived=True, locked=locked)

    def deny(self, *permissions):
        """Takes exactly these permissions from the bot here; with none, gives all back."""
        self.update(denied=sum(BIT[name] for name in permissions))

    def update(self, **changes):
        vars(self).update(changes)
        self._announce("UPDATE")

    def delete(self):
        self._announce("DELETE")
        for gone in (*self.threads, self):
            self.guild.channels.remove(gone)
            del self.wire.channels[gone.id]

    def admits(self, user):
        if not self.guild:
            return user in (self.owner, self.wire.me)
        if user not in self.guild.members:
            return False
        if user is self.wire.me:
            moderates, sees = self.permissions & BIT["manage_threads"], self.permissions & BIT["view_channel"]
        else:
            only = (self.parent or self).only
            moderates = user in self.guild.admins
            sees = moderates or only is None or user in only
        return bool(sees and (self.kind != PRIVATE_THREAD or user in self.members or moderates))

    def require(self, permission):
        need(self.permissions & BIT[permission], 50013, permission)
        need(not (self.guild and self.guild.requires_2fa and permission.startswith("manage_")), 60003)

    def require_unlocked(self):
        need(not self.locked or self.permissions & BIT["manage_threads"], 160005)

    def add(self, message):
        if self.archived and not message.ephemeral:
            self.update(archived=False)
        self.by_id[message.id] = message
        if not message.ephemeral:
            self.last_message_id = str(message.id)
        self.wire.gateway.announce_message("MESSAGE_CREATE", message)
        return message

    def remove(self, message):
        """Deletes a message, as a moderator might."""
        del self.by_id[message.id]
        self.wire.gateway.announce_message("MESSAGE_DELETE", message)

    def _announce(self, change):
        if self.kind != PRIVATE_THREAD or self.admits(self.wire.me):
            self.guild.announce(f"{'THREAD' if self.parent else 'CHANNEL'}_{change}", self.payload)

    def payload(self):
        data = {"id": str(self.id), "type": self.kind, "last_message_id": self.last_message_id}
        if not self.guild:
            return data | {"recipients": [self.owner.payload()]}
        data |= {"guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            return data | {"position": 0, "permission_overwrites": self._overwrites()}
        state = {"archived": self.archived, "locked": self.locked}
        return data | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner.id),
            "message_count": len(self.by_id),
            "member_count": len(self.members),
            "thread_metadata": state | {"auto_archive_duration": 1440, "archive_timestamp": self.created},
        }

    def _overwrites(self):
        view = BIT["view_channel"]
        rules = [(self.wire.me.id, 1, view & ~self.denied, self.denied)]
        if self.only is not None:
            rules += [(self.guild.id, 0, 0, view), *((user.id, 1, view, 0) for user in self.only)]
        return [{"id": str(id_), "type": kind, "allow": str(yes), "deny": str(no)} for id_, kind, yes, no in rules]
