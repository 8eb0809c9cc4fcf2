"""What running the bot for years takes: backups, locks, limits and health checks."""
