"""Mutates valid text at random."""

import re

from ledger.readers.files import decoding

SPLINTERS = [
    *"0123456789dDkhlx!%+-–×*/()[]{}=,;:.\"'#_ \t\n\\",
    "½",
    "²",
    "٣",
    "é",
    "İ",
    "雪",
    "\u2028",
    "\u00a0",
    "\x1b",
    "\0",
]
SPLINTERS += [
    "999999999",
    "9" * 30,
    "-1",
    "--",
    "1e9",
    "null",
    "true",
    "[]",
    "{}",
    '""',
    "0",
    "(" * 50,
    "none",
    "1d6!",
    "1000d6",
]


def mutated(corpus, random):
    text = random.choice(corpus)
    for _ in range(random.choice([1, 1, 2, 3, 8])):
        other, at = random.choice(corpus), random.randint(0, len(text))
        start, words = random.randint(0, len(other)), list(re.finditer(r"\w+", text))
        end = at + random.choice([0, 0, 1, 3, 12])
        if words and random.random() < 0.5:
            at, end = random.choice(words).span()
        piece = [
            random.choice(SPLINTERS),
            other[start : start + 15],
            "",
            random.choice(re.findall(r"\w+", other) or [""]),
        ]
        piece.append(text[at : at + 4] * random.choice([2, 30, 400]))
        text = text[:at] + random.choice(piece) + text[end:]
    return text


def saved(text, random):
    data = text.encode(random.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    return decoding.decode(data[: random.randint(0, len(data))] if random.random() < 0.05 else data, "x", None, [])
