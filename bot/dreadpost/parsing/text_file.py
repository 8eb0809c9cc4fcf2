"""Turns a text file's bytes into text."""

# With Central European among them, most short Western files are taken for it.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]


def decoded(data: bytes) -> tuple[str, bool] | None:
    """The text, and whether its encoding had to be guessed. None if it is no text."""
    from charset_normalizer import from_bytes

    fitting = from_bytes(data, cp_isolation=ENCODINGS)
    # Nothing else is valid UTF-8 by chance.
    found = min(fitting, key=lambda text: "utf_8" not in text.could_be_from_charset, default=None)
    return None if found is None else (str(found), not any("utf" in name for name in found.could_be_from_charset))
