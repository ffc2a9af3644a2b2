"""Joins the lines of a keyed room into paragraphs, without their Markdown."""

import re

from ledger.readers.files.books import markdown, pasted_blocks
from ledger.readers.stat_lines import labels

_STARS_OF_HD = re.compile(r"(?i)\b(?:HD|hit dice):? ?[0-9][-+/0-9 ]{0,6}\*{1,4}(?=[\s,;.)(]|$)|(?<=[0-9])\*(?![\w*])")
"""These count special abilities, and are no emphasis."""


def paragraphs_of(lines: tuple[str, ...]) -> list[str]:
    """Join the lines that the page broke. A stat block of several lines joins the name above it."""
    paragraphs: list[str] = []
    after_gap = True
    for line in lines:
        text = markdown.unmarked(
            re.sub(r"^\s*[-*+•▶] ", "", _STARS_OF_HD.sub(lambda hd: hd[0].replace("*", "∗"), line))
        )
        text = " ".join(text.replace("∗", "*").replace("|", " ").split())
        last = paragraphs[-1] if paragraphs else ""
        if not text.strip("-:= "):
            after_gap = after_gap or "|" not in line
            continue
        in_a_block = not after_gap and labels.gives_ac_or_hd(last) and pasted_blocks.is_labelled(text)
        unfinished = last.count("(") > last.count(")") or re.search(r"(?:[,;/+]|\b(?:or|and))$", last)
        wrapped = re.search(r"[^.!?:)]$", last) and not markdown.BULLET.match(line) and not markdown.HEADING.match(line)
        if last and not after_gap and (unfinished or (wrapped and _continues(last, text))):
            paragraphs[-1] += f" {text}"
        elif last and (in_a_block or (pasted_blocks.FIRST_FIGURE.match(text) and not labels.gives_ac_or_hd(last))):
            paragraphs[-1] += f"\n{text}"
        else:
            paragraphs.append(text)
        after_gap = False
    return paragraphs


def _continues(last: str, text: str) -> bool:
    """Return True if a line continues the one before it, which has no full stop."""
    if text[0] == "(" or labels.kind_of(last.split()[-1]):
        return not pasted_blocks.FIRST_FIGURE.match(text)
    if labels.gives_ac_or_hd(last):
        return text[0].islower() and not pasted_blocks.is_labelled(text) and not labels.gives_ac_or_hd(text)
    return not pasted_blocks.FIRST_FIGURE.match(text) and (text[0].islower() or len(last.split()) > 5)
