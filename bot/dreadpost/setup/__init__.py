"""From nothing to a bot on a server."""
