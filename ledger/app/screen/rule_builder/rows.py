"""Turns what is chosen in one row of the builder into a clause of a rule, and a clause back into what to choose."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledger.app.screen.rule_builder.choices import LABELS, TYPED, Blank, Choice, Choices, Form

FACT: Form = (Blank("fact"), Blank("or"))
STEP: Form = (Blank("lead"), Blank("step"))
_DEEPEST = 12


class Field(NamedTuple):
    """One list or box. Its name is the path to it through the choices that were made."""

    name: str
    kind: str
    value: str
    choices: list[Choice]
    label: str

    @property
    def groups(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for each in self.choices:
            found.setdefault(each.group, []).append(each.label)
        return found


class Row(NamedTuple):
    fields: list[Field]
    text: str


def filled(form: Form, path: str, chosen: Mapping[str, str], choices: Choices) -> Row:
    """Return the fields that the choices so far call for, and the words that they come to."""
    fields, text = list[Field](), ""
    for at, piece in enumerate(form):
        if not isinstance(piece, Blank):
            text += piece[0]
            continue
        name = _name(path, at, piece)
        if typed := TYPED.get(piece.kind):
            value = " ".join(chosen.get(name, typed.usual).split())
            fields.append(Field(name, piece.kind, value, [], typed.label))
            text += value
        elif listed := choices.of(piece.kind):
            wanted = chosen.get(name) if name.count("/") < _DEEPEST else None
            choice = next((each for each in listed if each.label == wanted), listed[0])
            inner = filled(choice.forms[0], name, chosen, choices)
            fields += [Field(name, piece.kind, choice.label, listed, LABELS.get(piece.kind, piece.kind)), *inner.fields]
            text += inner.text
    return Row(fields, text)


def first_field(form: Form, path: str, choices: Choices) -> Field:
    """Return the list of facts or of steps. A row with nothing chosen in it says nothing."""
    at, blank = next(each for each in enumerate(form) if each[1] in (Blank("fact"), Blank("step")))
    assert isinstance(blank, Blank)
    return Field(_name(path, at, blank), blank.kind, "", choices.of(blank.kind), blank.kind)


def ways_to_choose(form: Form, path: str, clause: str, choices: Choices) -> Iterator[dict[str, str]]:
    """Yield each set of choices that looks like the clause."""
    return (chosen for chosen, rest in _starts(form, 0, path, clause, choices) if not rest)


def _starts(form: Form, at: int, path: str, text: str, choices: Choices) -> Iterator[tuple[dict[str, str], str]]:
    """Yield each way in which the form, from that piece on, can be the start of the text, with what is left."""
    if at == len(form):
        yield {}, text
        return
    for chosen, rest in _piece_starts(form[at], at, path, text, choices):
        for later, left in _starts(form, at + 1, path, rest, choices):
            yield chosen | later, left


def _piece_starts(
    piece: Blank | tuple[str, ...], at: int, path: str, text: str, choices: Choices
) -> Iterator[tuple[dict[str, str], str]]:
    if not isinstance(piece, Blank):
        yield from (({}, text[len(words) :]) for words in piece if text.lower().startswith(words.lower()))
        return
    name = _name(path, at, piece)
    if typed := TYPED.get(piece.kind):
        if typed.pattern and (found := re.match(typed.pattern, text)):
            yield {name: found[0]}, text[found.end() :]
    elif name.count("/") < _DEEPEST:
        for choice in choices.of(piece.kind):
            for form in choice.forms:
                for chosen, rest in _starts(form, 0, name, text, choices):
                    yield {name: choice.label} | _as_in(choice.forms[0], form, name, chosen), rest


def _as_in(written: Form, found: Form, path: str, chosen: dict[str, str]) -> dict[str, str]:
    """Return the choices that were found for one form of a choice, named as its first form names them."""
    places = {piece: at for at, piece in enumerate(written) if isinstance(piece, Blank)}
    for at, piece in enumerate(found):
        if found is not written and isinstance(piece, Blank) and piece in places:
            old, new = _name(path, at, piece), _name(path, places[piece], piece)
            chosen = {name.replace(old, new, 1): value for name, value in chosen.items()}
    return chosen


def _name(path: str, at: int, blank: Blank) -> str:
    return f"{path}/{at}{blank.kind}"
