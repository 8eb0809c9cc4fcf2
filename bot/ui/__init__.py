"""What every game shares on Discord: the one reply path, posts, components and escaping."""
