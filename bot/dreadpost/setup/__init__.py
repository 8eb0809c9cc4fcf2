"""The first run, and `dreadpost check`."""
