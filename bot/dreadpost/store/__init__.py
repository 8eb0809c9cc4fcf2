"""The database: its schema and queries."""
