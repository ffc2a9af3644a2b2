"""Splits a typed line into words, and joins words into a line."""

import re

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.text.quoting import QUOTES, quoted

_DOUBLED = "|".join(quote * 2 for quote in QUOTES)
_QUOTED = re.compile(rf"[{QUOTES}]((?:[^{QUOTES}]|{_DOUBLED})*)[{QUOTES}]")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|\S)+")
# Word processors turn two hyphens into a dash.
_DASHED_OPTION = re.compile(r"[–—]-?(?=[a-z]{2})")


def check_text(line: str) -> None:
    """Refuse a line that is too long or holds anything but text."""
    limits.at_most(limits.LINE, len(line), "characters in a line")
    if not line.isascii():
        try:
            line.encode()
        except UnicodeEncodeError:
            raise Refusal(
                "That line holds bytes that are not text.", "Set the terminal to UTF-8, retype it, or rename the file."
            ) from None
    if "\0" in line:
        raise Refusal("That line holds a NUL character.", "Retype it.")


def words(line: str) -> list[str]:
    """Return the words of a line, or none for a comment.

    Only double quotes group words, so an apostrophe is a letter. Inside them, a doubled quote stands for one.
    """
    check_text(line)
    if line.lstrip().startswith("#"):
        return []
    if line.isascii() and '"' not in line:
        return line.split()
    found: list[str] = []
    for word in (each[0] for each in _WORD.finditer(line)):
        plain = _QUOTED.sub(_unquoted, word)
        if word[0] in QUOTES and not _QUOTED.match(word):
            raise Refusal(f"The quote before {plain[1:] or 'the end'} is never closed.", 'Add the closing ".')
        dashed = _DASHED_OPTION.match(word) if found[:1] not in (["note"], ["tell"]) else None
        found.append(f"--{plain[dashed.end() :]}" if dashed else plain)
    return found


def _unquoted(found: re.Match[str]) -> str:
    return re.sub(_DOUBLED, lambda pair: pair[0][0], found[1])


def line_of(arguments: list[str]) -> str:
    """Return a line that `words` splits into exactly these arguments."""
    return " ".join(map(quoted, arguments))


def as_first_typed(line: str) -> str:
    """Return a recorded line without the answers and amendments that were added to it."""
    return line.partition(" … ")[0]
