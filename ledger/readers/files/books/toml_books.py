"""Reads and writes the book's TOML format.

A file is read one statement at a time, since tomllib gives no line numbers and stops at the first fault.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import SECTIONS, Entry, Section
from ledger.model.words import normalize
from ledger.readers.files import toml_text
from ledger.readers.files.books.found import EntryAtLine, EntryOrFault, FaultAtLine
from ledger.readers.words.matching import pick_whole_word

_KEYS = ("like", "stats")
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"?')
_OPENS_LONG_TEXT = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|[^"#])*?=\s*("{3}|'{3})""")
_OPENS_A_LIST = re.compile(r"[^=]*=\s*\[[^\]]*")
_HINT = 'Text goes in double quotes, and so does a name with a space: "bog hag" = "AC 6, HD 3"'


@dataclass
class _EntryDraft:
    line: int
    section: Section
    name: str
    keys: dict[str, str] = field(default_factory=dict)
    spoilt: bool = False
    """True if one of its keys was refused."""


def is_toml(text: str) -> bool:
    """Return True if the text has the heading of one of the book's sections."""
    return bool(re.search(rf"(?mi)^[ \t]*\[ *(?:{'|'.join(SECTIONS)})(?: *\][ \t]*(?:#|$)|\.)", text))


def read(text: str) -> Iterator[EntryOrFault]:
    """Yield the faults in a file, and then its sound entries."""
    reader = _StatementReader()
    for line, statement in _statements(text):
        try:
            reader.take(line, statement)
        except Refusal as refusal:
            yield FaultAtLine(line, str(refusal))
        limits.at_most(limits.BOOK_ENTRIES, len(reader.drafts), "entries in one file")
    for each in reader.drafts:
        if not each.spoilt:
            yield EntryAtLine(
                each.line, Entry(each.section, each.name, each.keys.get("stats", ""), each.keys.get("like"))
            )


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Yield each statement with the number of its first line. A long text or a list may take several lines."""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        statement = [line]
        if not line.strip() or line.lstrip().startswith(("#", "```")):
            continue
        if (long := _OPENS_LONG_TEXT.match(line[: limits.LINE])) and long[1] not in line[long.end() :]:
            for _, more in lines:
                statement.append(more)
                if long[1] in more:
                    break
        elif _OPENS_A_LIST.fullmatch(_QUOTED.sub("", line).partition("#")[0]):
            for _, more in lines:
                statement.append(more)
                if "]" in _QUOTED.sub("", more).partition("#")[0]:
                    break
        yield number, "\n".join(statement)


def _parsed(statement: str) -> dict[str, Any]:
    # The TOML parser takes quadratic time over a long dotted key.
    limits.at_most(limits.FORMULA, _QUOTED.sub("", statement).count("."), "dots")
    try:
        return toml_text.loads(statement)
    except (ValueError, RecursionError):
        raise Refusal(f"This is not TOML: {statement.strip()[:80]}.", _HINT) from None


def _leaves(tree: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield each value with its path of keys, going no deeper than section, name and key."""
    if isinstance(tree, dict) and tree and len(path) < 3:
        for key, value in tree.items():
            yield from _leaves(value, (*path, key))
    else:
        yield path, tree


class _StatementReader:
    """Takes a file's statements one at a time, and gathers them into entries."""

    def __init__(self) -> None:
        self.drafts: list[_EntryDraft] = []
        self.heading: tuple[str, ...] | None = ()
        """None below a faulty heading, so that the entries under it are not each reported too."""

    def take(self, line: int, statement: str) -> None:
        if statement.lstrip().startswith("["):
            self.heading = None
            self.heading = self._read_heading(line, _parsed(statement))
        elif self.heading is not None:
            # Only the keys of one entry, under its heading or each after its name and a dot, may take several lines.
            goes_on = len(self.heading) == 2 or not re.search(r"=\s*\{", statement)
            for at, (path, value) in enumerate(_leaves(_parsed(statement), self.heading)):
                self._set(line, path, value, goes_on=len(path) > 2 and (goes_on or at > 0))

    def _read_heading(self, line: int, tree: dict[str, Any]) -> tuple[str, ...]:
        [(path, value)] = _leaves(tree, ())
        section = pick_whole_word(path[0], SECTIONS, "section")
        if len(path) > 2 or value != {}:
            raise Refusal("That is not a heading of the book.", f"Write [{section}], or [{section}.NAME].")
        self.drafts += [_EntryDraft(line, section, name) for name in path[1:]]
        return path

    def _set(self, line: int, path: tuple[str, ...], value: Any, goes_on: bool) -> None:
        if len(path) < 2 or (not self.heading and normalize(path[0]) not in SECTIONS):
            raise Refusal(f'"{path[0]}" is in no section.', f"Put [{SECTIONS[0]}] on a line above it.")
        section, name = pick_whole_word(path[0], SECTIONS, "section"), path[1]
        key = path[2] if len(path) > 2 else "stats"
        if not (goes_on and self.drafts and self.drafts[-1].name == name):
            self.drafts.append(_EntryDraft(line, section, name))
        draft = self.drafts[-1]
        # It stays spoilt if any check below refuses the key.
        spoilt, draft.spoilt = draft.spoilt, True
        if (key := pick_whole_word(key, _KEYS, "key")) in draft.keys:
            raise Refusal(f"{name} has {key} twice.", "Keep one.")
        if section == "wandering" and isinstance(value, list) and all(isinstance(row, str) for row in value):
            value = "; ".join(value)
        if not isinstance(value, str):
            raise Refusal(f"{name} is not given as text.", _HINT)
        draft.keys[key], draft.spoilt = value, spoilt


def export(entries: Iterable[Entry]) -> str:
    """Return the entries' text as a file that `read` takes."""
    entries, lines = list(entries), []
    for section in [each for each in SECTIONS if any(entry.section == each for entry in entries)] or SECTIONS[:1]:
        lines += ["", f"[{section}]", *(_statement(entry) for entry in entries if entry.section == section)]
    return "\n".join(lines[1:]) + "\n"


def _statement(entry: Entry) -> str:
    written = entry.text if entry.like is None else {"like": entry.like, "stats": entry.text}
    return f"{toml_text.key(entry.name)} = {toml_text.value(written)}"
