"""Builds a command's click syntax from its declaration."""

from collections.abc import Callable
from functools import partial
from inspect import cleandoc
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.declaring.commands import Declaration
from ledger.declaring.options import action_number
from ledger.declaring.parameters import Parameter, parameters_of
from ledger.declaring.requests import Play, Recording, Resolved
from ledger.grammar.click_parameters import to_click
from ledger.grammar.settings import shared_options
from ledger.grammar.syntax import Syntax
from ledger.kernel.events import Remarks
from ledger.model import limits
from ledger.readers.words import faces, values
from ledger.readers.words.finder import Finder


def build(declared: Any) -> Syntax:
    """Return the syntax of a function or class that `play` or `command` has decorated."""
    declaration: Declaration = declared.declaration
    first_word, _, second_word = declaration.name.partition(" ")
    own_example = [] if second_word or not declaration.listed else [declaration.listed.example]
    remarks = _remark_options() if _records(declared) else []
    return Syntax(
        second_word or first_word,
        partial(_request, declared),
        declaration,
        tuple(dict.fromkeys((*own_example, *declaration.examples))),
        params=[*map(to_click, [*parameters_of(declared), *remarks]), *shared_options(hidden=True)],
        help=cleandoc(declared.__doc__),
    )


def _records(declared: Any) -> bool:
    return not isinstance(declared, type) or issubclass(declared, Recording)


def _remark_options() -> list[Parameter]:
    settings: dict[tuple[str, ...], dict[str, Any]] = {
        ("--label",): {"help": 'What to call it: "backstab".'},
        ("--reason",): {"help": "Why the GM ruled so."},
        ("--re", "answers"): {"type": action_number, "metavar": "ACTION", "help": "The ruling that it answers."},
        ("--secret",): {"is_flag": True, "help": "Keep it from the players."},
        ("--force",): {"is_flag": True, "help": "Overrule a rule that says no."},
    }
    return [Parameter(True, names, {**each, "heading": "Any action"}) for names, each in settings.items()]


def _request(declared: Any, line: str, params: dict[str, Any]) -> Any:
    """Return the request that a parsed line makes."""
    if not _records(declared):
        return declared(**params)
    declaration: Declaration = declared.declaration
    remarks = _remarks(**{name: params.pop(name) for name in Remarks.__struct_fields__ if name in params})
    if declaration.secret:
        params["secret"], remarks = remarks.secret, replace(remarks, secret=True)
    if declaration.faces_after:
        words = params[declaration.faces_after]
        count = len(words) - len([*takewhile(faces.is_called, reversed(words))])
        params[declaration.faces_after], params["faces"] = words[:count], words[count:]
    if declaration.query and (query := declaration.query(**params)):
        return query
    return declared(line, remarks, **params) if isinstance(declared, type) else _play(declared, line, remarks, params)


def _remarks(label: str | None, reason: str | None, **others: Any) -> Remarks:
    label, reason = label and values.prose(label, "label", limits.NAME), reason and values.prose(reason, "reason")
    return Remarks(label=label, reason=reason, **others)


def _play(parse: Callable[..., GameCommand], line: str, remarks: Remarks, params: dict[str, Any]) -> Play:
    dice = (*params.pop("faces", ()), *params.pop("called", ()))

    def read(find: Finder) -> Resolved:
        command = parse(find, **params)
        return Resolved(command, faces.typed(dice, find.state, command), find.notes)

    return Play(line, remarks, read)
