"""Reads and writes the [rules] and [circumstances] of a house-rules file."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Entry
from ledger.model.rulebook import Rulebook
from ledger.model.standing import NamedRule, PutMark, Rule, nodes_in
from ledger.model.words import normalize
from ledger.readers.rules.facts import FactReader
from ledger.readers.rules.names import Names, labels_set_by
from ledger.readers.rules.parts import WrittenPart, read_part, split_line
from ledger.readers.rules.text import Quotes
from ledger.readers.words import values
from ledger.readers.words.matching import nearest, same_word
from ledger.readers.words.mistakes import HouseRuleMistake, RuleMistake
from ledger.readers.words.names import new_name
from ledger.standing.bearing import circumstances_in
from ledger.standing.words import CIRCUMSTANCES

_OF_A_PART = ("when", "if", "then", "may", "limit", "called")
_OF_THE_WHOLE = ("by", "about", "source")
_MOST_TEXT = 600


class WrittenRule(NamedTuple):
    """A named rule as the GM wrote it."""

    parts: tuple[WrittenPart, ...]
    by: str = ""
    about: str = ""
    source: str = ""


def written_rules(section: object) -> dict[str, WrittenRule]:
    """Return the rules of a file's [rules], with their keys checked but their words not yet read."""
    if not isinstance(section, dict):
        raise HouseRuleMistake(("rules",), "Each rule needs a name.", "Begin each with a line such as [rules.mighty]")
    found: dict[str, WrittenRule] = {}
    for key, tables in section.items():
        try:
            limits.at_most(limits.RULES, len(found) + 1, "rules", "Leave some out.")
            if same_word(key, found):
                raise Refusal(f'There are two rules called "{key}".', "Give each a name of its own.")
            found[rule_name(key)] = _written(tables if isinstance(tables, list) else [tables])
        except Refusal as refusal:
            raise HouseRuleMistake(("rules", key), refusal.cause, refusal.hint, getattr(refusal, "near", "")) from None
    return found


def rule_name(text: str) -> str:
    """Return the name in lower case, or refuse one that a rule cannot have."""
    name = new_name(text, "name of a rule").lower()
    if "|" in name or not name.isprintable():
        raise Refusal(f'A rule cannot be called "{name}".', "Use letters, figures, spaces and hyphens.")
    return name


def meanings(section: object) -> dict[str, str]:
    """Return a file's [circumstances]."""
    if not isinstance(section, dict) or len(section) > limits.RULES:
        hint = 'Under [circumstances], write a line for each: uphill = "Striking from higher ground"'
        raise HouseRuleMistake(("circumstances",), f"They must be a table of at most {limits.RULES}.", hint)
    found = {}
    for key, meaning in section.items():
        try:
            found[new_name(key, "name of a circumstance").lower()] = _text(meaning, "Its meaning")
        except Refusal as refusal:
            raise HouseRuleMistake(("circumstances", key), refusal.cause, refusal.hint) from None
    return found


def read_rules(
    written: Mapping[str, WrittenRule], circumstances: Mapping[str, str], rules: Rulebook, book: Sequence[Entry] = ()
) -> dict[str, NamedRule]:
    """Return the rulebook's standing rules with these read and added. One of the same name keeps its place."""
    kept = [part.text for name, named in rules.standing.items() if name not in written for part in named.parts]
    known = {name: text for named in rules.standing.values() for name, text in named.circumstances} | {**circumstances}
    old_labels = labels_set_by(kept)
    labels = old_labels + labels_set_by(part.then for rule in written.values() for part in rule.parts)
    without_them = Names(rules, book, own_labels=labels)
    for name in sorted(circumstances.keys() - CIRCUMSTANCES.keys()):
        _check_it_is_free(name, without_them)
    names, new_labels = Names(rules, book, known, labels), {*labels} - {*old_labels}
    found = {name: _knowing(new_labels, name, named, names) for name, named in rules.standing.items()}
    for name, rule in written.items():
        try:
            limits.at_most(limits.RULE_PARTS, len(rule.parts), "parts in one rule", "Make two rules of it.")
            parts = tuple(read_part(part, name, names) for part in rule.parts)
            order = found[name].order if name in found else 1 + max((each.order for each in found.values()), default=0)
            asked = dict.fromkeys(each for part in parts for each in _circumstances_with_marks(part))
            found[name] = NamedRule(
                parts,
                rule.by,
                rule.about,
                rule.source,
                tuple((each, (CIRCUMSTANCES | known)[each]) for each in asked),
                order,
            )
            limits.at_most(limits.RULES, len(found), "rules", "Remove one first.")
        except Refusal as refusal:
            cause = f"In the rule {name}: {refusal.cause}"
            raise HouseRuleMistake(("rules", name), cause, refusal.hint, getattr(refusal, "near", "")) from None
    return found


