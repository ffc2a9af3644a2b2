"""Cuts a stat line into fields at its labels. Whether a word is a label depends on its place and on what follows."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ledger.kernel.refusal import Refusal
from ledger.readers.stat_lines.passages import TextSpan
from ledger.readers.words.brackets import with_brackets_hidden

ONE_AT_A_TIME = "Paste one monster at a time."

# The first that fits wins. A space stands for a space, a hyphen or nothing, so "hit dice" is also hitDice.
_SPELLINGS = {
    "aac": r"aac|ascending (?:ac|armou?r class)|ac asc(?:ending)?",
    "ac": r"(?:descending )?(?:ac|armou?r class)|dac|armou?r(?=:?\s?-?\d)",
    "hd": r"hd|hit di(?:ce|e)",
    "hp": r"(?:av(?:g|erage) )?(?:hps?|hit points?)",
    "thac0": r"thac[0oø]",
    "bonus": r"ab|bab|bhb|(?:attack|atk|to hit) bonus|to hit|at(?:t|k|tack)(?=[:\s]*[-+]\d+(?:$|[,;\n]|\s\())",
    "challenge": r"(?:cl|hde|challenge(?: level)?)\s?/\s?xp",
    "special": r"special(?: attacks?| defen[cs]es?| abilit(?:y|ies)| qualities)?|s[adpq]|abilities|traits|powers",
    "appearing": r"na|(?:no\.?|num(?:ber)?|#) (?:appearing|app|enc(?:ountered)?)|appearing",
    "treasure": r"tt|treasure(?: type)?|hoard(?: class)?|hc|loot|gold",
    "remark": r"notes?|description|equipment|gear|spells(?=:)|languages|magic resistance|mr|frequency|%\s?in lair",
    "name": r"name(?=:)",
    "trait": r"al|align(?:ment)?|cl|challenge level|size|sz",
    "class": r"class(?=:)",
    "level": r"(?:level|lvl)(?=:?\s\d+(?:$|[,;\n]|\sac\b)|:)",
    "damage": r"(?:damage|dam|dmg)\s?(?:/|per)\s?att?(?:ack)?s?|damage|dam|dmge?|dg|d(?=[:=\s]|\d+-\d+(?<!-1)\b)",
    "attacks": r"(?:no\.?|num(?:ber)?|#) (?:of )?(?:attacks?|at[tk]s?)|attacks?(?:\(s\))?|at[tk]s?|"
    r"# at|at(?=:?\s?\d|:)",
    "move": r"mv|move(?:ment)?(?: rate)?|speed(?=:?\s?\d)",
    "save": r"sv|sav|saving throws?|saves?(?: as)?(?!\s(?:vs?|or|versus|against|for|at)\b)",
    "morale": r"ml|morale|mor(?=:?\s?\d)",
    "xp": r"xp(?: value)?|xpv|exp(?:erience(?: points)?)?",
}
PROSE = ("special", "appearing", "treasure", "remark")
"""The words after these kinds of label are never searched for figures."""
_REPEATABLE = (*PROSE, "name", "trait", "move")

_ANY = "|".join(f"(?P<{kind}>{words.replace(' ', '[ -]?')})" for kind, words in _SPELLINGS.items())
_LABEL = re.compile(rf"(?<![\w#/'])(?<!\w-)(?:{_ANY})(?![a-z']|-[a-z])(?P<tail>(?:[.:= ]|(?<= )- (?!\d))*\n?)", re.I)
_ENGLISH = re.compile(r"(?!at[tk]s?$|thac)[a-z -]{4,}|at|d")
_FIGURE = {
    "attacks": r"[\d\[+]|[^,;.\n]{1,30}?(?:\dd\d|\(\d|\d-\d)|(?:by )?weapon",
    "damage": r"\d|d\d|(?:by|as|per) weapon|[^,;.\n]{1,20}?\dd\d",
    "save": r"\d|(?:[a-z]{1,3}|[a-z-]+:? ) ?\d|n[mh]\b|normal",
    "hd": r"[\d.<]|[a-z]{1,3}\d",
    "hp": r"\d|d\d",
}
_GOES_ON = re.compile(
    r"(?i)(?:on|by|with|from|at|if|when|only|alone|twice|first|last|the|an?|any\w*|equals?|in|as|are|is|it|to|and|or)\b"
)
_JOINS = re.compile(r"(?i)(?:[+&/]|\b(?:or|and|plus|by|no|of|see)|d\d+)$")
_SCORE = r"\b(?:[SIWDC]|Ch|Cn|Co|Str|Int|Wis|Dex|Con|Cha|Chr):? ?(?:1\d|[3-9])(?:/\d+)?(?![-\w+])"
_SCORES = re.compile(rf"{_SCORE}(?:,? {_SCORE})+|{_SCORE}(?:[;\n] ?{_SCORE}){{2,}}", re.IGNORECASE)


class LabelledText(NamedTuple):
    """One label, such as "AC", and the text from there to the next label."""

    kind: str
    label: TextSpan
    value: TextSpan


class _Claim(IntEnum):
    """Says how sure it is that a word is a label. Of two of one kind, the surer is the label and the other is prose."""

    NONE = 0
    LIKELY = 1
    FIRM = 2
    SURE = 3


class _Word(NamedTuple):
    """A word that is spelt like a label, with its surroundings."""

    kind: str
    written: str
    colon: bool
    figure: bool
    """True if the text after it starts as this kind's figures do."""
    since: str
    """The text between the previous label and this word."""
    then: str
    """The text after this word."""

    @property
    def opens(self) -> bool:
        """Return True if the word begins a clause."""
        return not self.since or self.since[-1] in ",;.:\n-["

    @property
    def is_english(self) -> bool:
        """Return True if it could be an ordinary word, as "damage" could and "dmg" could not."""
        return bool(_ENGLISH.fullmatch(self.written.lower()))

    @property
    def is_verb(self) -> bool:
        return self.is_english and self.kind in ("attacks", "damage", "bonus")


