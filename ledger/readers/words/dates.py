"""Reads dates in their usual spellings."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil.parser import parse, parserinfo

from ledger.kernel.refusal import Refusal

_HINT = "Write it as year-month-day, like 2026-03-14, or name the month."
# dateutil fills in whatever is missing, so a part was typed only if it comes out the same under both of these.
_FILLERS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


def _shortened(word: str) -> tuple[str, ...]:
    """Return every abbreviation of the word that has three letters or more, and the word itself."""
    return tuple(word[:length] for length in range(3, len(word) + 1))


class _Spellings(parserinfo):
    """Teaches dateutil every abbreviation of a month, to skip weekdays, and that two-digit years mean 1970 to 2069."""

    MONTHS = [_shortened(names[-1]) for names in parserinfo.MONTHS]  # type: ignore[misc]  # the stubs allow only 2 or 3
    JUMP = [*parserinfo.JUMP, "the", *(short for names in parserinfo.WEEKDAYS for short in _shortened(names[-1]))]
    WEEKDAYS = []

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year > 99 else year + (2000 if year < 70 else 1900)


def read_date(text: str, today: date) -> str:
    """Return the date as year-month-day. Refuse one, such as 01/02/2026, that could be either of two days."""
    plain = text.strip().lower()
    if plain == "today":
        return today.isoformat()
    if plain == "yesterday":
        return (today - timedelta(days=1)).isoformat()
    plain = re.sub(r"(?<=[0-9])[t ] ?[0-9]{1,2}:[0-9]{2}.*", "", plain)
    plain = " ".join(re.findall(r"[0-9]+|[^\W\d]+", plain))
    if re.search(r"\b[0-9]{6}\b", plain):
        orders = []  # Six digits in a row could be in any order.
    elif re.match(r"\D*[0-9]{4}", plain):
        orders = [False]  # A year that comes first is always followed by the month.
    else:
        orders = [False, True]
    readings = sorted({found for day_first in orders if (found := _reading(plain, day_first, today))})
    if not readings:
        raise Refusal(f'"{text}" is not a date.', _HINT)
    if len(readings) > 1:
        either = " or ".join(f"{each.day} {each:%B %Y}" for each in readings)
        raise Refusal(f'The date "{text}" is ambiguous: it could be {either}.', _HINT)
    return readings[0].isoformat()


def _reading(text: str, day_first: bool, today: date) -> date | None:
    """Return the date for one order of day and month, or None. With no year, it is the latest such day up to today."""
    with suppress(ValueError, ArithmeticError):
        one, other = (parse(text, _Spellings(day_first), default=filler, ignoretz=True).date() for filler in _FILLERS)
        if one == other:
            return one if one.year >= 1900 else None
        if (one.month, one.day) == (other.month, other.day):
            is_still_to_come = (one.month, one.day) > (today.month, today.day)
            return one.replace(year=today.year - 1 if is_still_to_come else today.year)
    return None


def read_date_near_today(text: str) -> str:
    """Return a typed date in ISO form, taking words such as "yesterday" from this computer's clock."""
    return read_date(text, date.today())
