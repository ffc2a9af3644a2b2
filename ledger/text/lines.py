"""A line of narration. It is plain text: whoever shows it does the escaping."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

Tone: TypeAlias = Literal["plain", "quiet", "heading", "good", "grim", "notable"]
INDENT = "    "

# Control characters, and those that turn text round.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# ASCII and the signs that Affray itself prints, so that plain play need not import wcwidth.
_NARROW = re.compile("[ -~…→×−–—½·✓]*")
_NUMBERED = re.compile(r"(.*\D)([1-9][0-9]{0,5})", re.DOTALL)


class Line(NamedTuple):
    """One line of output, with its tone and how far it is indented."""

    text: str
    tone: Tone = "plain"
    depth: int = 0
    clipped: bool = False
    """True if it is cut short, and not wrapped, when it is too long."""

    def __str__(self) -> str:
        return INDENT * self.depth + printable(self.text)


def printable(text: str) -> str:
    """Return the text with any character that a terminal would obey written out as an escape."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n" else ascii(found[0])[1:-1], text)


def width_of(text: str) -> int:
    """Return how many of a terminal's columns the text fills."""
    if _NARROW.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(printable(text))


def fitted(text: str, width: int, pad: bool = True) -> str:
    """Cut the text to the width with an ellipsis, and pad it to that width unless `pad` is False."""
    if width_of(text) > width:
        text = text[:width]
        while width_of(text) > width - 1:
            text = text[:-1]
        text += "…"
    return text + " " * (width - width_of(text)) if pad else text


def roster(names: Iterable[str]) -> str:
    """Join names with commas, shortening runs as a GM would type them: Brom, orc1-3."""
    runs: list[str] = []
    first, expected = "", None
    for name in names:
        stem, number = stem_and_number(name)
        if number and (stem, number) == expected:
            runs[-1] = f"{first}-{number}"
        else:
            runs.append(first := name)
        expected = (stem, number + 1) if number else None
    return ", ".join(runs)


@lru_cache(maxsize=4096)
def stem_and_number(name: str) -> tuple[str, int]:
    """Split a name such as orc3 into its stem and number. The number is 0 if it has none."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 0)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def percent(share: float) -> str:
    """Format a share as a percentage, without rounding it to 0% or 100%."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{100 * share:.1f}".removesuffix(".0") + "%"
