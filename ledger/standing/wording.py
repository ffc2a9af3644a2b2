"""Reads a rule back in English, from its typed data."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from ledger.core.phrases.rule_texts import RuleText
from ledger.model.facts import AllOf, Amount, AnyOf, Arithmetic, Compare, Fact, Figure, Is, Not, Passes, Roll, Who
from ledger.model.rulebook import Rulebook
from ledger.model.standing import (
    Adjust,
    Branch,
    Condition,
    Deed,
    ForEach,
    Moment,
    NamedRule,
    PutMark,
    RollOnTable,
    Rule,
    Step,
    TableRow,
    Unit,
    Whom,
)
from ledger.model.words import listed, singular, times_in_words
from ledger.standing.asking import FAMILY, TRAIT
from ledger.standing.bearing import in_order
from ledger.standing.situation import AS_TARGET
from ledger.standing.step_words import CHANGES, DEEDS, MOMENTS, ROLL_IN_HAND, TESTS, ChangeWord
from ledger.standing.words import WORDS

_COMPARISONS = {"<": "is below", "<=": "is at most", "=": "is", ">=": "is at least", ">": "is above"}
_OPPOSITES = {"<": "is at least", "<=": "is above", "=": "is not", ">=": "is below", ">": "is at most"}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "up to": "up to", "but at least": "but at least"}
_DENIALS = {
    "[is/are]": "[is/are] not",
    "[was/were]": "[was/were] not",
    "[has/have] acted": "[has/have] not acted",
    "[has/have]": "[does/do] not have",
    "wield[s/]": "[does/do] not wield",
    "pass[es/]": "fail[s/]",
    "hit[s/]": "miss[es/]",
    " holds": " does not hold",
    " is ": " is not ",
}
_GROUPS: dict[str, str] = {
    "friends": "their friends",
    "foes": "their foes",
    "random friend": "a random friend",
    "random foe": "a random foe",
    "random creature": "a random creature",
}
_EACH: dict[str, str] = {"friends": "each of their friends", "foes": "each of their foes"}
_UNCOUNTED = (
    "small",
    "man-sized",
    "big",
    "fiery",
    "icy",
    "undead",
    "incorporeal",
    "magic-only",
    "regenerates",
    "many-headed",
    "enchanted",
    "immobile",
    "large",
)
_FAMILIES = {"sword": "blade", "blunt": "blunt weapon", "pole": "pole weapon"}
_STATES = {
    "helpless": "helpless",
    "cannot_act": "cannot act",
    "stunned": "losing their turns",
    "cannot_attack": "cannot attack",
    "charmed": "charmed",
    "light": "giving light",
}


def author_of(named: NamedRule) -> str:
    return named.by or "this table's own"


def as_rule_texts(rules: Rulebook) -> Iterator[tuple[str, RuleText]]:
    """Yield each house rule's name, with its sentences and author."""
    return ((name, RuleText(whole(named), author_of(named))) for name, named in in_order(rules).items())


def whole(named: NamedRule) -> str:
    return " ".join(map(sentence, named.parts))


def sentence(rule: Rule) -> str:
    """Return one part of a rule as a sentence."""
    moment = f"uses {rule.called}" if rule.called else MOMENTS[rule.when]
    words = _Wording(rule).bracketed if len(rule.facts) > 1 else _Wording(rule).fact
    facts = f", if {listed([words(each) for each in rule.facts], most=100)}" if rule.facts else ""
    may = ", if they choose" if rule.may else ""
    limit = f", {times_in_words(rule.limit.times)} a {rule.limit.per}" if rule.limit else ""
    return f"When someone {moment}{facts}{may}{limit}: {steps_of(rule)}."


@lru_cache(maxsize=256)
def gist(rule: Rule) -> str:
    """Return what a rule does, as far as its first choice or table."""
    plain = tuple(takewhile(lambda step: not isinstance(step, Branch | RollOnTable), rule.steps))
    return f"{_Wording(rule).steps(plain)}, and more" if plain and plain != rule.steps else steps_of(rule)


def steps_of(rule: Rule) -> str:
    return _Wording(rule).steps(rule.steps)