def kind_of(cell: str) -> str | None:
    """Return the kind of label that a table cell is, or None unless the whole cell is a label."""
    found = _LABEL.match(probe := f"{cell.strip(': ')}: 1")
    return _kind(found) if found and found.end() == len(probe) - 1 else None


def starts_with_a_label(line: str) -> bool:
    """Return True if the line starts with a label and its figure."""
    return bool((found := _LABEL.match(line)) and _has_figure(found))


def gives_ac_or_hd(text: str) -> bool:
    """Return True if the text has an AC or HD label with a figure after it."""
    return any(_kind(each) in ("ac", "aac", "hd") and _has_figure(each) for each in _LABEL.finditer(text))


def kinds_in(line: str) -> list[str]:
    """Return the kind of each word in the line that might be a label."""
    return [_kind(label) for _, label in _claims(line)]


def fields(whole: TextSpan, skipping: Sequence[TextSpan] = ()) -> list[LabelledText]:
    """Cut all of the text into fields. The first is of the kind "name", and holds whatever precedes the first label.

    No word in the passages to be skipped is a label.
    """
    text = whole.text
    for passage in skipping:
        text = text[: passage.start] + "?" * len(passage.text) + text[passage.end :]
    labels = _surest(_claims(text))
    ends = [*(label.start() for label in labels), None]
    return [LabelledText("name", whole.part(0, 0), whole.part(0, ends[0]))] + [
        LabelledText(_kind(label), whole.part(*label.span()), whole.part(label.end(), end))
        for label, end in zip(labels, ends[1:], strict=True)
    ]


def _kind(label: re.Match[str]) -> str:
    return next(kind for kind in _SPELLINGS if label[kind])


def _has_figure(label: re.Match[str]) -> bool:
    return bool(re.compile(_FIGURE.get(_kind(label), r"[-+\[]? ?\d"), re.IGNORECASE).match(label.string, label.end()))


def _claims(text: str) -> list[tuple[_Claim, re.Match[str]]]:
    """Return each word that might be a label, and how sure that is. Brackets and ability scores are skipped."""
    bare = _SCORES.sub(lambda scores: "?" * len(scores[0]), with_brackets_hidden(text, "("))
    claims: list[tuple[_Claim, re.Match[str]]] = []
    for label in _LABEL.finditer(text):
        if bare[label.start()] == text[label.start()] and (claim := _claim(label, claims[-1][1] if claims else None)):
            claims.append((claim, label))
    return claims


