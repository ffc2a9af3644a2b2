"""A rule as it stands in the builder: its fields, how it reads, and the line that adds it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, cast, get_args

from msgspec.structs import replace

from ledger.app.screen.rule_builder import rows
from ledger.app.screen.rule_builder.choices import OWN_CIRCUMSTANCE, OWN_WORDS, Choices, Form
from ledger.app.screen.rule_builder.example import example_of
from ledger.app.screen.rule_builder.rows import FACT, STEP, Field, Row
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.rulebook import Rulebook
from ledger.model.standing import Moment, Period, Rule
from ledger.model.state import State
from ledger.readers.rules import adding, sections
from ledger.readers.rules.names import Names
from ledger.readers.rules.parts import WrittenPart, read_part, split_line
from ledger.readers.rules.text import Quotes, bare, split
from ledger.readers.words.splitting import line_of
from ledger.standing import wording
from ledger.standing.step_words import MOMENTS
from ledger.text.lines import Line

PERIODS: tuple[Period, ...] = get_args(Period)
_UNNAMED = "this rule"
_MOST_FIELDS, _MOST_WAYS_TRIED = 600, 6


class Part(NamedTuple):
    """One when, if and then. `key` begins the names of its fields."""

    key: str
    written: WrittenPart
    times: str
    per: str
    facts: list[Row]
    steps: list[Row]
    next_fact: Field
    next_step: Field


class Draft(NamedTuple):
    chosen: Mapping[str, str]
    parts: list[Part]
    sentences: tuple[str, ...] = ()
    example: tuple[Line, ...] = ()
    line: str = ""
    """The line that adds it. It is empty while anything is lacking."""
    lacking: str = ""
    replaces: bool = False
    alone: Rulebook | None = None
    """The rules in force, with this as their only standing rule."""
    try_line: str = ""
    """The line that tries it on the campaign's fights."""


def draft(state: State, chosen: Mapping[str, str]) -> Draft:
    """Return the rule that the fields come to, with an example of it at work."""
    found = checked(state, chosen)
    return found._replace(example=tuple(example_of(found.alone))) if found.alone else found


def checked(state: State, chosen: Mapping[str, str]) -> Draft:
    """Return the rule that the fields come to, or what it still lacks."""
    limits.at_most(_MOST_FIELDS, len(chosen), "choices in one rule", "Make two rules of it.")
    names = sections.names_for(state.rules, state.book)
    keys = [name.removesuffix(".when") for name, when in chosen.items() if re.fullmatch(r"\d+\.when", name) and when]
    parts = [_part(key, chosen, names) for key in keys[: limits.RULE_PARTS] or ["0"]]
    if not all(part.steps for part in parts):
        return Draft(chosen, parts, lacking="Choose what the rule does.")
    name, by, about = (" ".join(chosen.get(key, "").split()) for key in ("name", "by", "about"))
    lines = [str(part.written) for part in parts]
    fields = (field for part in parts for row in (*part.facts, *part.steps) for field in row.fields)
    new = [f"{field.value}={field.value}" for field in fields if field.kind == OWN_CIRCUMSTANCE]
    try:
        stored = sections.rule_name(name or _UNNAMED)
        rules = adding.own_rule(state, stored, lines, by, about, new)
    except Refusal as refusal:
        return Draft(chosen, parts, lacking=str(refusal))
    stored = adding.name_in_force(rules, stored) or stored
    named = rules.standing[stored]
    options = [*(("--rule", each) for each in lines), *(("--circumstance", each) for each in new)]
    words = [word for pair in (("--by", by), ("--about", about), *options) if pair[1] for word in pair]
    replaces = stored in state.rules.standing
    # A new rule is tried with no name, so that naming it afterwards does not throw its figures away.
    tried = [word for pair in options for word in pair] + (["--", stored] if replaces else [])
    return Draft(
        chosen,
        parts,
        sentences=tuple(map(wording.sentence, named.parts)),
        line=line_of(["rules", "add", *words, "--", name]) if name else "",
        lacking="" if name else "Give it a name.",
        replaces=replaces,
        alone=replace(rules, standing={stored: named}),
        try_line=line_of(["try", *tried]),
    )


