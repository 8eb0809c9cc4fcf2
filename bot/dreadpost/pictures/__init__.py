"""Tools for drawing a game's pictures. Importing `kit` or `poster` loads Pillow."""
