"""The games' rules. Nothing here touches Discord, SQL, the time of day or global randomness."""
