"""The lists that a rule is built from, made from the vocabulary. A choice may have blanks, each with its own list."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias, get_args

from ledger.model.standing import Moment, Unit
from ledger.queries.rule_words import as_typed
from ledger.readers.effects.effect_phrases import STATES
from ledger.readers.rules.names import Names
from ledger.standing.step_words import CHANGES, DEEDS, TESTS, WITH_NOBODY_ELSE, ChangeWord, DeedWord, TestWord
from ledger.standing.wording import other_party
from ledger.standing.words import FIGURES, FLAGS, Word


class Blank(NamedTuple):
    kind: str


Form: TypeAlias = tuple[Blank | tuple[str, ...], ...]
"""Blanks, and between them the ways to write each run of words."""


class Choice(NamedTuple):
    """One entry of a list. Its first form is written, and any is recognised."""

    label: str
    forms: tuple[Form, ...]
    group: str = ""


class Typed(NamedTuple):
    """A blank that is typed into."""

    label: str
    pattern: str | None
    """What is recognised in a written rule. None for a blank that would fit anything."""
    usual: str = ""


OWN_CIRCUMSTANCE, OWN_WORDS = "own circumstance", "own words"
TYPED = {
    "n": Typed("A number, dice or level", r"\d*d\d+(?:[-+]\d+)?|\d+|level", "1"),
    "number": Typed("A number", r"\d+", "2"),
    "dice": Typed("Dice", r"\d*d\d+(?:[-+]\d+)?", "1d6"),
    "totals": Typed("Totals, such as 1-3", r"\d+(?:-\d+)?", "1"),
    "name": Typed("A name of your own", r"[^']+"),
    "thing": Typed("A thing, such as oil", r"\w+"),
    OWN_CIRCUMSTANCE: Typed("Its name, such as uphill", None),
    OWN_WORDS: Typed("In the words of a rules file", None),
}
LABELS = {
    "fact": "Condition",
    "step": "What happens",
    "lead": "When this step is taken",
    "or": "Another that would do",
    **dict.fromkeys(("who", "whom", "victim"), "Who"),
    **dict.fromkeys(("is", "has", "not", "passes"), "So or not"),
}
"""For the lists whose kind does not say what they are."""
_SHORT_FOR = {"+n": "{sign}{n}", "span": "{n} {unit}", **dict.fromkeys(("count", "own count", "words"), "'{name}'")}
_FIXED = {
    "sign": {"+": "+", "−": "-"},
    "unit": {unit: f"{unit}|{unit[:-1]}" for unit in get_args(Unit)},
    "state": {state: state for state in STATES},
    "is": {"is": "is", "is not": "is not"},
    "has": {"has": "has", "has not": "has no|has not"},
    "passes": {"passes": "passes", "fails": "fails"},
    "not": {"yes": "", "not": "not "},
    "comparison": {
        "is": "is {n}|{n}",
        "is at least": "at least {n}|{n} or more|>= {n}",
        "is at most": "at most {n}|{n} or less|<= {n}",
        "is above": "above {n}|> {n}",
        "is below": "below {n}|< {n}",
    },
    "or": {"(or…)": "", "or": " or {fact}{or}"},
    "lead": {
        "always": "",
        "if": "if {fact}: ",
        "otherwise": "else: ",
        "on a failed save": "save against {save} or ",
        "on the roll above, for": "{totals}: ",
    },
    "how long": {
        "for": "for {span}",
        **{until: until for until in ("until the fight ends", "until next attack", "until hurt", "until ended")},
    },
}
_LASTING = {
    "is stunned, asleep, held…": "{state} {how long}",
    "is marked": "marked '{name}' {how long}",
    "+N to hit, for a time": "{+n} to hit {how long}",
    "+N damage, for a time": "{+n} damage {how long}",
    "+N to saves, for a time": "{+n} to saves {how long}",
    "AC N better, for a time": "AC {n} better {how long}",
    "AC N worse, for a time": "AC {n} worse {how long}",
    "DICE damage a round": "{dice} damage a round {how long}",
}


def form_of(text: str) -> Form:
    """Return one of the vocabulary's forms in pieces. Where it offers a verb's s, that is the one to write."""
    text = re.sub(r"\{(.+?)\}", lambda slot: _SHORT_FOR.get(slot[1], slot[0]), re.sub(r"\[/(e?s)\]", r"[\1/]", text))
    pieces = re.findall(r"\{(.+?)\}|\[(.+?)\]|([^{[]+)", text)
    return tuple(Blank(kind) if kind else (*ways.split("/"),) if ways else (words,) for kind, ways, words in pieces)


def _choice(label: str, forms: str, group: str = "", around: str = "%s") -> Choice:
    return Choice(label, tuple(form_of(around % each) for each in forms.split("|")), group)


class Choices:
    """The lists for one moment. Each has only what has a meaning then."""

    def __init__(self, names: Names, when: Moment) -> None:
        self._names, self._when = names, when

    def of(self, kind: str) -> list[Choice]:
        if kind not in self._lists:
            self._lists[kind] = self._names_of(kind)
        return self._lists[kind]

    @cached_property
    def _lists(self) -> dict[str, list[Choice]]:
        party = other_party(self._when)
        other = {} if self._when in WITH_NOBODY_ELSE else {party: f"{party.removeprefix('the ')} |target "}
        groups = {each: f"{each}: " for each in ("each foe", "each friend", "a random foe", "a random friend")}
        # Harm that names nobody falls on the target of a hit.
        victims = {"the bearer": "self |"} | other
        if self._when in ("hit", "after hit"):
            victims = {label: f"{forms}|" for label, forms in other.items()} | {"the bearer": "self "}
        people = {"who": {"the bearer": ""} | other, "whom": {"the bearer": "self |"} | other | groups}
        fixed = _FIXED | people | {"victim": victims | groups}
        lists = {kind: [_choice(*each) for each in forms.items()] for kind, forms in fixed.items()}
        own = _choice("in words, as in a rules file", f"{{{OWN_WORDS}}}", "Anything else")
        return lists | {"fact": [*self._facts(), own], "step": [*self._steps(), own]}

    def _facts(self) -> Iterator[Choice]:
        for word in filter(self._is_known_now, FLAGS.values()):
            forms = "|".join(map(_deniable, word.forms.split("|")))
            group = "Someone" if word.is_personal else "The blow and the scene"
            yield _choice(_label(word.forms), forms, group, "{who}%s" if word.is_personal else "%s")
        yield _choice("a new circumstance", f"{{{OWN_CIRCUMSTANCE}}}", "The blow and the scene")
        for word in filter(self._is_known_now, FIGURES.values()):
            around = f"{'{who}' if word.is_personal else ''}%s {{comparison}}"
            yield _choice(_label_of_a_figure(word), word.forms, "A figure", around)
        for test in filter(self._is_known_now, TESTS.values()):
            forms = test.forms.replace("passes ", "{who}{passes} ")
            yield _choice(_label(test.forms), forms, "A roll of its own")

    def _steps(self) -> Iterator[Choice]:
        for change in filter(self._is_known_now, CHANGES):
            yield _choice(_label(change.forms), change.forms, "The roll or the damage")
        for deed in filter(self._is_known_now, DEEDS):
            subject = "{victim}" if deed.harms else "{whom}" if re.search(r"\{who", deed.english) else ""
            yield _choice(_label(deed.forms), deed.forms, "What happens", f"{subject}%s")
        yield _choice("roll on a table", "roll {dice}", "What happens")
        yield from (_choice(label, form, "What lasts", "{victim}[/is ]%s") for label, form in _LASTING.items())

    def _is_known_now(self, word: Word | TestWord | ChangeWord | DeedWord) -> bool:
        return self._when in (word.moments or [self._when]) and word is not FIGURES["last roll"]

    def _names_of(self, kind: str) -> list[Choice]:
        spellings: dict[tuple[str, ...], list[str]] = {}
        for spelling, meaning in self._names.of(kind).items():
            spellings.setdefault(meaning, []).append(spelling)
        own = [_choice("one of your own", "'{name}'")] if kind in ("gear", "mark", "weapon") else []
        return [*(Choice(ways[0], ((tuple(ways),),)) for ways in spellings.values()), *own]


def _label(forms: str) -> str:
    """Return a word's usual form, with what its blanks are for in brackets."""
    return re.sub(r"'?\b([A-Z]{4,})\b'?", lambda slot: f"({slot[1].lower()})", as_typed(forms))


def _label_of_a_figure(word: Word) -> str:
    english = re.sub(r"\{whose\} |the ", "", word.english)
    return _label(word.forms) if "{" in english else english


def _deniable(form: str) -> str:
    """Return the form with a blank for its "not"."""
    with_a_verb, count = re.subn(r"\b(is|has)\b", r"{\1}", form, count=1)
    return with_a_verb if count else f"{{not}}{form}"
