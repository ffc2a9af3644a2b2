"""Reads counts that are written in words, such as "three", "twenty-five" or "two dozen"."""

import re

from ledger.dice.notation import ROLL_PATTERN

_UP_TO_NINETEEN = (
    "one two three four five six seven eight nine ten"
    " eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

NUMBERS = {word: number for number, word in enumerate(_UP_TO_NINETEEN.split(), 1)} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
"""The numbers that take one word."""
TIMES = {"once": 1, "twice": 2, "thrice": 3}
_MULTIPLIERS = {"pair": 2, "dozen": 12, "score": 20, "hundred": 100, "thousand": 1000}

_BELOW_TEN = "|".join(word for word, number in NUMBERS.items() if number < 10)
BELOW_A_HUNDRED = rf"(?:(?:{'|'.join(_TENS.split())})[- ](?:{_BELOW_TEN})|{'|'.join(NUMBERS)})"
_MULTIPLIED = (
    rf"(?:an?|[1-9][0-9]?|{BELOW_A_HUNDRED}) (?:dozen|score(?: of)?|hundred(?: (?:and )?{BELOW_A_HUNDRED})?|thousand)"
)
_SET_PHRASES = "half[- ]a[- ]dozen|a half[- ]dozen|a pair of"
COUNT = rf"{_SET_PHRASES}|{_MULTIPLIED}|{ROLL_PATTERN}|[1-9][0-9]{{0,2}}|{BELOW_A_HUNDRED}|an?"
"""Matches how many there are of something: in words, in digits or as dice."""
COUNT_BEFORE_A_NAME = re.compile(rf"(?i)(?<![\w'’/+-])({COUNT})(?: ?[x×])? (?=[^\W\d])")


def in_digits(count: str) -> str:
    """Return a match of `COUNT` in digits. Dice stay as they are."""
    if re.fullmatch(ROLL_PATTERN, count, re.IGNORECASE):
        return count
    words, total = re.split("[- ]", count.casefold()), 0
    for word in words:
        if word in _MULTIPLIERS:
            total = (total or 1) * _MULTIPLIERS[word]
        else:
            total += int(word) if word.isdecimal() else NUMBERS.get(word, 0)
    return str(total // 2 if "half" in words else total or 1)


def leading_count(text: str) -> tuple[str | None, str]:
    """Return the count that starts the text, in digits, and the rest: "two ghouls" gives "2" and "ghouls"."""
    found = COUNT_BEFORE_A_NAME.match(text)
    return (in_digits(found[1]), text[found.end() :]) if found else (None, text)


def with_count_in_figures(text: str) -> str:
    """Return the text with any count that starts it in digits, so that "two ghouls" is "2 ghouls"."""
    count, rest = leading_count(text)
    return f"{count} {rest}" if count else text
