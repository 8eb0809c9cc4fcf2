"""What games draw their pictures with. Importing `kit` or `poster` loads Pillow."""
