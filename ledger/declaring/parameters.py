"""A command's arguments and options, as plain data. `ledger.grammar` turns them into click's."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

Declarable = TypeVar("Declarable", bound=Callable[..., Any])


class Parameter(NamedTuple):
    is_option: bool
    names: tuple[str, ...]
    settings: dict[str, Any]
    """click's keywords, such as `help` and `nargs`, and these of Affray's own:

    - `type`: one of the classes here, or a function that reads the text or raises a Refusal.
    - `complete`: one of `completions`.
    - `heading`: puts an option under a heading of its own in `--help`.
    - `suggest`: the words that an option's form field offers.
    - `fields`: an argument's form fields, if it needs anything but one plain field of its own name.
    """


class FormField(NamedTuple):
    """A field of a form, which gives some of an argument's words."""

    name: str
    kind: Literal["words", "number", "prose", "combatants", "choice"] = "words"
    """A field of words offers the argument's completions."""
    optional: bool = False
    choices: tuple[str, ...] = ()


class OneOf:
    """One of some words, matched as names are: by its start, and whatever its case."""

    def __init__(self, words: Iterable[str], **aliases: str) -> None:
        self.words = tuple(words)
        self.aliases = aliases


class Exactly(NamedTuple):
    """One of some words, spelt in full."""

    words: tuple[str, ...]


class Between(NamedTuple):
    """A whole number from `low` to `high`, or from `low` up."""

    low: int
    high: int | None = None


class FileName(NamedTuple):
    """The name of a file. A line from the screen may not give one."""

    path_type: type[Path] | None = None
    allow_dash: bool = False


def argument(name: str, **settings: Any) -> Callable[[Declarable], Declarable]:
    """Return a decorator that gives a command an argument."""
    return partial(_add, Parameter(False, (name,), settings))


def option(*names: str, **settings: Any) -> Callable[[Declarable], Declarable]:
    """Return a decorator that gives a command an option."""
    return partial(_add, Parameter(True, names, settings))


def together(*decorators: Callable[[Any], Any]) -> Callable[[Declarable], Declarable]:
    """Return one decorator that stands for several, in the order given."""
    return lambda declared: reduce(lambda so_far, decorate: decorate(so_far), reversed(decorators), declared)


def parameters_of(declared: object) -> list[Parameter]:
    return list(getattr(declared, "parameters", ()))


def _add(parameter: Parameter, declared: Any) -> Any:
    # Decorators run from the bottom up.
    declared.parameters = [parameter, *parameters_of(declared)]
    return declared
