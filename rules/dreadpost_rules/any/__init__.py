"""A table for whatever system a group already plays: sheets, rolls, calls, turns and clocks, and no rules."""
