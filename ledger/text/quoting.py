"""Quoting a word so that it can be typed back. It is in this layer because the rules' hints offer lines too."""

import re

QUOTES = '"“”„'
_NEEDS_QUOTES = re.compile(rf"[\s{QUOTES}]")
_A_QUOTE = re.compile(rf"[{QUOTES}]")


def quoted(word: str) -> str:
    """The word as it is typed: in double quotes if it needs them, and with any quote inside it doubled."""
    if word and not _NEEDS_QUOTES.search(word):
        return word
    return '"' + _A_QUOTE.sub(r"\g<0>\g<0>", word) + '"'
