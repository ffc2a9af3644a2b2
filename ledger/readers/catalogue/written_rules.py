"""Finds the standing rules in an entry's text. It imports little, since most entries have none."""

import re

from ledger.readers.words.brackets import depths

_OPENING = re.compile(
    r"""(?i)(?:(?<=[;:\n])|^)\s*([^\W\d][\w' -]{0,40}?)?\s*\((?=\s*(?:'[^\n]*?';\s*)?when\s[a-z' ]+[,:])"""
)


def without_rules(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Return the text without its rules, and the name of each with what is inside its brackets."""
    found, rest = [], ""
    while (opening := _OPENING.search(text)) and (end := _closing_bracket(text, opening.end())):
        found.append((opening[1] or "", text[opening.end() : end]))
        rest, text = rest + text[: opening.start()], text[end + 1 :]
    if not found:
        return text, found
    return re.sub(r"(?i)([;:])(?:\s*;)+|[,;]?\s*special:\s*(?:;\s*)*$", r"\1", rest + text).strip(" ;,\n"), found


def _closing_bracket(text: str, start: int) -> int | None:
    """Return the position of the bracket that closes the one just before `start`, if any does."""
    return next((at for at, depth in enumerate(depths(text[start:]), start) if depth < 0), None)
