"""Recognises Markdown's marks on a line."""

import html
import re

RULED = re.compile(r"\s*(?:[-=_*]{3,}|(?:```|~~~)\w*)?\s*")
"""Matches a line with no words: a blank one, a rule or a fence."""
HEADING = re.compile(r"(?i)\s*(#{1,6})(?!#)(?!\s?(?:of )?at(?:t|k|\b))")
BULLET = re.compile(r"\s*(?:[-*+•▶]|[0-9]{1,3}[.)])\s+")


def bare(line: str) -> str:
    """Return the line without Markdown's marks, or the bullet or number that it has in a list."""
    unquoted = line.lstrip("> ")
    if bullet := BULLET.match(unquoted):
        line = unquoted[bullet.end() :]
    return unmarked(line)


def unmarked(line: str) -> str:
    """Return the line without the marks of emphasis, links, headings and quotations."""
    line = html.unescape(re.sub(r"(?i)</?(?:[biu]|em|strong)>", "", line)).replace("\u00a0", " ")
    line = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1", line)
    line = re.sub(r"\[([^\[\]]*)\]\([^\s()]*[/#.][^\s()]*\)", r"\1", line)
    return re.sub(r"[*_`]|\\(?=[^\w\s])", "", line).strip("#>| \t")