def fact_of(rule: Rule, fact: Fact, denied: bool = False) -> str:
    """Return one of a rule's facts in words or, if `denied`, its opposite."""
    return _Wording(rule).fact(fact, denied)


def plain_changes(rule: Rule) -> str:
    """Return the changes that a rule makes whenever it fires. The rest of what it does has events to tell it."""
    return _Wording(rule).steps(tuple(step for step in rule.steps if isinstance(step, Adjust)), "")


def other_party(when: Moment) -> str:
    return "the attacker" if when in AS_TARGET else "the target"


def ability(field: str) -> str:
    return field.capitalize() if field in ("brawn", "finesse", "nerve") else field[:3].upper()


class _Wording:
    """Words the pieces of one rule. Its bearer is "they"."""

    def __init__(self, rule: Rule, other: str = "") -> None:
        self.rule = rule
        self.other = other or other_party(rule.when)

    def fact(self, fact: Fact, denied: bool = False) -> str:
        match fact:
            case Not():
                return self.fact(fact.fact, not denied)
            case Compare():
                verb = (_OPPOSITES if denied else _COMPARISONS)[fact.sign]
                return f"{self.amount(fact.left)} {verb} {self.amount(fact.right)}"
            case Is():
                return self._filled(_denied(WORDS[fact.word].english, denied), fact.who, **self._names(fact))
            case Passes():
                modifier = "" if fact.amount == 0 else f" at {self._signed(fact.amount)}"
                name = ability(fact.name) if fact.word == "ability" else fact.name
                slots = {"n": self.amount(fact.amount), "at n": modifier, "name": name, "out_of": str(fact.out_of)}
                return self._filled(_denied(TESTS[fact.word].english, denied), fact.who, **slots)
        parts = [self.bracketed(each, denied) for each in fact.facts]
        return f" {'and' if isinstance(fact, AllOf) != denied else 'or'} ".join(parts)

    def bracketed(self, fact: Fact, denied: bool = False) -> str:
        text = self.fact(fact, denied)
        return f"({text})" if isinstance(fact.fact if isinstance(fact, Not) else fact, AllOf | AnyOf) else text

    def amount(self, amount: Amount) -> str:
        match amount:
            case Figure():
                return self._filled(WORDS[amount.word].english, amount.who, **self._names(amount))
            case Roll():
                return amount.dice if amount.per is None else f"({amount.dice} for each of {self._term(amount.per)})"
            case Arithmetic():
                left, right = (self._term(each) for each in (amount.left, amount.right))
                return f"{left} {_SIGNS[amount.sign]} {right}"
        return str(amount).replace("-", "−")

    def steps(self, steps: tuple[Step, ...], none: str = "nothing happens") -> str:
        return "; ".join(map(self._step, steps)) or none

    def _step(self, step: Step) -> str:
        match step:
            case Adjust():
                return self._change(step)
            case Deed():
                return self._deed(step)
            case PutMark():
                lasting = f" for {self._span(step.amount, step.unit)}" if step.unit else ""
                return self._filled(f"{{who}} [is/are] marked {{mark}}{lasting}", step.who, mark=_mark(step.condition))
            case ForEach():
                steps = _Wording(self.rule, "that one")._group(step.steps)
                return f"for {_EACH.get(step.whom) or _GROUPS[step.whom]}, {steps}"
            case Branch():
                otherwise = f", and otherwise {self._group(step.otherwise)}" if step.otherwise else ""
                return f"if {self.fact(step.fact)}, {self._group(step.then)}{otherwise}"
        rows = "; ".join(f"{_totals(row)}: {self._group(row.steps)}" for row in step.rows)
        return f"roll {self.amount(step.amount)}" + (f" ({rows})" if rows else "")

    def _group(self, steps: tuple[Step, ...]) -> str:
        is_simple = len(steps) < 2 and not any(isinstance(step, Branch) for step in steps)
        return self.steps(steps) if is_simple else f"({self.steps(steps)})"

    def _change(self, step: Adjust) -> str:
        word = _word_for(step, self.rule.when)
        amount = step.amount
        is_a_minus = step.how == "subtract" and word.how == "add"
        signed = f"−{self._term(amount)}" if is_a_minus else self._signed(amount)
        return word.english.replace("{+n}", signed).replace("{n}", self.amount(amount))

    def _deed(self, deed: Deed) -> str:
        words = [word for word in DEEDS if word.word == deed.word]
        word = next((each for each in words if each.name == deed.name), words[-1])
        span = self._span(deed.amount, deed.unit) if deed.unit else ""
        name = (
            {"self": "themselves", "other": self.other, **_GROUPS}[deed.name]
            if deed.word in ("attack", "stray")
            else deed.name
        )
        slots = {
            "n": self.amount(deed.amount or 0),
            "span": span,
            "number": str(deed.number),
            "for span": span and f" for {span}",
            "name": name and (f'"{name}" ' if "count" in deed.word else f"{name} "),
        }
        return self._filled(word.english, deed.who, **slots).strip()

    def _span(self, amount: Amount | None, unit: Unit | None) -> str:
        return f"{self._term(amount or 0)} {singular(unit or '') if amount == 1 else unit}"

    def _term(self, amount: Amount) -> str:
        return f"({self.amount(amount)})" if isinstance(amount, Arithmetic) else self.amount(amount)

    def _signed(self, amount: Amount) -> str:
        return self.amount(amount) if isinstance(amount, int) and amount < 0 else f"+{self._term(amount)}"

    def _subject(self, whom: Whom) -> str:
        return self.other if whom == "other" else _GROUPS.get(whom, "they")

    def _names(self, node: Figure | Is) -> dict[str, str]:
        names = [ability(name) if node.word.startswith("ability") else _weapon(name) for name in node.names]
        if node.word in ("count", "weapon count"):
            names = [f'"{name}"' for name in names]
        with_articles = [
            name if name in _UNCOUNTED else f"{'an' if name[0] in 'aeiou' else 'a'} {name}" for name in names
        ]
        plain = listed(names, "or")
        return {"names": plain, "a names": listed(with_articles, "or"), "against names": plain and f" against {plain}"}

    def _filled(self, english: str, whom: Who, **slots: str) -> str:
        subject = self._subject(whom)
        is_plural = whom == "self"
        whose = "their" if is_plural else f"{subject}'s"
        agreed = re.sub(r"\[(\w*)/(\w*)\]", lambda verb: verb[2] if is_plural else verb[1], english)
        slots |= {"who": subject, "whose": whose, "whom": "them" if is_plural else subject}
        return re.sub(r"\{([\w ]+)\}", lambda slot: slots[slot[1]], agreed)


