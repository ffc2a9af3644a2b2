"""Reads one part of a rule: its when, if and then."""

import re
from typing import NamedTuple, cast, get_args

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.facts import AnyOf, Fact, Is
from ledger.model.standing import Adjust, Branch, Deed, Limit, Moment, Period, Rule, Step, nodes_in
from ledger.readers.rules.names import Names
from ledger.readers.rules.part_checks import check_part, check_size
from ledger.readers.rules.steps import StepReader
from ledger.readers.rules.text import Quotes, outside_brackets
from ledger.readers.words import counts
from ledger.readers.words.matching import nearest, same_word
from ledger.readers.words.mistakes import RuleMistake
from ledger.readers.words.names import new_name
from ledger.standing.shapes import takes_a_roll
from ledger.standing.step_words import MOMENTS

_EXAMPLE = "when hit, may, once a day, if natural 20: double damage"
_TIMES = counts.NUMBERS | counts.TIMES
_LIMIT = re.compile(
    rf"([0-9]{{1,6}}|{'|'.join(_TIMES)})(?: times?| uses?|x)?(?: an? | per | each | ?/ ?)({'|'.join(get_args(Period))})"
)
_HEAD = re.compile(r"(?is)\s*when\s+([a-z ]+?)(?:\s+(\W))?(?:\s*,?\s+if\s+(.+))?\s*")
_SHORT_FOR = {
    **dict.fromkeys(("miss", "missed", "misses"), ("blow over", "missed")),
    **dict.fromkeys(("kill", "killed", "kills"), ("blow over", "killed")),
    "save": ("check", "save"),
}
"""Moments that are another moment with a fact."""
_CHECKS = {
    "save": "save",
    "morale": "morale check",
    "surprise": "surprise check",
    "foes surprise": "surprise check",
    "reaction": "reaction check",
    "ability": "ability check",
}
_CHECKS_WITH = {"check dice": ("save", "ability"), "outcome": ("save", "morale")}
_SURVIVES = Adjust("life", "set", 1)


class WrittenPart(NamedTuple):
    """One part of a rule as the GM wrote it."""

    when: str
    then: str
    if_: str = ""
    may: bool = False
    limit: str = ""
    called: str = ""

    def __str__(self) -> str:
        """Return it on one line, as `rules add --rule` takes it."""
        called = f" '{self.called}'" if self.called else ""
        head = [
            f"when {self.when}{called}",
            "may" if self.may else "",
            self.limit,
            self.if_ and f"if {_on_one_line(self.if_)}",
        ]
        return f"{', '.join(filter(None, head))}: {_on_one_line(self.then)}"


def _on_one_line(text: str) -> str:
    return "; ".join(filter(None, (" ".join(line.split()).rstrip(";") for line in text.splitlines())))


def split_line(line: str) -> WrittenPart:
    """Return the pieces of a part that is on one line: when hit, may, once a round, if natural 20: double damage."""
    limits.at_most(2 * limits.RULE_LENGTH, len(line), "characters in a rule", "Shorten it.")
    quotes = Quotes()
    text = " ".join(quotes.hidden(line.replace("\n", ";")).split())
    colon = next(outside_brackets(text, ":"), None)
    pieces = [each.strip() for each in text[: colon.start() if colon else 0].split(",")]
    limit = next((each for each in pieces if _LIMIT.fullmatch(each.lower())), "")
    rest = [each for each in pieces if each.lower() != "may" and each != limit]
    if not (colon and (head := _HEAD.fullmatch(", ".join(rest)))):
        raise Refusal(f'"{line[:120]}" is not a rule.', f'Write it as: "{_EXAMPLE}"')
    when, called, facts = (each or "" for each in head.groups())
    then, may = quotes.restored(text[colon.end() :].strip()), "may" in map(str.lower, pieces)
    return WrittenPart(when, then, quotes.restored(facts), may, limit, quotes.name(called) or "")


def read_part(written: WrittenPart, name: str, names: Names, on_a_mark: bool = False) -> Rule:
    """Return the typed rule, or raise a Refusal. `name` is that of the rule which it is part of."""
    if short := _SHORT_FOR.get(written.when.strip().lower()):
        written = written._replace(when=short[0], if_=f"{short[1]}; {written.if_}".removesuffix("; "))
    when, quotes = _moment(written.when), Quotes()
    for text in (written.if_, written.then):
        check_size(text)
    reader = StepReader(names, quotes, when, name, lambda line: read_part(split_line(line), name, names, True))
    facts, steps = reader.facts(quotes.plain(written.if_)), reader.steps(quotes.plain(written.then))
    if not steps:
        raise RuleMistake("then", "It does nothing.", 'Give it a then, as in then = "double damage".')
    if when != "use" and written.called:
        raise RuleMistake("called", 'Only a rule with when = "use" is called anything.', "Leave `called` out.")
    called = new_name(written.called or name, "name of an action").lower() if when == "use" else ""
    facts = (*_implied(when, facts, steps), *facts)
    steps = tuple(map(_spared_by_a_roll, steps)) if when == "down" else steps
    rule = Rule(when, facts, steps, written.may, _limit(written.limit), called, str(written._replace(when=when)))
    check_part(rule, names, on_a_mark)
    return rule


def _moment(text: str) -> Moment:
    if moment := same_word(text, MOMENTS):
        return moment
    raise RuleMistake(text, f'There is no moment "{text[:80]}".', nearest(text[:80], MOMENTS))


def _limit(text: str) -> Limit | None:
    if not text:
        return None
    if not (found := _LIMIT.fullmatch(" ".join(text.lower().split()))):
        raise RuleMistake(
            text, f'"{text[:80]}" is no limit.', 'Write so many a round, fight, day or session: "1 a round".'
        )
    times = _TIMES.get(found[1]) or int(found[1])
    if not 1 <= times <= limits.RULE_USES:
        raise RuleMistake(text, f"A limit cannot be {times}.", f"Give one from 1 to {limits.RULE_USES}.")
    return Limit(times, cast(Period, found[2]))


def _implied(when: Moment, facts: tuple[Fact, ...], steps: tuple[Step, ...]) -> tuple[Fact, ...]:
    """Return the fact that keeps a rule for one kind of check from firing, to no purpose, on the others."""
    figures = [step.figure for step in nodes_in(steps) if isinstance(step, Adjust)]
    says_which = any(isinstance(fact, Is) and fact.word in _CHECKS.values() for fact in nodes_in(facts))
    if when != "check" or says_which or not figures:
        return ()
    kinds = tuple(
        Is(_CHECKS[kind]) for kind in dict.fromkeys(kind for each in figures for kind in _CHECKS_WITH.get(each, [each]))
    )
    return kinds if len(kinds) == 1 else (AnyOf(kinds),)


def _spared_by_a_roll(step: Step) -> Step:
    """Return "save or die" with its other half. At 0 hp, one who is not said to live would die either way."""
    if isinstance(step, Branch) and takes_a_roll(step.fact) and Deed("die") in step.then and not step.otherwise:
        return replace(step, otherwise=(_SURVIVES,))
    return step