def _claim(label: re.Match[str], last: re.Match[str] | None) -> _Claim:
    """Return how sure it is that a word is a label, given the `last` word that might be one."""
    after = _kind(last) if last else ""
    since = label.string[last.end() if last else 0 : label.start()].rstrip(" ")
    word = _Word(
        kind=_kind(label),
        written=label[_kind(label)],
        colon=bool({*":="} & {*label["tail"]}),
        figure=_has_figure(label),
        since=since,
        then=label.string[label.end() :],
    )
    # It may be the value of the label before it: "Damage: special", "Special: AC 2 if curled", "Save D 12".
    adjoins = last is not None and not since and "\n" not in last[0]
    if adjoins and (after == "save" or (not word.colon and (after in PROSE or not word.figure))):
        return _Claim.NONE
    damage_is_due = after == "attacks" and not re.search(r"\dd\d", since)
    if word.written in "Dd" and not damage_is_due and not re.match(r"\d*d\d|\d+-\d|by |[12]\b", word.then):
        return _Claim.NONE
    clause = re.split(r"[;\n]", since)[-1]
    if last and (
        (after in ("special", "remark") and clause == since) or re.search(r"(?:(?<!vs)\.|[a-z]:) .*\w", clause)
    ):
        return _in_prose(word)
    return _among_figures(word, after)


def _in_prose(word: _Word) -> _Claim:
    """Judge a word that stands in a sentence.

    To be a label it has to stand out, and even then it loses to one that stands among the figures.
    """
    stands_out = word.opens or word.written.isupper() or not word.is_english
    if word.colon or (word.figure and stands_out and not (word.is_verb and word.written.islower())):
        return _Claim.FIRM if word.figure else _Claim.LIKELY
    return _Claim.LIKELY if word.written.isupper() and word.opens else _Claim.NONE


def _among_figures(word: _Word, after: str) -> _Claim:
    """Judge a word that stands among the figures. `after` is the kind of the previous label."""
    starts_sentence, plain = word.since.endswith("."), word.is_english and word.written.islower()
    if word.figure and (word.colon or not word.is_english or (word.opens and not starts_sentence and not plain)):
        return _Claim.SURE
    in_phrase = plain and word.since[-1:].isalpha() and (after, word.kind) != ("attacks", "damage")
    if word.colon or (word.figure and not in_phrase):
        return _Claim.FIRM
    if word.is_verb and _GOES_ON.match(word.then):
        return _Claim.NONE
    if word.opens:
        return _Claim.NONE if starts_sentence and word.is_english else _Claim.LIKELY
    # After a figure, some are its unit: "1d4 HP", "1d6 dmg".
    is_unit = word.kind in ("hp", "hd", "bonus") or _JOINS.search(word.since)
    return _Claim.NONE if plain or is_unit or not after else _Claim.LIKELY


def _surest(claims: list[tuple[_Claim, re.Match[str]]]) -> list[re.Match[str]]:
    """Return the labels in order, keeping only the surest of each kind that cannot repeat."""
    chosen = [label for _, label in claims if _kind(label) in _REPEATABLE]
    rivals: dict[str, list[tuple[_Claim, re.Match[str]]]] = {}
    for claim, label in claims:
        if _kind(label) not in _REPEATABLE:
            rivals.setdefault(_kind(label), []).append((claim, label))
    twice = {kind for kind, each in rivals.items() if sum(claim >= _Claim.FIRM for claim, _ in each) > 1}
    for kind, each in rivals.items():
        if sum(claim == _Claim.SURE for claim, _ in each) > 1 or (kind == "ac" and {"ac", "hd"} <= twice):
            raise Refusal(f"The stat line gives {each[1][1][kind]} twice.", ONE_AT_A_TIME)
        chosen.append(max(each, key=lambda rival: rival[0])[1])
    return sorted(chosen, key=lambda label: label.start())
