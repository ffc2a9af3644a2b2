"""Cuts a rule's text into clauses, and matches a clause against the forms of the vocabulary."""

import re
from collections.abc import Iterator
from functools import cache

from ledger.kernel.refusal import Refusal
from ledger.readers.words.brackets import depths
from ledger.readers.words.values import DASHES

_FIRST_QUOTE = 0xE000
QUOTE = "[\ue000-\uf8ff]"
"""Stands for a quoted name in a clause, so that nothing in the name is taken for a word of the language."""
LABEL = rf"{QUOTE}|[^\W\d][\w-]*(?: (?!(?:for|until|while|and|or|else)\b)[^\W\d][\w-]*)?"
"""A mark's label: a quoted name, or one or two words."""
_QUOTED = re.compile(r"""(?<![\w'"])(['"])(.+?)\1(?![\w'"])""")
_FENCING_WEAPON = re.compile(r"(?i)\b\w+:fencing\b")
"""Dungeons of Olde names these with a colon, which would otherwise end the facts."""
_UNQUOTED_REMINDER = re.compile(r"""(?i)\b(remind(?: the gm)?):? +(?!['"])([^;\n]+)""")
_SIGNS = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "×": " x ", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="})
_RESPELT = [
    (r"(?<=\w)'s\b", ""),
    (r"\barmor", "armour"),
    (r"\b(?:vs\.?|versus)(?= )", "against"),
    (r"\b(is|has|does|do|was)n't\b", r"\1 not"),
    (r"\b(one|two)[ -]?handed\b", r"\1-handed"),
    (r"(?<![a-z])x(?=\d)|(?<=\d)x(?![a-z])", " x "),
    (r" (?:or (?:more|higher|above|greater|over)|and (?:up|over|above))\b", "↑"),
    (r" or (?:less|lower|fewer|under|below)\b", "↓"),
    (r" or better\b", "↗"),
    (r" or worse\b", "↘"),
    (r"\b(?:is |are )?(wear|wield)ing\b", r"\1s"),
    (r"\b(?:has|have) (\d+) (?:hd|hit dic?e)\b", r"level \1"),
    (r"\b(hp (?:is )?(?:below|under|above|over|at most|at least|[<>]=?) half)(?=$|[;:,)]| and| or)", r"\1 max hp"),
    (r"([-+]\d+) (to hit|damage) (?:per|a|for each|every) (\d+) levels\b", r"\1 x (level / \3) \2"),
    (r"([-+]\d+) (to hit|damage) (?:per|a|for each) level\b", r"\1 x level \2"),
    (r"\btakes? (half|no|double) damage\b", r"\1 damage"),
    (r"\btakes? (\w+) less damage\b", r"-\1 damage"),
    (r"\bnext turn\b", "next round"),
]
_AS_WRITTEN = str.maketrans({"↑": " or more", "↓": " or less", "↗": " or better", "↘": " or worse"})
_ARTICLES = re.compile(r"(?<![\w-])(?:the|an?|their|its|his|her)(?![\w-]) ?")
_SLOTS = {
    "+n": r"([-+] ?.+?)",
    "number": r"(\d{1,6})",
    "span": r"(.*?(?:round|minute|turn|hour|day)s?)",
    "kind": r"(\S+)",
    **dict.fromkeys(("count", "own count", "words"), f"({QUOTE})"),
}


class Unread(Exception):
    """The words are not of the form that was tried. Another form may fit them."""


class Quotes:
    """Takes the quoted names out of a rule's text, and gives them back."""

    def __init__(self) -> None:
        self._names: list[str] = []

    def hidden(self, text: str) -> str:
        """Return the text with one character in place of each quoted name."""
        if re.search(QUOTE, text):
            raise Refusal("It has a character that is no letter or sign.", "Type it again in a plain text editor.")
        text = _UNQUOTED_REMINDER.sub(lambda found: f"remind {self._keep(found[2])}", text.translate(_SIGNS))
        text = _QUOTED.sub(lambda found: self._keep(found[2]), text)
        return _FENCING_WEAPON.sub(lambda found: self._keep(found[0]), text)

    def plain(self, text: str) -> str:
        """Return the text as the forms expect it: with its names hidden, in lower case and in one spelling."""
        text = self.hidden(text).lower().translate(DASHES).replace("\n", ";")
        for pattern, instead in _RESPELT:
            text = re.sub(pattern, instead, " ".join(text.split()))
        return " ".join(text.split()).replace("( ", "(").replace(" )", ")")

    def name(self, text: str) -> str | None:
        """Return the name that a lone character stands for, or None for any other text."""
        return self._names[ord(text) - _FIRST_QUOTE] if re.fullmatch(QUOTE, text) else None

    def restored(self, text: str) -> str:
        """Return the text with its quoted names put back."""
        return re.sub(QUOTE, lambda found: _in_quotes(self.name(found[0]) or ""), text).translate(_AS_WRITTEN)

    def _keep(self, name: str) -> str:
        self._names.append(" ".join(name.split()))
        return chr(_FIRST_QUOTE + len(self._names) - 1)


def _in_quotes(name: str) -> str:
    return f'"{name}"' if re.search(r"'(?!\w)", name) else f"'{name}'"


def bare(text: str) -> str:
    """Return the text without the little words that mean nothing to a form."""
    return " ".join(_ARTICLES.sub("", text).split()).strip(" .")


def outside_brackets(text: str, pattern: str) -> Iterator[re.Match[str]]:
    """Yield each match of the pattern that is not inside brackets."""
    depth = 0
    for found in re.finditer(rf"[()]|{pattern}", text):
        if found[0] in ("(", ")"):
            depth += 1 if found[0] == "(" else -1
        elif depth == 0:
            yield found


def split(text: str, pattern: str) -> list[str]:
    """Split the text at each match that is not inside brackets, and drop the empty pieces."""
    breaks = [*outside_brackets(text, pattern)]
    starts, ends = [0, *(each.end() for each in breaks)], [*(each.start() for each in breaks), len(text)]
    return [piece for start, end in zip(starts, ends, strict=True) if (piece := text[start:end].strip(" ,."))]


def inside_brackets(text: str) -> str | None:
    """Return what is inside, if the whole text is in one pair of brackets."""
    if not (text.startswith("(") and text.endswith(")")):
        return None
    return text[1:-1].strip() if all(depths(text[:-1])) else None


def fitting(forms: str, text: str) -> Iterator[list[tuple[str, str]]]:
    """Yield, for each of the forms that fits the whole text, each slot's kind with the words that fill it."""
    for form in forms.split("|"):
        pattern, slots = _compiled(form)
        if found := pattern.fullmatch(text):
            yield [*zip(slots, found.groups(), strict=True)]


@cache
def _compiled(form: str) -> tuple[re.Pattern[str], list[str]]:
    def piece(found: re.Match[str]) -> str:
        if found[1]:
            return _SLOTS.get(found[1], r"(.+?)")
        return f"(?:{'|'.join(map(re.escape, found[2].split('/')))})" if found[2] else re.escape(found[0])

    return re.compile(re.sub(r"\{(.+?)\}|\[(.+?)\]|.", piece, form.lower())), re.findall(r"\{(.+?)\}", form)


def usual_form(forms: str) -> str:
    """Return the first of the forms, with the first of each choice in it."""
    return re.sub(r"\[(.*?)/.*?\]", r"\1", forms.partition("|")[0])
