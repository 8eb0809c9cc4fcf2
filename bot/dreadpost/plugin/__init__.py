"""All that a game may import of the bot."""
