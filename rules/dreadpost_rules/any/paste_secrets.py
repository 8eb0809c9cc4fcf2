"""Takes out of a paste what it marks as secret, since everybody can read an open sheet."""

import re
from itertools import takewhile

_KEEPER = r"(?:[gd]m|mj|keeper|referee|storyteller|warden|handler|(?:game|dungeon) ?master)(?:['’]?s)?"
# These mark a line wherever they stand in it.
_WARNING = re.compile(
    rf"(?<![a-z]){_KEEPER}[ _-]?(?:(?:eyes )?only|notes?|secrets?)(?![a-z]|: false)"
    rf"|\bonly (?:for )?(?:the )?{_KEEPER}\b"
    r"|\b(?:not|n['’]t|never) (?:show|share|reveal|tell)[\w ]{,20} players|\b(?:hidden|secret) from [\w ]{,12}players"
    r"|[(\[]!?(?:secret|private|spoilers?)[)\]]"
)
# These must be all of a heading or label, as "Secret Doors" is a skill.
_LABEL = re.compile(
    r"(?:[> ]*\[!\w+\])?[\W_]*(?:(?:\w+['’]s|dark|my|character|personal|top|\w+ (?:and|&)) )?"
    r"(?:secrets?|spoilers?|private|confidential|hidden(?=[ _]\w))"
    r"(?:[ _](?:notes?|info\w*|agenda|backstory|background|identity|goals?|motiv\w+|past|(?:and|&) \w+))?"
    r"[*_ ]*(?:\(.*\))?(?:\W*$|[:|])"
)
# A heading or label within a line, as when a command's option has joined a sheet's lines.
_WITHIN = re.compile(r"(?i)(?:# (?:secret|spoiler)s?\b|(?<!\w)(?:secret|spoiler)s?[*_]*:).*")
_HINTS = ("secret", "spoiler", "private", "confidential", "hidden", "only", "note", "players")
_HEADING = re.compile(r"(#+|=+) ")
_FIELD = re.compile(r"\W*\w[^:]{,40}:|\s*(?:[-*+|#]|$)")


def without_secrets(text: str) -> str:
    if not any(map(text.lower().__contains__, _HINTS)):
        return text
    lines, kept, at = text.split("\n"), [], 0
    while at < len(lines):
        line = re.sub(r"</?\w+>", "", lines[at].lower())
        if _WARNING.search(line) or _LABEL.match(line[:200].strip()):
            at += len(_covered(lines[at], lines[at + 1 :]))
        else:
            kept.append(_WITHIN.sub("", lines[at]))
        at += 1
    return "\n".join(kept)


def _covered(mark: str, after: list[str]) -> list[str]:
    """The lines after a mark that it speaks for. Where their end is unclear, it is the later one."""
    if heading := _HEADING.match(mark):
        return list(takewhile(lambda line: not ((to := _HEADING.match(line)) and to.end() <= heading.end()), after))
    if mark.startswith(">") and after and after[0].startswith(">"):
        return list(takewhile(lambda line: line.startswith(">"), after))
    if "|" in mark and after and re.fullmatch(r"[|: -]+", after[0]):
        return list(takewhile(lambda line: "|" in line, after))
    nested = list(takewhile(lambda line: not line.strip() or _indent(line) > _indent(mark), after))
    if any(map(str.strip, nested)):
        return nested
    if re.search(r"[:|][\W_]*\w", mark) or re.match(r"\s*[-*+] |.{100}", mark):
        return list(takewhile(lambda line: not _FIELD.match(line), after))
    return list(takewhile(lambda line: not _HEADING.match(line), after))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
