"""Options that several commands share, and the kinds of value that they take."""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, Literal, TypeAlias, TypeVar, get_args

import click

from ledger.language.grammar import completion
from ledger.language.grammar.syntax import Option
from ledger.language.words import values
from ledger.language.words.matching import matches
from ledger.model.effects import Element
from ledger.model.refusal import Refusal

Declared = TypeVar("Declared", bound=Callable[..., Any])
Form: TypeAlias = Literal["table", "csv", "json", "markdown"]
OLDE_HEADING = "Dungeons of Olde"


class OneOf(click.Choice[str]):
    """A choice of words that matches as names do."""

    def __init__(self, words: Iterable[str], **aliases: str) -> None:
        super().__init__(words)
        self.spellings = [*((word, word) for word in self.choices), *aliases.items()]

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        found = matches(value, self.spellings)
        return found[0] if len(found) == 1 else super().convert(value, param, ctx)


def action_number(text: str) -> int:
    if not re.fullmatch(r"#?[0-9]{1,12}", text):
        raise click.BadParameter(f'"{text}" is not the number of an action.')
    return int(text.removeprefix("#"))


def adjustment(text: str | int) -> int:
    try:
        return text if isinstance(text, int) else values.number(text, "It")
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


def sessions(text: str) -> range:
    try:
        return values.sessions(text)
    except Refusal as refusal:
        raise click.BadParameter(refusal.cause) from None


def remark_options() -> list[click.Parameter]:
    shared: dict[str, Any] = {"heading": "Any action"}
    return [
        Option(["--label"], help='What to call it: "backstab".', **shared),
        Option(["--reason"], help="Why the GM ruled so.", **shared),
        Option(["--re", "answers"], type=action_number, metavar="ACTION", help="The ruling that it answers.", **shared),
        Option(["--secret"], is_flag=True, help="Keep it from the players.", **shared),
        Option(["--force"], is_flag=True, help="Overrule a rule that says no.", **shared),
    ]


def mod_option(name: str, text: str, **more: Any) -> Callable[[Declared], Declared]:
    return click.option(name, type=adjustment, metavar="N", default=0, help=text, **more)


def olde_option(name: str, **settings: Any) -> Callable[[Declared], Declared]:
    return click.option(name, cls=Option, heading=OLDE_HEADING, **settings)


def together(*options: Callable[[Any], Any]) -> Callable[[Declared], Declared]:
    """As if each were a decorator, in that order."""
    return lambda declared: reduce(lambda so_far, option: option(so_far), reversed(options), declared)


def takes_faces(declared: Declared) -> Declared:
    return click.argument("faces", nargs=-1)(dice_option(declared))


dice_option = click.option(
    "-d",
    "--die",
    "called",
    multiple=True,
    metavar="[PURPOSE=]FACES",
    help="Dice rolled at the table: 17,4 or damage=6.",
)
element_option = click.option(
    "--element",
    type=OneOf(get_args(Element), flame="fire", electricity="lightning"),
    help="What the damage is, for those who are immune or cannot regenerate it.",
)
session_option = click.option(
    "--session", "sessions", type=sessions, metavar="N|N-M", help="Only that session, or those."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="How the file was saved, if the guess is wrong: cp1250, say."
)
players_option = click.option("--players", is_flag=True, help="Hide secrets, and foes' hp, AC and numbers needed.")
format_option = click.option(
    "--format", "form", type=click.Choice(get_args(Form)), default="table", help="How to print the table."
)
what_if_option = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    shell_complete=completion.setting,
    help="As if a rule were otherwise. It may repeat.",
)
