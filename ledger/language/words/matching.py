"""Finding what was meant among the words that could have been."""

import re
from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from ledger.model.refusal import Ambiguous, Refusal
from ledger.model.words import fold, listed

W = TypeVar("W", bound=str)
_NUMBERED = re.compile(r"(.*?)([0-9]+)", re.DOTALL)


class Aliased(Protocol):
    @property
    def aliases(self) -> tuple[str, ...]: ...


def numbered(word: str) -> tuple[str, str] | None:
    """orc12 as orc and 12."""
    found = _NUMBERED.fullmatch(word) if word[-1:].isdigit() else None
    return (found[1], found[2]) if found else None


def matches(text: str, spellings: Iterable[tuple[str, W]]) -> list[W]:
    """Exact matches, else those by prefix, else those by prefix and number."""
    wanted = fold(text)
    if not wanted:
        return []
    folded = [(fold(spelling), meaning) for spelling, meaning in spellings]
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
    """A hint, or nothing if no word is close."""
    from difflib import get_close_matches

    by_fold = {fold(word): word for word in words}
    inside = [word for word in by_fold if len(fold(text)) > 2 and fold(text) in word]
    close = get_close_matches(fold(text)[:100], by_fold, n=1, cutoff=0.6) or inside
    return f'Did you mean "{by_fold[close[0]]}"?' if close else ""


def nearest(text: str, words: Iterable[str]) -> str:
    """A hint."""
    known = list({fold(word): word for word in words}.values())
    return did_you_mean(text, known) or (f"Choose from {listed(known, 'or')}." if known else "")


def pick(text: str, spellings: Iterable[tuple[str, W]], what: str) -> W:
    spellings = list(spellings)
    return the_one(matches(text, spellings), text, (spelling for spelling, _ in spellings), what)


def the_one(found: list[W], text: str, words: Iterable[str], what: str) -> W:
    """Refuses unless the text found just one of the words."""
    if len(found) > 1:
        raise Ambiguous(f'"{text}" could be {listed(found, "or")}.', f"Type more of the {what}.")
    if not found:
        raise Refusal(f'There is no {what} "{text}".', nearest(text, words))
    return found[0]


def pick_word(text: str, words: Iterable[W], what: str) -> W:
    return pick(text, ((word, word) for word in words), what)


def spellings_of(*tables: Mapping[str, Aliased]) -> list[tuple[str, str]]:
    return [(spelling, name) for table in tables for name, row in table.items() for spelling in (name, *row.aliases)]
