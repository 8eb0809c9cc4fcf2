"""Any game on Discord."""
