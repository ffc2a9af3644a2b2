"""Builds a command that the GM can paste into a terminal."""

import re
import shlex
import sys
from pathlib import Path

_PLAIN = re.compile(r"[\w./\\:-]+" if sys.platform == "win32" else r"[\w./:-]+")
_EXPANDED_IN_DOUBLE_QUOTES = re.compile(r'[$`"\\!]')


def affray_line(*words: str | Path) -> str:
    return " ".join(["affray", *map(_quoted, words)])


def _quoted(word: str | Path) -> str:
    """Quote a word if it needs it. Double quotes are used where they will do, since every shell knows them."""
    text = str(word)
    if isinstance(word, Path) and text.startswith("-"):
        text = f"./{text}"
    if _PLAIN.fullmatch(text):
        return text
    if sys.platform != "win32" and _EXPANDED_IN_DOUBLE_QUOTES.search(text):
        return shlex.quote(text)
    return f'"{text}"'
