"""Finds which keyword some text means, such as a setting, a field or a weapon, and suggests one if it means none."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Protocol, TypeVar

from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.model.words import listed, normalize

W = TypeVar("W", bound=str)
_NUMBERED = re.compile(r"(.*?)([0-9]+)", re.DOTALL)


class Aliased(Protocol):
    """A row of a table that may also go by other names."""

    @property
    def aliases(self) -> tuple[str, ...]: ...


def numbered(word: str) -> tuple[str, str] | None:
    """Split "orc12" into "orc" and "12". Return None for a word that does not end in a number."""
    found = _NUMBERED.fullmatch(word) if word[-1:].isdigit() else None
    return (found[1], found[2]) if found else None


def matches(text: str, spellings: Iterable[tuple[str, W]]) -> list[W]:
    """Return the meanings of the spellings that the text gives exactly, or else that it starts.

    Failing those, a start and a number will do, as "o2" does for "orc2".
    """
    wanted = normalize(text)
    if not wanted:
        return []
    folded = [(normalize(spelling), meaning) for spelling, meaning in spellings]
    found = [meaning for word, meaning in folded if word == wanted]
    split = numbered(wanted)
    # Once a number is typed it is the whole number: orc1 never stands for orc12.
    found = found or [
        meaning for word, meaning in folded if word.startswith(wanted) and not (split and word[len(wanted)].isdigit())
    ]
    if not found and split:
        stem, number = split
        found = [
            meaning
            for word, meaning in folded
            if word.startswith(stem) and word.endswith(number) and not word[: -len(number)][-1:].isdigit()
        ]
    return list(dict.fromkeys(found))


def did_you_mean(text: str, words: Iterable[str]) -> str:
    """Return a hint that names the closest word, or an empty string if none is close."""
    from difflib import get_close_matches

    by_fold = {normalize(word): word for word in words}
    inside = [word for word in by_fold if len(normalize(text)) > 2 and normalize(text) in word]
    close = get_close_matches(normalize(text)[:100], by_fold, n=1, cutoff=0.6) or inside
    return f'Did you mean "{by_fold[close[0]]}"?' if close else ""


def nearest(text: str, words: Iterable[str]) -> str:
    """Return a hint that names the closest word, or else lists them all."""
    known = list({normalize(word): word for word in words}.values())
    return did_you_mean(text, known) or (f"Choose from {listed(known, 'or')}." if known else "")


def pick(text: str, spellings: Iterable[tuple[str, W]], what: str) -> W:
    """Return the one meaning that the text matches, or raise a Refusal that calls it a `what`."""
    spellings = list(spellings)
    return the_one(matches(text, spellings), text, (spelling for spelling, _ in spellings), what)


def the_one(found: list[W], text: str, words: Iterable[str], what: str) -> W:
    """Return the only thing found, or refuse the text as ambiguous or unknown."""
    if len(found) > 1:
        raise Ambiguous(f'"{text}" could be {listed(found, "or")}.', f"Type more of the {what}.")
    if not found:
        raise Refusal(f'There is no {what} "{text}".', nearest(text, words))
    return found[0]


def pick_word(text: str, words: Iterable[W], what: str) -> W:
    """Return the one word that the text gives or abbreviates, or raise a Refusal."""
    return pick(text, ((word, word) for word in words), what)


def same_word(text: str, words: Iterable[W]) -> W | None:
    """Return the word that the text gives in full, in whatever case or spacing, or None."""
    return next((word for word in words if normalize(word) == normalize(text)), None)


def pick_whole_word(text: str, words: Collection[W], what: str) -> W:
    """Return the word that the text gives in full, or raise a Refusal."""
    if (word := same_word(text, words)) is None:
        raise Refusal(f'There is no {what} "{text}".', nearest(text, words))
    return word


def spellings_of(*tables: Mapping[str, Aliased]) -> list[tuple[str, str]]:
    """Return each name and alias in the tables, with the name of its row."""
    return [(spelling, name) for table in tables for name, row in table.items() for spelling in (name, *row.aliases)]
