"""The permissions that the bot needs, and no more."""

import discord

# Without these it cannot run a game in a channel.
ESSENTIAL = ("view_channel", "send_messages", "attach_files")
# Each of these is for one feature, which works less well without it.
HELPFUL = {
    "read_message_history": "to read what is posted while I am offline",
    "pin_messages": "to pin the board",
    "create_private_threads": "to make rooms for teams",
    "manage_threads": "to take players out of a team's room",
    "manage_webhooks": "to let /say post under a character's name",
}
WANTED = discord.Permissions(send_messages_in_threads=True, **dict.fromkeys([*ESSENTIAL, *HELPFUL], True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=WANTED, scopes=("bot", "applications.commands"))


def title(permission: str) -> str:
    """A permission's name, as Discord's settings spell it."""
    return permission.replace("_", " ").title().replace(" In ", " in ")


def lacking(granted: discord.Permissions, *, thread: bool) -> list[str]:
    needed = ("send_messages_in_threads" if thread and name == "send_messages" else name for name in ESSENTIAL)
    return [title(name) for name in needed if not (granted.administrator or getattr(granted, name))]


def missed(granted: discord.Permissions) -> list[str]:
    return [
        f"{title(name)} ({why})"
        for name, why in HELPFUL.items()
        if not (granted.administrator or getattr(granted, name))
    ]
