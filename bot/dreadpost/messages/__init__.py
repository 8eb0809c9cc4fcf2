"""Text, cards and forms, and how they fit into Discord's messages."""