def _denied(english: str, denied: bool) -> str:
    if not denied:
        return english
    verb = next((verb for verb in _DENIALS if verb in english), None)
    return english.replace(verb, _DENIALS[verb], 1) if verb else f"it is not so that {english}"


def _word_for(step: Adjust, when: Moment) -> ChangeWord:
    """Return the word that says a change best: one for that very amount, or else one that takes any."""
    figure = step.figure.removesuffix(" taken")
    figures = (figure, ROLL_IN_HAND) if figure.endswith(" dice") else (figure,)
    hows = (step.how, "add") if step.how == "subtract" else (step.how,)
    fitting = [word for each in figures for how in hows for word in CHANGES if (word.figure, word.how) == (each, how)]
    if step.figure == "outcome":
        fitting = [word for word in fitting if when in word.moments]
    exact = (word for word in fitting if "{" not in word.forms and word.amount == step.amount)
    return next(exact, None) or next((word for word in fitting if "n}" in word.english), fitting[0])


def _weapon(name: str) -> str:
    if name.startswith(FAMILY):
        return _FAMILIES.get(name.removeprefix(FAMILY), name.removeprefix(FAMILY))
    return f"{name.removeprefix(TRAIT)} weapon" if name.startswith(TRAIT) else name


def _mark(mark: Condition) -> str:
    does = [words for state, words in _STATES.items() if getattr(mark, state) and words != mark.label]
    does += [rule.text for rule in mark.rules if rule.text]
    if mark.bound:
        does.append("while both live")
    return f"{mark.label} ({', '.join(does)})" if does else mark.label


def _totals(row: TableRow) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"
