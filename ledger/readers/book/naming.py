"""Finds the name of a spell or a thing, typed in part and without quotes, among the other words of a line."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.ids import Id
from ledger.readers.words.finder import Finder
from ledger.readers.words.name_matching import find_titles_in_line

_MOST_WORDS_IN_A_NAME = 12


def leading(words: Sequence[str], names: Collection[str], find: Finder | None = None) -> tuple[list[str], int]:
    """Return the names that fit the longest run of words from the first on, and the length of that run.

    Pass a Finder if targets may follow. A word that names one is then not taken for the start of a word in the name.
    """
    for count in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        a_target = find is not None and count > 1 and _names_someone(find, words[count - 1])
        if found := find_titles_in_line(" ".join(words[:count]), names, by_starts=not a_target):
            return found, count
    return [], 0


def likeliest(words: Sequence[str], names: Collection[str]) -> str:
    """Return the first one, two or three words: whichever look most like one of the names, misspelt."""
    from difflib import SequenceMatcher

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
