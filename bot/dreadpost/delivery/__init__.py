"""Sends all that is not a reply: the outbox, pings, webhooks and board edits."""
