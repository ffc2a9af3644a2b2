"""Turns a declared parameter into click's."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any

import click

from ledger.declaring.completions import Completion
from ledger.declaring.parameters import Between, Exactly, FileName, OneOf, Parameter
from ledger.grammar.paths import TypedPath
from ledger.grammar.syntax import Argument, Option
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.words.matching import matches


class MatchingChoice(click.Choice[str]):
    """A choice of words that matches as names do."""

    def __init__(self, choice: OneOf) -> None:
        super().__init__(choice.words)
        self.spellings = [*((word, word) for word in choice.words), *choice.aliases.items()]

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        found = matches(value, self.spellings)
        return found[0] if len(found) == 1 else super().convert(value, param, ctx)


def to_click(parameter: Parameter) -> click.Parameter:
    settings = dict(parameter.settings)
    if "type" in settings:
        settings["type"] = _click_type(settings["type"])
    if completion := settings.pop("complete", None):
        settings["shell_complete"] = partial(_complete, completion)
    built = Option(parameter.names, **settings) if parameter.is_option else Argument(parameter.names, **settings)
    built.takes_names = completion is not None and completion.takes_names
    return built


def _click_type(kind: Any) -> Any:
    match kind:
        case OneOf():
            return MatchingChoice(kind)
        case Exactly(words):
            return click.Choice(words)
        case Between(low, high):
            return click.IntRange(low, high)
        case FileName(path_type, allow_dash):
            return TypedPath(path_type=path_type, allow_dash=allow_dash)

    @wraps(kind)
    def read(text: str) -> Any:
        try:
            return kind(text)
        except Refusal as refusal:
            raise click.BadParameter(str(refusal)) from None

    return read


def _complete(completion: Completion, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    """Return the words that could finish the one being typed, which may be the last of a list with commas."""
    words = completion.then if completion.then and ctx.params.get(param.name or "") else completion.words
    done, comma, last = incomplete.rpartition(",")
    with suppress(Refusal):
        found = dict.fromkeys(word for word in words(_state(ctx)) if normalize(word).startswith(normalize(last)))
        # Hyphens match as spaces do, and need no quotes.
        return [done + comma + word.replace(" ", "-") for word in found if word.isprintable()]
    return []


def _state(ctx: click.Context) -> State:
    """Return the state of the campaign in use. The front end puts the function that reads it in `ctx.obj`."""
    state_of: Callable[[str | None], State] = ctx.obj
    return state_of(ctx.params.get("campaign") or ctx.find_root().params.get("campaign"))
