"""Free rolls, odds and luck, as Discord shows them."""