def choices_for(state: State, name: str) -> dict[str, str]:
    """Return the fields that give a rule which is in force. A clause that the lists cannot give stays in words."""
    if (named := state.rules.standing.get(name)) is None:
        raise Refusal(f'No rule "{name[:80]}" is in force.', "It may just have been removed.")
    names = sections.names_for(state.rules, state.book)
    chosen = {"changing": "on", "name": name, "by": named.by, "about": named.about}
    for key, rule in enumerate(named.parts):
        chosen |= {f"{key}.when": rule.when, f"{key}.called": rule.called, f"{key}.may": "on" if rule.may else ""}
        if rule.limit:
            chosen |= {f"{key}.times": str(rule.limit.times), f"{key}.per": rule.limit.per}
        chosen |= _Reading(rule, name, names).choices(str(key))
    return chosen


def _part(key: str, chosen: Mapping[str, str], names: Names) -> Part:
    when = cast(Moment, chosen.get(f"{key}.when") if chosen.get(f"{key}.when") in MOMENTS else "hit")
    choices = Choices(names, when)
    facts, next_fact = _rows(FACT, f"{key}.if", chosen, choices)
    steps, next_step = _rows(STEP, f"{key}.then", chosen, choices)
    times, per = chosen.get(f"{key}.times", "1"), chosen.get(f"{key}.per", "")
    written = WrittenPart(
        when,
        "; ".join(row.text for row in steps),
        "; ".join(row.text for row in facts),
        bool(chosen.get(f"{key}.may")) and when != "use",
        f"{times} a {per}" if per in PERIODS else "",
        chosen.get(f"{key}.called", "").strip() if when == "use" else "",
    )
    return Part(key, written, times, per, facts, steps, next_fact, next_step)


def _rows(form: Form, path: str, chosen: Mapping[str, str], choices: Choices) -> tuple[list[Row], Field]:
    """Return the rows that have something chosen which suits the moment, and the list that begins one more."""
    numbers = sorted({int(found[1]) for name in chosen if (found := re.match(rf"{path}\.(\d{{1,4}})/", name))})
    firsts = {number: rows.first_field(form, f"{path}.{number}", choices) for number in numbers}
    kept = [n for n, first in firsts.items() if any(each.label == chosen.get(first.name) for each in first.choices)]
    following = rows.first_field(form, f"{path}.{max(kept, default=-1) + 1}", choices)
    return [rows.filled(form, f"{path}.{number}", chosen, choices) for number in kept], following


class _Reading:
    """Finds the choices for each clause of one part. They are taken only if they give the very same rule."""

    def __init__(self, rule: Rule, name: str, names: Names) -> None:
        self._rule, self._name, self._names = rule, name, names
        self._written, self._choices = split_line(rule.text), Choices(names, rule.when)

    def choices(self, key: str) -> dict[str, str]:
        chosen: dict[str, str] = {}
        for form, path, field in ((FACT, "if", "if_"), (STEP, "then", "then")):
            quotes = Quotes()
            clauses = split(quotes.hidden(getattr(self._written, field)), ";")
            texts = [quotes.restored(each) for each in clauses]
            for at, clause in enumerate(clauses):
                plain = quotes.restored(bare(clause))
                chosen |= next(self._ways(form, f"{key}.{path}.{at}", field, texts, at, plain))
        return chosen

    def _ways(
        self, form: Form, path: str, field: str, texts: list[str], at: int, plain: str
    ) -> Iterator[dict[str, str]]:
        for chosen in islice(rows.ways_to_choose(form, path, plain, self._choices), _MOST_WAYS_TRIED):
            clauses = [*texts[:at], rows.filled(form, path, chosen, self._choices).text, *texts[at + 1 :]]
            with suppress(Refusal):
                again = read_part(self._written._replace(**{field: "; ".join(clauses)}), self._name, self._names)  # type: ignore[arg-type]
                if replace(again, text=self._rule.text) == self._rule:
                    yield chosen
        first = rows.first_field(form, path, self._choices)
        yield {first.name: first.choices[-1].label, f"{first.name}/0{OWN_WORDS}": texts[at]}
