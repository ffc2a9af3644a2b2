"""Reads typed numbers, switches, text, distances and lengths of time."""

import re
from typing import cast, get_args

from ledger.dice.notation import parse, tidy
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.attack import Band
from ledger.model.effects import Span
from ledger.model.standing import Unit
from ledger.model.words import normalize
from ledger.readers.words.matching import pick, pick_word

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_YES = ("on", "yes", "y", "true", "1", "x", "✓", "✔")
_NO = ("off", "no", "n", "false", "0")
_UNITS = [*((unit, unit) for unit in get_args(Unit)), ("hrs", "hours"), ("mins", "minutes"), ("weeks", "weeks")]
_DAYS_IN_A_WEEK = 7
_LENGTH = re.compile(r"(.*?[0-9%!)])\s*([^\W\d]+)(?![\w%])\.?(?:[\s,]+(?:and\s+)?|$)")


def number(text: str, what: str, least: int = -1000, most: int = 1000) -> int:
    """Read a whole number within limits. It may be written as a spreadsheet would, such as 1,200 or 14.0."""
    plain = "".join(text.translate(DASHES).translate(_FULL_WIDTH_DIGITS).split()).removeprefix("'")
    if re.fullmatch(r"[-+]?[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+", plain):
        cause = f'{what} is "{text}", in scientific notation, which may have been rounded.'
        raise Refusal(cause, "Write it in full. In a spreadsheet, format the column as a number.")
    found = re.fullmatch(r"([-+]?(?:[0-9]{1,12}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}))(?:[.,]0{1,2})?", plain)
    if not found:
        raise Refusal(f'{what} must be a whole number, not "{text}".', f"Give one from {least:,} to {most:,}.")
    value = int(found[1].replace(",", ""))
    if not least <= value <= most:
        raise Refusal(f"{what} cannot be {value:,}.", f"Give a number from {least:,} to {most:,}.")
    return value


def switch(text: str, what: str) -> bool:
    """Read a yes or a no, in any of their usual spellings."""
    if normalize(text) not in _YES + _NO:
        raise Refusal(f'{what} cannot be "{text}".', "Give on or off, yes or no.")
    return normalize(text) in _YES


def amount(text: str, what: str, least: int = 0) -> str:
    """Read a number or dice, and return its standard spelling."""
    if re.fullmatch(r"[-+\s]*[0-9][0-9,.\s]*", text.translate(DASHES)):
        return str(number(text, what, least, limits.NUMBER))
    return tidy(text)


def prose(text: str, what: str, limit: int = limits.NOTE) -> str:
    """Return free text without the spaces around it, or refuse it if it is too long."""
    limits.at_most(limit, len(text), f"characters in a {what}", "Shorten it.")
    return text.strip()


def span(text: str) -> Span:
    """Read a length of time, such as "2d4 turns", "an hour" or "1 day 2 hours"."""
    plain = re.sub(r"(?i)\ban?\b", "1", re.sub(r"(?i)\bhalf an hour\b", "3 turns", text.strip()[: limits.FORMULA]))
    if not (found := _LENGTH.match(plain)):
        raise Refusal(f'"{text}" is not a length of time.', 'Give a unit, and keep the two in quotes: "2d4 turns".')
    length, rest = amount(found[1], "A length of time", least=1), plain[found.end() :]
    unit = pick(found[2], _UNITS, "unit of time")
    if isinstance(fixed := parse(length), int):
        limits.at_most(limits.WAIT, fixed, "units of time")
    if unit == "weeks":
        unit = "days"
        length = str(fixed * _DAYS_IN_A_WEEK) if isinstance(fixed, int) else tidy(f"({length})*{_DAYS_IN_A_WEEK}")
    if rest.count(" ") > limits.NESTING:
        raise Refusal(f'"{text[:80]}" has too many parts.', 'Give a few at most, as in "1 day 2 hours".')
    return Span(length, cast(Unit, unit), span(rest) if rest else None)


def distance(text: str) -> Band | int:
    """Read a range, as a number of feet or as short, medium or long."""
    if feet := re.fullmatch(r"([0-9]+)\s*(?:ft|feet|'|’)?", text.strip().lower()):
        return number(feet[1], "The range", 1, 100_000)
    band: Band = pick_word(text, get_args(Band), "range")
    return band


def pair(text: str, example: str) -> tuple[str, str]:
    """Split KEY=VALUE. A refusal shows the example."""
    key, sign, value = text.partition("=")
    if not sign or not key.strip():
        raise Refusal(f'"{text}" is not of the form KEY=VALUE.', f"For example: {example}")
    return key.strip(), value.strip()


def sessions(text: str) -> range:
    """Read one session's number, or a range such as 1-20."""
    found = re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", text.translate(DASHES).replace(" ", ""))
    if not found or not 0 < int(found[1]) <= int(found[2] or found[1]):
        raise Refusal(f'"{text}" is not a session like 3, or a range like 1-20.')
    return range(int(found[1]), int(found[2] or found[1]) + 1)
