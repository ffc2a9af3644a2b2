"""When two spellings are the same word."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_IGNORED = dict.fromkeys(map(ord, "-‐‑–—_'’‘`"))
_UNACCENTED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_AMERICAN = {"armour": "armor", "defence": "defense", "manoeuvre": "maneuver"}


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The text without case, accents, spaces, hyphens or British spelling."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED).translate(_IGNORED)
    plain = "".join(c for c in letters if not (c.isspace() or unicodedata.category(c) in ("Mn", "Cf")))
    for british, american in _AMERICAN.items():
        plain = plain.replace(british, american)
    return plain


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    """As a sentence lists things: a, b and c."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
