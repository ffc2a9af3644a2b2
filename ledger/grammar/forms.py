"""Gives the rest of a line that has been begun as fields to fill in, from its command's declaration."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import click

from ledger.core.games import ruleset_of
from ledger.declaring.options import OLDE_HEADING, RULES_HEADING
from ledger.declaring.parameters import FormField
from ledger.grammar.parsing import Misuse, syntax_of
from ledger.grammar.paths import TypedPath
from ledger.grammar.plain_words import for_the_screen, label_of, title_of
from ledger.grammar.syntax import Argument, Option, Syntax
from ledger.model.state import State
from ledger.readers.words import splitting

_NO_FIELD = ("faces", "called", "encoding", "force", "answers", "help", "chosen")
"""Dice and choices are asked for one by one, and a refusal offers to overrule itself."""
_AUDIENCE = frozenset({"--secret", "--open"})
_HAVE_AN_AUDIENCE = ("note", "tell", "dispute", "uphold")


class Group(NamedTuple):
    """A side or a kind, which can be picked whole or by its members."""

    label: str
    value: str
    members: tuple["Group | str", ...]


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
    people: tuple[Group | str, ...] = ()
    """For a field that names several people. Any `choices` then come after them, and are picked instead."""

    @property
    def is_empty(self) -> bool:
        """Return True if something is to be picked, and there is nothing to pick."""
        return self.kind in ("one", "several") and not (self.choices or self.people)

    @property
    def label(self) -> str:
        return "Who" if self.name == "name" and self.kind == "one" else label_of(self.name)


class Form(NamedTuple):
    command: str
    start: str
    subject: str
    """The arguments that it starts with, for a heading."""
    about: str
    fields: list[Field]
    usual_options: tuple[str, ...] = ()
    """Those that its command declares as the ones to show first."""

    @property
    def title(self) -> str:
        return title_of(self.command)

    def subject_beside(self, title: str) -> str:
        """Return the subject without what the title says already, as the name of a spell."""
        return (
            self.subject[: -len(title)].strip() if self.subject.lower().endswith(f" {title.lower()}") else self.subject
        )


def form_of(start: str, state: State) -> Form:
    """Return the form that finishes `start`, which is a command and any of its first arguments and options."""
    words = splitting.words(start)
    try:
        syntax, given = syntax_of(words or [""])
    except click.ClickException as problem:
        raise Misuse(problem.format_message(), "Start with a command.") from None
    context = click.Context(syntax, obj=lambda named: state)
    arguments = [
        field for each in syntax.params if isinstance(each, Argument) for field in _fields_of(each, context, state)
    ]
    switches = [word for word in given if word.startswith("--")]
    all_options = [each for each in syntax.params if isinstance(each, Option)]
    with_a_value = {flag for each in all_options if not each.is_flag for flag in each.opts}
    named = [word for before, word in pairwise(["", *given]) if word not in switches and before not in with_a_value]
    command = " ".join(words[: len(words) - len(given)])
    settled = {*switches, *(_AUDIENCE if command in _HAVE_AN_AUDIENCE or _AUDIENCE & {*switches} else ())}
    offered = (each for each in all_options if _is_offered(each, context, state) and settled.isdisjoint(each.opts))
    up_front = syntax.declaration.up_front.split() if isinstance(syntax, Syntax) else []
    fields = [*arguments[len(named) :], *(_option(each, context, state) for each in offered)]
    about = for_the_screen((syntax.help or "").partition("\n\n")[0])
    return Form(command, start, " ".join(named), about, fields, tuple(up_front))


def _fields_of(argument: Argument, context: click.Context, state: State) -> Iterator[Field]:
    if argument.name in _NO_FIELD or isinstance(argument.type, TypedPath):
        return
    completions = _choices(argument, context, state)
    own = FormField(str(argument.name), "combatants" if argument.takes_names else "words")
    for name, kind, optional, choices in argument.fields or [own]:
        required = argument.required and not optional
        if kind == "combatants":
            names = completions if argument.takes_names else _living_and_their_sides(state)
            sides = {one.side for one in state.on_stage.values()}
            yield Field(name, "several", "", tuple(sorted(names, key=sides.__contains__)), required)
        elif kind == "words":
            yield Field(name, "one" if _is_closed(argument, completions, state) else "text", "", completions, required)
        elif kind == "choice":
            yield Field(name, "one", "", choices, required)
        else:
            yield Field(name, "prose" if kind == "prose" else "text", required=required)


def _is_offered(option: Option, context: click.Context, state: State) -> bool:
    if option.hidden or option.name in _NO_FIELD or isinstance(option.type, TypedPath):
        return False
    if option.heading == RULES_HEADING:
        return bool(state.rulebook and _choices(option, context, state))
    return option.heading != OLDE_HEADING or bool(state.rulebook and ruleset_of(state.rules).has_action_points())


def _option(option: Option, context: click.Context, state: State) -> Field:
    flag, text = max(option.opts, key=len), for_the_screen(option.help or "")
    if option.is_flag:
        return Field(flag[2:], "switch", flag, help=text)
    choices = option.suggest or _choices(option, context, state)
    if choices and (option.takes_names or option.multiple):
        return Field(flag[2:], "several", flag, choices, help=text)
    return Field(
        flag[2:], "one" if _is_closed(option, choices, state) else "text", flag, choices, option.required, text
    )


def _choices(param: click.Parameter, context: click.Context, state: State) -> tuple[str, ...]:
    """Return a parameter's completions, with spaces again where completion spells them as hyphens."""
    names = {one.name.replace(" ", "-"): one.name for one in state.everyone}
    words = (item.value for item in param.shell_complete(context, "") if item.type == "plain")
    return tuple(dict.fromkeys(names.get(word) or word.replace("-", " ") for word in words))


def _living_and_their_sides(state: State) -> tuple[str, ...]:
    living = [one for one in state.on_stage.values() if not one.dead]
    return tuple(dict.fromkeys([*(one.name for one in living), *(one.side for one in living)]))


def _is_closed(param: click.Parameter, choices: tuple[str, ...], state: State) -> bool:
    return isinstance(param.type, click.Choice) or (
        bool(choices) and {*choices} <= {one.name for one in state.everyone}
    )
