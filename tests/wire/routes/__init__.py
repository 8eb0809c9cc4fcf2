"""Discord's REST routes. Importing a module registers its handlers."""

from tests.wire.routes import application, channels, messages, webhooks

__all__ = ["application", "channels", "messages", "webhooks"]
