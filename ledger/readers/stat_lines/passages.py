"""Tracks which parts of a stat line have been read.

Readers get text only as a `TextSpan`, and move through it only by taking what a pattern matches. Whatever none of them
took is kept as text. So every word is understood, kept, or the cause of a refusal.
"""

import re
from dataclasses import dataclass

from ledger.readers.words.brackets import brackets, with_brackets_hidden

# A full stop ends a clause only before a new sentence, which "vs. Poison" is not.
CLAUSE = r"[,;\n]|(?<!\bvs)(?<!\bv)(?<!\bft)[.!?](?= (?-i:[A-Z]))|(?<=\0)\.(?= )"


@dataclass
class TextSpan:
    """A stretch of a stat line, which readers consume from the front. It is false if it holds only punctuation."""

    whole: str
    taken: list[bool]
    """Has a flag for each character of the whole text. All passages of one text share this list."""
    start: int
    end: int

    @classmethod
    def of(cls, text: str) -> "TextSpan":
        return cls(text, [False] * len(text), 0, len(text))

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    def __str__(self) -> str:
        return re.sub(r"[.,;:]? ?\n ?", "; ", self.text.strip(" ,;.:\n").removesuffix(" -"))

    def __bool__(self) -> bool:
        return bool(self.text.strip(" ,;.:\n-/()[]"))

    def part(self, start: int = 0, end: int | None = None) -> "TextSpan":
        """Return a new passage over some or all of this one. Taking from it does not move this one's start."""
        return TextSpan(self.whole, self.taken, self.start + start, self.end if end is None else self.start + end)

    def sees(self, pattern: str) -> re.Match[str] | None:
        """Match the pattern at the front, after any spaces, without taking anything."""
        return re.match(f" *(?:{pattern})", self.text, re.IGNORECASE)

    def holds(self, pattern: str) -> re.Match[str] | None:
        """Search the whole passage for the pattern, without taking anything."""
        return re.search(pattern, self.text, re.IGNORECASE)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Match the pattern at the front. If it is there, mark it as read and move past it."""
        if found := self.sees(pattern):
            self.part(0, found.end()).mark(True)
            self.start += found.end()
        return found

    def take_all(self) -> str:
        """Mark all that remains as read, and return it."""
        text = str(self)
        self.take("(?s:.*)")
        return text

    def mark(self, taken: bool) -> None:
        self.taken[self.start : self.end] = [taken] * (self.end - self.start)

    def bracket(self) -> "TextSpan | None":
        """Move past the bracket that comes next, if one does, and return its contents, which are still unread."""
        pairs = brackets(self.text) if self.sees(r"[(\[]") else []
        if not pairs or self.text[: pairs[0][0]].strip():
            return None
        inside = self.part(pairs[0][0] + 1, pairs[0][1] - 1)
        self.start += pairs[0][1]
        return inside

    def split(self, separator: str) -> list[tuple["TextSpan", "TextSpan"]]:
        """Split at each separator outside brackets, and return pairs of a separator and the piece after it."""
        cuts = [
            (0, 0),
            *(each.span() for each in re.finditer(separator, with_brackets_hidden(self.text), re.IGNORECASE)),
        ]
        ends = [*(start for start, _ in cuts[1:]), None]
        return [(self.part(*cut), self.part(cut[1], end)) for cut, end in zip(cuts, ends, strict=True)]

    def unread(self) -> list["TextSpan"]:
        """Return the stretches that no reader has taken, except those that are only punctuation."""
        marks = "".join("x" if taken else " " for taken in self.taken[self.start : self.end])
        return [piece for run in re.finditer(" +", marks) if (piece := self.part(*run.span()))]
