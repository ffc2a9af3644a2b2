"""Finds the name of a spell or a thing, typed in part and without quotes, among the other words of a line."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from operator import eq

from ledger.language.book.entries import called, words_of
from ledger.language.words.finder import Finder
from ledger.language.words.plurals import singular
from ledger.model import limits
from ledger.model.refusal import Refusal
from ledger.model.value import Id

_MOST_WORDS_IN_A_NAME = 12


def fitting(text: str, names: Collection[str], by_starts: bool = True) -> list[str]:
    """Return the names that the text gives whole, else by some of their words in order, else by those words' starts."""
    text = re.sub(r"(?<=[0-9]) ?(?:['’]|feet\b|foot\b)", " ft ", text)
    if (found := called(text, names)) or not (typed := words_of(text)):
        return found
    singulars = [*map(singular, typed)]
    found = [name for name in names if _among(typed, name, eq) or _among(singulars, name, eq)]
    if found or not by_starts:
        return found
    return [
        name
        for name in names
        if _among(typed, name, str.startswith) or "".join(words_of(name)).startswith("".join(typed))
    ]


def _among(typed: Sequence[str], name: str, fits: Callable[[str, str], bool]) -> bool:
    """Return True if each typed word fits a word of the name, in the same order."""
    rest = iter(words_of(name))
    return all(any(fits(word, each) for word in rest) for each in typed)


def leading(words: Sequence[str], names: Collection[str], find: Finder | None = None) -> tuple[list[str], int]:
    """Return the names that fit the longest run of words from the first on, and the length of that run.

    Pass a Finder if targets may follow. A word that names one is then not taken for the start of a word in the name.
    """
    for count in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        a_target = find is not None and count > 1 and _names_someone(find, words[count - 1])
        if found := fitting(" ".join(words[:count]), names, by_starts=not a_target):
            return found, count
    return [], 0


def likeliest(words: Sequence[str], names: Collection[str]) -> str:
    """Return the first one, two or three words: whichever look most like one of the names, misspelt."""
    starts = [" ".join(words[:count])[: limits.NAME].lower() for count in range(1, 4)]
    return max(starts, key=lambda start: max(SequenceMatcher(None, start, name).ratio() for name in names))


def _names_someone(find: Finder, word: str) -> bool:
    with suppress(Refusal):
        return bool(find.many(word))
    return False


def targets(find: Finder, words: Sequence[str]) -> tuple[Id, ...]:
    """Return those whom the words name, taken as one name with spaces in it or else as several names."""
    if len(words) > 1:
        with suppress(Refusal):
            return find.many(" ".join(words))
    return find.many(",".join(words)) if words else ()
