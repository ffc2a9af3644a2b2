"""Reads and writes house-rules files, which are TOML that extends a preset. Nothing in one is ever run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ledger.core import presets
from ledger.core.patches import Patch, in_full
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Entry
from ledger.model.rulebook import Rulebook
from ledger.model.standing import NamedRule
from ledger.model.words import normalize
from ledger.readers.files import text_files, toml_text
from ledger.readers.settings.rule_changes import house_rules, with_house_rules
from ledger.readers.words.matching import did_you_mean, nearest, pick_word, same_word
from ledger.readers.words.mistakes import HouseRuleMistake

_NO_PART_OF_A_RULE = re.compile(r"(?i)\s*(?:#|\[|(?:by|about|source)\s*=)")


def preset_or_file(
    text: str, folder: Path, encoding: str | None, notes: list[str], book: Sequence[Entry] = ()
) -> Rulebook:
    """Return the rulebook of the preset that the text names, or else of the file."""
    if not same_word(text, presets.names()) and ((folder / text).is_file() or re.search(r"[./\\]", text)):
        return load(folder / text, encoding, notes, book)
    return presets.preset(pick_word(text, presets.names(), "preset"))


def load(path: Path, encoding: str | None, notes: list[str], book: Sequence[Entry] = ()) -> Rulebook:
    """Return the rulebook that a file describes."""
    return read(text_files.read(path, limits.RULES_BYTES, encoding, notes), str(path), book)


def read(text: str, name: str, book: Sequence[Entry] = ()) -> Rulebook:
    """Return the rulebook that a file's text describes. A refusal gives the file's name and the line."""
    # The TOML parser takes quadratic time over a long dotted key.
    limits.at_most(limits.FORMULA, max(line.count(".") for line in text.split("\n")), f"dots on a line of {name}")
    try:
        tree = toml_text.loads(text)
    except (ValueError, RecursionError) as problem:
        hint = 'Words and dice go in double quotes, as in damage = "2d4"; switches are true or false.'
        raise Refusal(f"{name} is not TOML: {problem}.", hint) from None
    try:
        extends, rules, circumstances = (_take(tree, key) for key in ("extends", "rules", "circumstances"))
        parent = same_word(str(extends), presets.names())
        if extends is None:
            misspelt = [key for key in tree if did_you_mean(key, ["extends"])]
            cause = "It does not say which preset it extends."
            raise HouseRuleMistake(tuple(misspelt[:1]), cause, f'Begin it with: extends = "{presets.DEFAULT}"')
        if not parent:
            raise HouseRuleMistake(
                ("extends",), f'There is no preset "{extends}".', nearest(str(extends), presets.names())
            )
        rulebook = with_house_rules(presets.preset(parent), tree)
        return rulebook if rules is None else _with_standing_rules(rulebook, rules, circumstances, book)
    except HouseRuleMistake as mistake:
        raise mistake.at(f"{name}, line {_line_number(text, mistake.path, mistake.near)}") from None


def _take(tree: Patch, wanted: str) -> Any:
    return next((tree.pop(key) for key in list(tree) if normalize(key) == wanted), None)


def _with_standing_rules(rulebook: Rulebook, rules: object, circumstances: object, book: Sequence[Entry]) -> Rulebook:
    from ledger.readers.rules import sections

    written, meanings = sections.written_rules(rules), sections.meanings(circumstances or {})
    return replace(rulebook, standing=sections.read_rules(written, meanings, rulebook, book))


def _line_number(text: str, path: tuple[str, ...], near: str = "") -> int:
    """Return the number of the line for a path of keys. tomllib keeps no positions, so this searches for each key."""
    lines, at = text.split("\n"), 0
    for step in path:
        for number in range(at, len(lines)):
            keys = re.findall(r"[^\[\].=,{}\"“”']+", lines[number].partition("#")[0])
            if normalize(step) in map(normalize, keys):
                at = number
                break
    own = (number for number in range(at, len(lines)) if not _NO_PART_OF_A_RULE.match(lines[number]))
    holding = (number for number in own if near and re.search(rf"(?i)(?<![a-z]){re.escape(near)}", lines[number]))
    return next(holding, at) + 1


def export(rules: Rulebook, whole: bool = False) -> str:
    """Return a house-rules file for the rulebook: what differs from its preset or, with `whole`, everything."""
    tree = in_full(rules) if whole else house_rules(rules)
    tree = {key: value for key, value in tree.items() if key not in ("game", "preset", "standing")}
    return "\n".join([*_toml({"extends": rules.preset, **tree}, ()), *standing_lines(rules.standing)]) + "\n"


def standing_lines(standing: Mapping[str, NamedRule]) -> Iterator[str]:
    """Yield the lines of TOML for some standing rules, as they were written."""
    from ledger.readers.rules import sections

    tree = sections.as_sections(standing)
    yield from _toml(tree["circumstances"], ("circumstances",))
    for name, parts in tree["rules"].items():
        for part in parts:
            yield f"\n[rules.{toml_text.key(name)}]" if len(parts) == 1 else f"\n[[rules.{toml_text.key(name)}]]"
            yield from _toml(part, ())


def _toml(table: Patch, path: tuple[str, ...]) -> Iterator[str]:
    """Yield the lines of TOML for a table and the tables inside it."""
    plain = [
        f"{toml_text.key(key)} = {toml_text.value(value)}"
        for key, value in table.items()
        if not isinstance(value, dict)
    ]
    if plain and path:
        yield f"\n[{'.'.join(map(toml_text.key, path))}]"
    yield from plain
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _toml(value, (*path, key))