def _knowing(labels: Collection[str], name: str, named: NamedRule, names: Names) -> NamedRule:
    """Return a rule in force, read again if it speaks of a new label. Until now, `has 'grit'` meant a thing."""
    if any(label.lower() in part.text.lower() for label in labels for part in named.parts):
        with suppress(Refusal):
            return replace(named, parts=tuple(read_part(split_line(part.text), name, names) for part in named.parts))
    return named


def names_for(rules: Rulebook, book: Sequence[Entry]) -> Names:
    """Return the names that one more rule could use."""
    in_force = rules.standing.values()
    circumstances = [name for named in in_force for name, _ in named.circumstances]
    return Names(rules, book, circumstances, labels_set_by(part.text for named in in_force for part in named.parts))


def as_sections(standing: Mapping[str, NamedRule]) -> dict[str, Any]:
    """Return the [circumstances] and [rules] that would give those rules again."""
    ordered = sorted(standing.items(), key=lambda each: each[1].order)
    own = {name: text for _, rule in ordered for name, text in rule.circumstances if CIRCUMSTANCES.get(name) != text}
    return {"circumstances": own, "rules": {name: [*_tables(rule)] for name, rule in ordered}}


def as_table(part: WrittenPart) -> dict[str, Any]:
    """Return one part's keys as a file has them."""
    keys = {"when": part.when, "called": part.called, "if": part.if_, "may": part.may, "limit": part.limit}
    return {key: value for key, value in keys.items() if value} | {"then": part.then}


def _tables(rule: NamedRule) -> Iterator[dict[str, Any]]:
    whole = {key: text for key in _OF_THE_WHOLE if (text := getattr(rule, key))}
    for at, part in enumerate(rule.parts):
        yield ({} if at else whole) | as_table(split_line(part.text))


def _circumstances_with_marks(rule: Rule) -> Iterator[str]:
    yield from circumstances_in(rule)
    for node in nodes_in(rule.steps):
        for carried in node.condition.rules if isinstance(node, PutMark) else ():
            yield from _circumstances_with_marks(carried)


def _check_it_is_free(name: str, names: Names) -> None:
    """Refuse a circumstance whose name a rule would read as something else."""
    quotes = Quotes()
    reader = FactReader(names, quotes, "hit")
    if any(reader.is_a_fact(quotes.plain(text)) for text in (name, f"is {name}")):
        cause = f'"{name}" already means something in a rule.'
        raise HouseRuleMistake(("circumstances", name), cause, "Call it something else.")


def _written(tables: list[Any]) -> WrittenRule:
    limits.at_most(limits.RULE_PARTS, len(tables), "parts in one rule", "Make two rules of it.")
    parts, whole = list[WrittenPart](), dict[str, str]()
    for table in tables or [None]:
        if not isinstance(table, dict):
            raise Refusal(
                "A rule is a table of keys.", "Put a line such as [rules.mighty] above its when, if and then."
            )
        keys = {_key(key): value for key, value in table.items()}
        if missing := [key for key in ("when", "then") if key not in keys]:
            raise Refusal(
                f"It has no {missing[0]}.", 'A rule needs both, as in when = "hit" and then = "double damage".'
            )
        may = keys.pop("may", False)
        texts = {key: _text(value, key) for key, value in keys.items()}
        whole |= {
            key: values.prose(" ".join(texts[key].split()), f"rule's {key}", _MOST_TEXT)
            for key in _OF_THE_WHOLE
            if key in texts
        }
        may = may if isinstance(may, bool) else values.switch(_text(may, "may"), "may")
        parts.append(
            WrittenPart(
                texts["when"], texts["then"], texts.get("if", ""), may, texts.get("limit", ""), texts.get("called", "")
            )
        )
    return WrittenRule(tuple(parts), **whole)


def _key(key: str) -> str:
    if (word := normalize(key)) not in (*_OF_A_PART, *_OF_THE_WHOLE):
        raise RuleMistake(
            key, f'There is no key "{key[:80]}" in a rule.', nearest(key[:80], (*_OF_A_PART, *_OF_THE_WHOLE))
        )
    return word


def _text(value: object, key: str) -> str:
    """Return a value that must be words. A list of them is one to a line."""
    lines = value if isinstance(value, list) else [value]
    if not all(isinstance(line, str) for line in lines):
        example = 'limit = "1 a round"' if key == "limit" else 'then = "double damage"'
        raise RuleMistake(key, f"{key} must be words in quotes.", f"For example: {example}")
    text = "\n".join(map(str, lines)).strip()
    limits.at_most(limits.RULE_LENGTH, len(text), f"characters in {key}", "Shorten it.")
    return text
