"""Splits the words after `amend --` into the lines that they hold."""

from collections.abc import Sequence
from itertools import zip_longest

from ledger.grammar.parsing import parse_words
from ledger.grammar.root import command_named
from ledger.kernel.refusal import Refusal


def split_lines(words: Sequence[str]) -> list[list[str]]:
    """Split the words into lines. A -- with a command after it begins another, unless it opens the text of a `tell`."""
    lines: list[list[str]] = [[]] if words else []
    for word, following in zip_longest(words, words[1:]):
        if word == "--" and following and command_named(following) and lines[-1] and not _awaits_words(lines[-1]):
            lines.append([])
        else:
            lines[-1].append(word)
    return lines


def _awaits_words(line: list[str]) -> bool:
    """Return True if the line is only a command's name, and that command needs more."""
    try:
        parse_words(line)
    except Refusal:
        return len(line) == 1
    return False
