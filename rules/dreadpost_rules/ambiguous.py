"""The refusal of something that can be read in more than one way."""

from collections.abc import Mapping

from dreadpost_rules.model import Refused


class Ambiguous(Refused):
    """Each reading becomes a button, which gives the same command or form again with that reading typed in.

    `typed` is the unclear text, exactly as it was typed: a whole option or field, or a part of one.
    `readings` has each button's label, and the text with only that meaning which takes the place of `typed`.
    """

    def __init__(self, message: str, typed: str, readings: Mapping[str, str]) -> None:
        super().__init__(message)
        self.typed, self.readings = typed, readings
