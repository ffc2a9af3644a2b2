"""Reads a time of day."""

import re

from ledger.core.calendar import DAWN
from ledger.kernel.refusal import Refusal

_NAMED = {"dawn": DAWN, "morning": DAWN, "noon": 12 * 60, "dusk": 18 * 60, "evening": 18 * 60, "midnight": 0}
_TIME = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? ?(?:([ap])\.?m\.?)?")


def time_of_day(text: str) -> int:
    """Return the minutes after midnight, for a time such as "14:30", "9pm" or "dusk"."""
    plain = text.strip().lower()
    if plain in _NAMED:
        return _NAMED[plain]
    if found := _TIME.fullmatch(plain):
        hour, minutes, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "p" else 0)) * 60 + minutes
        if not half and hour < 24:
            return hour * 60 + minutes
    raise Refusal(
        f'"{text[:80]}" is not a time of day.', "Type it as 14:30 or 9pm, or as dawn, noon, dusk or midnight."
    )
