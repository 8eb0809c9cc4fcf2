"""What goes out to Discord by itself: the outbox, pings, webhooks and board edits."""
