"""Finds the brackets in a text."""

from collections.abc import Iterator
from itertools import accumulate

HIDDEN = "\0"
_CLOSERS = {"(": ")", "[": "]"}


def brackets(text: str, openers: str = "([") -> list[tuple[int, int]]:
    """Return where each outermost pair of brackets starts and ends. An unmatched bracket is ignored."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for at, letter in enumerate(text):
        if letter in openers:
            opened.append(at)
        elif opened and letter == _CLOSERS[text[opened[-1]]]:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, at + 1))
    return pairs


def with_brackets_hidden(text: str, openers: str = "([") -> str:
    """Return text of the same length, with brackets and their contents replaced by `HIDDEN`."""
    letters = list(text)
    for start, end in brackets(text, openers):
        letters[start:end] = HIDDEN * (end - start)
    return "".join(letters)


def depths(text: str) -> Iterator[int]:
    """Yield how many round brackets are open after each character."""
    return accumulate((letter == "(") - (letter == ")") for letter in text)
