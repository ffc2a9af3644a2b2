"""Declaring a command. Either decorator gives its subject a `build`, by which the index loads it.

The docstring is the help, and click's decorators give the parameters. The index holds the first example.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import cleandoc
from itertools import takewhile
from typing import Any, dataclass_transform

from msgspec.structs import replace

from ledger.language.grammar.options import Declared, remark_options
from ledger.language.grammar.root import shared_options
from ledger.language.grammar.syntax import Syntax, Traits
from ledger.language.requests import Play, Recording, Resolved
from ledger.language.words import faces, values
from ledger.language.words.finder import Finder
from ledger.model import limits
from ledger.model.commands import Command
from ledger.model.events import Remarks


def play(
    *examples: str,
    prose: bool = False,
    secret: bool = False,
    look: Callable[..., object] | None = None,
    faces_after: str | None = None,
) -> Callable[[Declared], Declared]:
    """For a function that takes a Finder and the parameters, and gives a command for the rules.

    A `secret` action is always kept from the players, and its function is told whether --secret was typed as well.
    `look` takes the parameters first, and gives another request if the line only asks to see something.
    `faces_after` names a parameter of many words, of which any at the end that are dice are taken as such.
    """
    return partial(
        _declare,
        examples=examples,
        traits=Traits(prose=prose, ends_in_faces=bool(faces_after)),
        secret=secret,
        look=look,
        faces_after=faces_after,
    )


@dataclass_transform(frozen_default=True)
def command(*examples: str, in_scripts: bool = True, stands_alone: bool = False) -> Callable[[Declared], Declared]:
    """For a class whose fields are the parameters. It becomes a frozen dataclass, and is its own request."""

    def declare(kind: Any) -> Any:
        return _declare(dataclass(kind, frozen=True, eq=False), examples, Traits(in_scripts, stands_alone))

    return declare


def _declare(
    declared: Any,
    examples: tuple[str, ...],
    traits: Traits,
    secret: bool = False,
    look: Callable[..., object] | None = None,
    faces_after: str | None = None,
) -> Any:
    plays = not isinstance(declared, type)
    records = plays or issubclass(declared, Recording)

    def request(line: str, params: dict[str, Any]) -> Any:
        if not records:
            return declared(**params)
        remarks = _remarks(**{name: params.pop(name) for name in Remarks.__struct_fields__})
        if secret:
            params["secret"], remarks = remarks.secret, replace(remarks, secret=True)
        if faces_after:
            words = params[faces_after]
            count = len(words) - len([*takewhile(faces.is_called, reversed(words))])
            params[faces_after], params["faces"] = words[:count], words[count:]
        if look and (looking := look(**params)):
            return looking
        return _play(declared, line, remarks, params) if plays else declared(line, remarks, **params)

    def build(name: str, *first_example: str) -> Syntax:
        own = reversed(getattr(declared, "__click_params__", []))
        params = [*own, *(remark_options() if records else []), *shared_options(hidden=True)]
        return Syntax(
            name, request, traits, (*first_example, *examples), params=params, help=cleandoc(declared.__doc__)
        )

    declared.build = build
    return declared


def _remarks(label: str | None, reason: str | None, **others: Any) -> Remarks:
    label, reason = label and values.prose(label, "label", limits.NAME), reason and values.prose(reason, "reason")
    return Remarks(label=label, reason=reason, **others)


def _play(function: Callable[..., Command], line: str, remarks: Remarks, params: dict[str, Any]) -> Play:
    called = (*params.pop("faces", ()), *params.pop("called", ()))

    def read(find: Finder) -> Resolved:
        command = function(find, **params)
        return Resolved(command, faces.typed(called, find.state, command), find.notes)

    return Play(line, remarks, read)
