"""Messages and their files."""

import mimetypes
import re
from dataclasses import dataclass, field
from urllib.parse import quote

from tests.wire import sizes
from tests.wire.ids import snowflake, timestamp
from tests.wire.sizes import BUTTON, EPHEMERAL, LOADING, TEXT, V2, walk

PIN_NOTICE = 6
SILENT = 1 << 12
SIGNATURE = "ex=0&is=0&hm=0"


@dataclass
class File:
    name: str
    data: bytes = field(repr=False)
    description: str = ""
    id: int = field(default_factory=snowflake)

    def publish(self, wire):
        wire.files[self.id] = self
        url = f"{wire.url}/cdn/attachments/{self.id}/{quote(self.name)}?{SIGNATURE}"
        described = {"description": self.description, "content_type": mimetypes.guess_type(self.name)[0]}
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": url,
            "proxy_url": url,
        } | described


def loads(wire, url):
    """Whether Discord gets a picture from this address. It can reach only its own attachments."""
    found = re.fullmatch(rf"{re.escape(wire.url)}/cdn/attachments/(\d+)/[^?]+(\?{SIGNATURE})?", url)
    return bool(found and int(found[1]) in wire.files and (found[2] or wire.renews_links))


class Message:
    def __init__(self, channel, author, *, kind=0, interaction=None, webhook=None):
        self.id, self.channel, self.author, self.kind = snowflake(), channel, author, kind
        self.interaction, self.webhook = interaction, webhook
        self.name, self.avatar = author.name, None
        self.content, self.embeds, self.components, self.files, self.flags = "", [], [], [], 0
        self.created, self.edited, self.pinned_at, self.nonce, self.reference = timestamp(), None, None, None, None
        self.edits, self.snapshot = 0, None
        self.pinged = set()
        """The ids of the users and roles that it notified, and "everyone"."""

    def __repr__(self):
        return f"<{self.name}: {self.text!r} {self.buttons}>"

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def text(self):
        """Everything there is to read, but for the labels of controls."""
        embedded = [text for embed in self.embeds for text, *_ in sizes.embed_texts(embed)]
        return "\n".join(filter(None, [self.content, *embedded, *self._displays()]))

    @property
    def buttons(self):
        return [part.get("label", "") for part in walk(self.components) if part["type"] == BUTTON]

    def _displays(self):
        return [part["content"] for part in walk(self.components) if part["type"] == TEXT]

    def write(self, body, uploads=None):
        """Takes the fields that the body names, all or none."""
        now = {"content": self.content, "embeds": self.embeds, "components": self.components} | body
        content, embeds, components = now["content"] or "", now["embeds"] or [], now["components"] or []
        files = self._files_after(body.get("attachments"), uploads or {})
        asked = body.get("flags") or 0
        written = self.loading or self.id in self.channel.by_id
        flags = (self.flags & (EPHEMERAL | V2 | SILENT)) | (asked & ~EPHEMERAL)
        if self.interaction and not written:
            flags |= asked & EPHEMERAL
        sizes.check_message(content, embeds, components, files, flags)
        for number, part in enumerate(walk(components), 1):
            part.setdefault("id", number)
            for media in (item["media"] for item in part.get("items", ())):
                media |= {"width": 1, "height": 1} if loads(self.channel.wire, media["url"]) else {}
        if written and not self.loading:
            self.edited, self.edits = timestamp(), self.edits + 1
        self.content, self.embeds, self.components, self.files, self.flags = content, embeds, components, files, flags
        if not (embeds or flags & V2):
            # A link's preview is an embed like any other.
            self.embeds = [{"type": "link", "url": url} for url in re.findall(r"(?<!<)https://\S+", content)[:5]]
        self.pinged |= self._mentioned(body.get("allowed_mentions"))
        return self

    def _files_after(self, listed, uploads):
        if listed is None:
            return [*self.files, *uploads.values()]
        known = {str(file.id): file for file in self.files} | uploads
        for entry in listed:
            sizes.valid(str(entry["id"]) in known, "Attachment data not found")
            if "description" in entry:
                known[str(entry["id"])].description = entry["description"] or ""
        return [known[str(entry["id"])] for entry in listed]

    def _mentioned(self, allowed):
        text = "\n".join([self.content, *self._displays()])
        if "@" not in text:
            return set()
        if allowed is None:
            allowed = {"parse": ["users"] if self.interaction or self.webhook else ["users", "roles", "everyone"]}
        parse = allowed.get("parse", [])
        found = {"everyone"} if "everyone" in parse and re.search("@(everyone|here)", text) else set()
        for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            listed = set(map(str, allowed.get(kind, ())))
            found |= {int(named) for named in re.findall(pattern, text) if kind in parse or named in listed}
        return found

    def payload_for_bot(self, intent=None):
        """Without Message Content, the bot may read only its own messages, its DMs and what mentions it."""
        wire = self.channel.wire
        intent = wire.gateway.message_content if intent is None else intent
        readable = intent or not self.channel.guild or self.author is wire.me or wire.me.id in self.pinged
        return self.payload() | ({} if readable else {"content": "", "embeds": [], "attachments": [], "components": []})

    def event(self, name, intent):
        guild = self.channel.guild
        where = {"channel_id": str(self.channel.id)} | ({"guild_id": str(guild.id)} if guild else {})
        if name == "MESSAGE_DELETE":
            return where | {"id": str(self.id)}
        member = {"member": guild.member_payload(self.author)} if guild and not self.webhook else {}
        return self.payload_for_bot(intent) | where | member

    def payload(self):
        wire, guild = self.channel.wire, self.channel.guild
        data = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": self.kind,
            "author": self.author.payload() | {"username": self.name, "avatar": self.avatar},
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.publish(wire) for file in self.files],
            "flags": self.flags,
            "timestamp": self.created,
            "edited_timestamp": self.edited,
            "pinned": self.pinned_at is not None,
            "tts": False,
            "mention_everyone": "everyone" in self.pinged,
            "mentions": [wire.users[pinged].payload() for pinged in self.pinged if pinged in wire.users],
            "mention_roles": [str(guild.role_id)] if guild and guild.role_id in self.pinged else [],
        }
        if self.interaction:
            asked = self.interaction
            data["webhook_id"] = data["application_id"] = str(wire.me.id)
            data["interaction_metadata"] = {"id": str(asked.id), "type": asked.kind, "user": asked.user.payload()}
        if self.webhook:
            data["webhook_id"] = data["author"]["id"] = str(self.webhook.id)
            data["application_id"] = str(self.author.id)
        if self.snapshot:
            data["message_reference"] = {
                "type": 1,
                "channel_id": self.snapshot["channel_id"],
                "message_id": self.snapshot["id"],
            }
            data["message_snapshots"] = [{"message": self.snapshot}]
        if self.reference:
            data["message_reference"] = {"channel_id": str(self.channel.id), "message_id": str(self.reference)}
        return data
