"""Reads a rule's `if`."""

import re
from contextlib import suppress

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.facts import (
    AllOf,
    Amount,
    AnyOf,
    Arithmetic,
    Compare,
    CompareSign,
    Fact,
    Figure,
    Is,
    Not,
    Passes,
    Roll,
    Who,
)
from ledger.model.standing import has_dice
from ledger.readers.effects.phrases import KINDS, word_for
from ledger.readers.rules.amounts import AmountReader
from ledger.readers.rules.not_understood import not_understood
from ledger.readers.rules.text import Unread, bare, inside_brackets, outside_brackets, split
from ledger.standing.words import FLAGS

_MOST_CHOICES = 24
_COMPARISONS: dict[str, CompareSign] = {
    **dict.fromkeys((">=", "at least"), ">="),
    **dict.fromkeys(("<=", "at most"), "<="),
    **dict.fromkeys((">", "above", "over", "more than", "greater than"), ">"),
    **dict.fromkeys(("<", "below", "under", "less than", "fewer than"), "<"),
    **dict.fromkeys(("==", "=", "equals", "shows", "is"), "="),
}
_WORDED = "|".join(word for word in _COMPARISONS if word[0].isalpha())
_COMPARISON = rf" ?([<>=]=?) ?|(?<!but) (?:is )?({_WORDED}) "
_FLIPPED: dict[CompareSign, CompareSign] = {"<": ">", "<=": ">=", "=": "=", ">=": "<=", ">": "<"}
_DENIALS = [
    (r"^not ", ""),
    (r"^no ", "has "),
    (r"\b(is|has|was) (?:not|no) ", r"\1 "),
    (r"\b(?:does|do) not (?:has|have) ", "has "),
    (r"\b(?:does|do) not wields? ", "wields "),
    (r"!=", "="),
    (r"\bfails? ", "passes "),
]
_VERBS = {
    "are": "is",
    "have": "has",
    "were": "was",
    "wield": "wields",
    "pass": "passes",
    "makes": "passes",
    "make": "passes",
}
_TEST = re.compile(
    r"passes (?:saving throw|save) against (?P<save>.+?)(?P<at> at [-+].+)?"
    r"|passes (?P<what>.+?) (?P<test>check|attack)(?P<mod> at [-+].+)?"
)


