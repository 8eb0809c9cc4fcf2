"""Backups, locks, limits and health checks."""
