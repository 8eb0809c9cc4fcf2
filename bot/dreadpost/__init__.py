"""The Discord bot: it turns interactions into commands for the rules, stores the result, and tells it."""