class FactReader(AmountReader):
    """Reads facts. `;` and `and` join those that must all be so, and `or` those of which one will do."""

    def facts(self, text: str) -> tuple[Fact, ...]:
        """Return the facts, all of which must hold. Refuse any that is not understood."""
        found: list[Fact] = []
        for clause in split(text, ";"):
            limits.at_most(limits.RULE_CLAUSE, len(clause), "characters in one clause", "Split it up with ;")
            try:
                fact = self._any_of(re.sub(r"\b[a-z]+\b", lambda word: _VERBS.get(word[0], word[0]), bare(clause)))
            except Unread:
                raise not_understood(clause, "if", self.names, self.quotes) from None
            found += fact.facts if isinstance(fact, AllOf) else [fact]
        return tuple(found)

    def fact(self, text: str) -> Fact:
        """Return all that the text says as one fact."""
        return as_one_fact(self.facts(text))

    def is_a_fact(self, text: str) -> bool:
        """Return True if the text can be read as a fact."""
        try:
            self._any_of(bare(text))
        except (Unread, Refusal):
            return False
        return True

    def save(self, who: Who, category: str, modifier: str | None) -> Passes:
        """Return a save. One against poison or the like keeps that, for the rules that ask what it is against."""
        if not (names := self.names.find("save", category)):
            raise Unread
        return Passes("save", who, names[0], self._modifier(modifier), kind=word_for(category, KINDS) or "")

    def _any_of(self, text: str) -> Fact:
        is_a_list = any(outside_brackets(text, " or "))
        pieces = split(text, ",? or |," if is_a_list else " or ")
        limits.at_most(_MOST_CHOICES, len(pieces), "choices in one clause", "Split the rule up.")
        groups: list[list[str]] = []
        for piece in pieces:
            try:
                self._all_of(piece)
                groups.append([piece])
            except Unread:
                if not groups:
                    raise
                groups[-1].append(piece)
        if not groups:
            raise Unread
        return _either([self._listed(*group) for group in groups])

    def _listed(self, first: str, *others: str) -> Fact:
        """Read "is elf or dwarf", in which the later names share the first one's beginning, and any "not"."""
        if not others:
            return self._all_of(first)
        *earlier, last = split(first, ",? and |,")
        text, is_denied = _without_not(last)
        listed = _either([self._simple(text), *(self._continued(text.split(), other) for other in others)])
        facts = (*map(self._one, earlier), Not(listed) if is_denied else listed)
        return as_one_fact(facts)

    def _continued(self, words: list[str], ending: str) -> Fact:
        """Read a later name in a list, after as few of the first fact's words as make sense of it."""
        for count in range(1, min(len(words), _MOST_CHOICES)):
            with suppress(Unread):
                return self._simple(" ".join([*words[:count], ending]))
        raise Unread

    def _all_of(self, text: str) -> Fact:
        facts = tuple(map(self._one, split(text, ",? and |,")))
        if not facts:
            raise Unread
        return as_one_fact(facts)

    def _one(self, text: str) -> Fact:
        if (inner := inside_brackets(text.removeprefix("not "))) is not None:
            fact = self.fact(inner)
            return Not(fact) if text.startswith("not ") else fact
        text, is_denied = _without_not(text)
        return Not(self._simple(text)) if is_denied else self._simple(text)

    def _simple(self, text: str) -> Fact:
        flags = [Is(*word) for word in self.words(FLAGS, text)]
        if not flags and text.startswith("is "):
            flags = [Is(*word) for word in self.words(FLAGS, text.removeprefix("is "))]
        if self.when == "check" and re.fullmatch("save against poisons?", text):
            return AllOf((Is("save"), Is("kind", names=("poison",))))
        if flags:
            return next((each for each in flags if self.when in (FLAGS[each.word].moments or [self.when])), flags[0])
        if text.endswith("weapon is one-handed"):
            return AllOf((Is("with a weapon"), Not(Is("two-handed"))))
        with suppress(Unread):
            return self._test(text)
        return self._comparison(text)

    def _test(self, text: str) -> Passes:
        if text == "weapon gives":
            return Passes("breakage")
        for slots in self.filled("{n} in {number}[/ chance]|{n}[/ ]%[/ chance]", text):
            out_of = slots.number if " in " in text else 100
            if slots.amount is None or has_dice(slots.amount) or not 1 < out_of <= limits.SIDES:
                raise Unread
            return Passes("in", amount=slots.amount, out_of=out_of)
        who, rest = self.subject(text)
        if not (found := _TEST.fullmatch(rest)):
            raise Unread
        if found["save"]:
            return self.save(who or "self", found["save"], found["at"])
        if not (names := self.names.find("ability" if found["test"] == "check" else "range", found["what"])):
            raise Unread
        return Passes(
            "ability" if found["test"] == "check" else "attack", who or "self", names[0], self._modifier(found["mod"])
        )

    def _modifier(self, text: str | None) -> Amount:
        amount = self.amount(text.strip().removeprefix("at ").removeprefix("+")) if text else 0
        if has_dice(amount):
            raise Unread
        return amount

    def _comparison(self, text: str) -> Fact:
        if found := next(outside_brackets(text, _COMPARISON), None):
            left, sign, right = text[: found.start()], _COMPARISONS[found[1] or found[2]], text[found.end() :]
        elif short := re.fullmatch(r"(.+?) (-?[0-9]+(?: ?(?:-|to) ?[0-9]+|[+↑↓↗↘])?)", text):
            left, sign, right = short[1], "=", short[2]
        else:
            raise Unread
        figure = self.amount(left)
        if sign == "=" and (ends := re.fullmatch(r"(-?[0-9]+) ?(?:-|to) ?([0-9]+)", right)) and not has_dice(figure):
            low, high = sorted(int(end[:7]) for end in ends.groups())
            return AllOf((Compare(figure, ">=", low), Compare(figure, "<=", high)))
        if sign == "=" and right[-1:] in ("+", "↑", "↓", "↗", "↘"):
            is_ac = isinstance(figure, Figure) and figure.word in ("ac", "armour ac")
            is_upward = {"↗": not is_ac, "↘": is_ac, "↓": False}.get(right[-1], True)
            sign, right = ">=" if is_upward else "<=", right[:-1]
        return _compared(figure, sign, self.amount(right))


def as_one_fact(facts: tuple[Fact, ...]) -> Fact:
    """Return a fact that holds if all of them do."""
    return facts[0] if len(facts) == 1 else AllOf(facts)


def _without_not(text: str) -> tuple[str, bool]:
    """Return the text without its "not", and True if it had one."""
    is_denied = False
    for pattern, instead in _DENIALS:
        text, count = re.subn(pattern, instead, text, count=1)
        is_denied ^= bool(count)
    return text, is_denied


def _either(facts: list[Fact]) -> Fact:
    """Return a fact that holds if any of them does. Names for the same word become one fact."""
    merged: list[Fact] = []
    for fact in facts:
        last = merged[-1] if merged else None
        if (
            isinstance(fact, Is)
            and isinstance(last, Is)
            and fact.names
            and last.names
            and (fact.word, fact.who) == (last.word, last.who)
        ):
            merged[-1] = replace(last, names=last.names + fact.names)
        else:
            merged.append(fact)
    return merged[0] if len(merged) == 1 else AnyOf(tuple(merged))


def _compared(left: Amount, sign: CompareSign, right: Amount) -> Fact:
    """Return the comparison. With dice on one side it is a check, which has an exact chance."""
    if not (has_dice(left) or has_dice(right)):
        return Compare(left, sign, right)
    if has_dice(right):
        left, sign, right = right, _FLIPPED[sign], left
    while isinstance(left, Arithmetic) and left.sign in ("+", "-") and not has_dice(left.right):
        right = Arithmetic(right, "-" if left.sign == "+" else "+", left.right)
        left = left.left
    if not isinstance(left, Roll) or left.per is not None or has_dice(right):
        raise Refusal("In a comparison, dice go first and on one side only.", "For example: 1d20 + level >= 15")
    if sign == "=":
        raise Refusal(
            f"It asks whether {left.dice} comes to one number.", 'Write a chance, such as "1 in 6", or use <= or >=.'
        )
    step = {"<": -1, ">": 1}.get(sign, 0)
    number = right + step if isinstance(right, int) else Arithmetic(right, "+", step) if step else right
    return Passes("under" if sign in ("<", "<=") else "over", name=left.dice, amount=number)
