"""Reads and writes the TOML that books and house-rules files share."""

import json
import re
import tomllib
from typing import Any

_PLAIN_QUOTES = str.maketrans({"“": '"', "”": '"', "\u00a0": " "})


def loads(text: str) -> dict[str, Any]:
    """Parse TOML, or raise what tomllib does.

    Text that is not TOML gets a second try without a word processor's curly quotes and no-break spaces.
    """
    try:
        return tomllib.loads(text)
    except ValueError:
        return tomllib.loads(text.translate(_PLAIN_QUOTES))


def key(name: str) -> str:
    """Return the name as a TOML key, in quotes if it needs them."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else value(name)


def value(given: Any) -> str:
    """Return a TOML value. Each character that a terminal or an editor might alter is escaped."""
    if isinstance(given, dict):
        return f"{{ {', '.join(f'{key(name)} = {value(cell)}' for name, cell in given.items())} }}"
    if isinstance(given, list) and given and isinstance(given[0], dict):
        return "[\n" + "".join(f"  {value(row)},\n" for row in given) + "]"
    text = json.dumps(given, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in text)
