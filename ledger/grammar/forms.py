"""The rest of a line that has been begun, as fields to fill in. They come from the grammar itself."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import click

from ledger.declaring.options import OLDE_HEADING
from ledger.grammar.parsing import Misuse, syntax_of
from ledger.grammar.paths import TypedPath
from ledger.grammar.syntax import Syntax
from ledger.model.rulebook import OldeRules
from ledger.model.state import State
from ledger.readers.words import splitting

_GROUPS = ("names", "targets", "attackers")
_NO_FIELD = ("faces", "called", "encoding", "force", "answers", "help")
"""Dice are asked for one by one, and a refusal offers to overrule itself."""
_AUDIENCE = frozenset({"--secret", "--open"})
_HAVE_AN_AUDIENCE = ("note", "tell")


class Field(NamedTuple):
    name: str
    kind: Literal["switch", "one", "several", "text", "prose"] = "text"
    """Of `choices`, one or several must be picked. Beside text they are only suggestions."""
    prefix: str = ""
    """What goes before the value in the line: an option such as --by, a key such as hp=, or nothing."""
    choices: tuple[str, ...] = ()
    required: bool = False
    help: str = ""
    value: str = ""
    """What it starts as. Under a key, a value that is left so stays out of the line."""
    up_front: bool = True


class Form(NamedTuple):
    command: str
    start: str
    subject: str
    """The arguments that it starts with, for a heading."""
    about: str
    fields: list[Field]


def form_of(start: str, state: State) -> Form:
    """`start` is a command and any of its first arguments and switches."""
    words = splitting.words(start)
    try:
        syntax, given = syntax_of(words or [""])
    except click.ClickException as problem:
        raise Misuse(problem.format_message(), "Start with a command.") from None
    context = click.Context(syntax, obj=lambda named: state)
    arguments = [
        field for each in syntax.params if isinstance(each, click.Argument) for field in _parts(each, context, state)
    ]
    switches = [word for word in given if word.startswith("--")]
    named = [word for word in given if word not in switches]
    command = " ".join(words[: len(words) - len(given)])
    settled = {*switches, *(_AUDIENCE if command in _HAVE_AN_AUDIENCE or _AUDIENCE & {*switches} else ())}
    offered = (each for each in syntax.params if _is_offered(each, state) and settled.isdisjoint(each.opts))
    up_front = syntax.declaration.up_front.split() if isinstance(syntax, Syntax) else []
    options = [_option(each, context, state) for each in offered]
    fields = [*arguments[len(named) :], *(each._replace(up_front=each.name in up_front) for each in options)]
    return Form(command, start, " ".join(named), (syntax.help or "").partition("\n\n")[0], fields)


def _parts(argument: click.Argument, context: click.Context, state: State) -> Iterator[Field]:
    """One that takes many words names them in its usage, as in SPELL [TARGETS]."""
    usage = (argument.metavar if argument.nargs < 0 else None) or str(argument.name)
    for part in re.findall(r"\[[^\]]*\]|\S+", usage):
        name = part.strip("[].").lower()
        required = argument.required and not part.startswith("[")
        if name in _GROUPS:
            offered = _choices(argument, context, state) if usage == name else _cast(state)
            sides = {one.side for one in state.on_stage.values()}
            yield Field(name, "several", "", tuple(sorted(offered, key=sides.__contains__)), required)
        elif "|" in part and part.islower() and not part.startswith("["):
            yield Field("unit", "one", "", tuple(name.split("|")), required)
        elif name in ("stat-line", "text"):
            yield Field(name, "prose", required=required)
        elif name not in _NO_FIELD and not isinstance(argument.type, TypedPath):
            choices = () if name == "n" else _choices(argument, context, state)
            yield Field(name, "one" if _is_closed(argument, choices, state) else "text", "", choices, required)


def _is_offered(param: click.Parameter, state: State) -> bool:
    if not isinstance(param, click.Option) or param.hidden or param.name in _NO_FIELD:
        return False
    for_olde = getattr(param, "heading", "") == OLDE_HEADING
    return not isinstance(param.type, TypedPath) and (not for_olde or isinstance(state.rulebook, OldeRules))


def _option(option: click.Parameter, context: click.Context, state: State) -> Field:
    flag, text = max(option.opts, key=len), getattr(option, "help", None) or ""
    if getattr(option, "is_flag", False):
        return Field(flag[2:], "switch", flag, help=text)
    choices = _choices(option, context, state)
    if not choices and re.fullmatch(r"[a-z-]+(?:\|[a-zA-Z-]+)+", option.metavar or ""):
        choices = tuple(word for word in str(option.metavar).split("|") if word.islower())
    if choices and (option.metavar == "NAMES" or option.multiple):
        return Field(flag[2:], "several", flag, choices, help=text)
    return Field(flag[2:], "one" if _is_closed(option, choices, state) else "text", flag, choices, help=text)


def _choices(param: click.Parameter, context: click.Context, state: State) -> tuple[str, ...]:
    """Completion spells a space as a hyphen."""
    names = {one.name.replace(" ", "-"): one.name for one in state.everyone}
    words = (item.value for item in param.shell_complete(context, "") if item.type == "plain")
    return tuple(dict.fromkeys(names.get(word) or word.replace("-", " ") for word in words))


def _cast(state: State) -> tuple[str, ...]:
    living = [one for one in state.on_stage.values() if not one.dead]
    return tuple(dict.fromkeys([*(one.name for one in living), *(one.side for one in living)]))


def _is_closed(param: click.Parameter, choices: tuple[str, ...], state: State) -> bool:
    return isinstance(param.type, click.Choice) or (
        bool(choices) and {*choices} <= {one.name for one in state.everyone}
    )
