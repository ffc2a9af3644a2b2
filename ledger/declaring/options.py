"""Options that several commands share, and the kinds of value that they take."""

import re
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, get_args

from ledger.declaring import completions
from ledger.declaring.parameters import Declarable, Exactly, OneOf, argument, option, together
from ledger.kernel.refusal import Refusal
from ledger.model.effects import Element
from ledger.readers.words import values

names_argument = argument("names", complete=completions.names)
by_option = option("--by", metavar="NAME", complete=completions.name, help="Who did it. It takes their round.")


OutputFormat: TypeAlias = Literal["table", "csv", "json", "markdown"]
OLDE_HEADING = "Dungeons of Olde"
RULES_HEADING = "House rules"


def action_number(text: str) -> int:
    if not re.fullmatch(r"#?[0-9]{1,12}", text):
        raise Refusal(f'"{text}" is not the number of an action.')
    return int(text.removeprefix("#"))


def adjustment(text: str | int) -> int:
    return text if isinstance(text, int) else values.number(text, "It")


def sessions(text: str) -> range:
    try:
        return values.sessions(text)
    except Refusal as refusal:
        raise Refusal(refusal.cause) from None


def mod_option(name: str, text: str, **more: Any) -> Callable[[Declarable], Declarable]:
    return option(name, type=adjustment, metavar="N", default=0, help=text, **more)


def olde_option(name: str, **settings: Any) -> Callable[[Declarable], Declarable]:
    return option(name, heading=OLDE_HEADING, **settings)


def takes_faces(declared: Declarable) -> Declarable:
    """Give a command its trailing FACES argument, and the -d option."""
    return argument("faces", nargs=-1)(dice_option(declared))


dice_option = option(
    "-d",
    "--die",
    "called",
    multiple=True,
    metavar="[PURPOSE=]FACES",
    help="Dice rolled at the table: 17,4 or damage=6.",
)
element_option = option(
    "--element",
    type=OneOf(get_args(Element), flame="fire", electricity="lightning"),
    help="What the damage is, for those who are immune or cannot regenerate it.",
)
session_option = option("--session", "sessions", type=sessions, metavar="N|N-M", help="Only that session, or those.")
encoding_option = option(
    "--encoding", metavar="NAME", help="How the file was saved, if the guess is wrong: cp1250, say."
)
players_option = option("--players", is_flag=True, help="Hide secrets, and foes' hp, AC and numbers needed.")
format_option = option(
    "--format", "form", type=Exactly(get_args(OutputFormat)), default="table", help="How to print the table."
)
what_if_option = option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    complete=completions.setting,
    help="As if a rule were otherwise. It may repeat.",
)
rule_options = together(
    option(
        "--if",
        "given",
        multiple=True,
        metavar="CIRCUMSTANCE",
        complete=completions.circumstance,
        heading=RULES_HEADING,
        help="Something that a rule asks, and that is so this time.",
    ),
    option(
        "--may",
        "chosen",
        multiple=True,
        metavar="RULE",
        complete=completions.choice,
        heading=RULES_HEADING,
        help="Use a rule that leaves the choice.",
    ),
)
"""For a command that can set off standing rules. Both go into its remarks, and not to its function."""
