"""Tells table talk from a post that answers the game. In doubt it is talk, which costs a reminder and never a turn."""

import re
from collections.abc import Iterable

from dreadpost_rules.names import fold

_CHAT = re.compile(
    r"\b(?:brb|afk|bbl|gtg|g2g|ooc|lol|lmao|btw|fyi)\b|^(?:one|1|just a) (?:sec|min)|^back (?:in an? |in \d|soon|later)"
    r"|\b(?:will|i'll|i) (?:post|update)\b|\bmore to come\b"
    r"|^(?:(?:oh|ah),? )?(?:ok(?:ay)?|sorry|oops|whoops|my bad|thanks?(?: you)?(?: all| everyone)?|ty)(?:[,!]|\.?$)"
    r"|^(?:ggs?|thanks? (?:you )?for|is it (?:me|my turn|my go))\b|^(?:that was a |what a )?(?:good|great|fun) game\b"
)
# Most tables put a whole message in single brackets to step out of character, but a few do it to whisper.
_IN_BRACKETS = re.compile(r"[*_]*\([^()]+\)\W{0,3}")
# More words than this tell something, whatever else is among them.
_MOST_IN_PASSING = 20


def is_chat(text: str) -> bool:
    return bool(_CHAT.search(fold(text)) or _IN_BRACKETS.fullmatch(text))


def is_only_chat(text: str) -> bool:
    return is_chat(text) if len(text.split()) <= _MOST_IN_PASSING else bool(_IN_BRACKETS.fullmatch(text))


def is_narration(text: str) -> bool:
    """It is a sentence, or too long to be a passing word."""
    return len(text.split()) > 4 or len(text) > 24 or text.rstrip('*_"”’)').endswith((".", "!", "…", "。", "！"))


def tells_of(text: str, names: Iterable[str]) -> bool:
    """It has a word of one of these names, singular or plural, and is more than a question."""
    said = re.sub(r"(?:^|(?<=[.!?]))[^.!?]*\?$", "", fold(text)[-600:]) + " " + fold(text)[:-600]
    words = {word.removesuffix("s") for name in names for word in re.findall(r"[^\W\d]+", fold(name))}
    return any(
        re.search(rf"\b{word}(?:e?s)?\b", said) if word.isascii() else word in said
        for word in words - {"the", "of", "a", "an", "old", ""}
    )
