"""The two decorators that declare a command. Its docstring is its help."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, dataclass_transform

from ledger.declaring.parameters import Declarable

HelpSection: TypeAlias = Literal[
    "Setup",
    "People",
    "Fighting",
    "Effects",
    "Magic",
    "Exploring",
    "Rewards",
    "Anytime",
    "Disputes",
    "Afterwards",
    "Files",
]
_LAST = 1000


class Listed(NamedTuple):
    """A command's line in `--help`. Of commands that share a first word, only one has it."""

    section: HelpSection
    summary: str
    example: str
    by_default: bool = False
    """If True, this one's second word may be left out: `book ghoul` is `book show ghoul`."""


@dataclass(frozen=True)
class Declaration:
    """All that is declared about how a command is typed."""

    name: str
    examples: tuple[str, ...]
    listed: Listed | None = None
    position: int = _LAST
    """Sorts it among the commands of its section."""
    up_front: str = ""
    """The options that its form shows at once. Any other is a tap further away."""
    by_players: bool = False
    """If True, players may give it for their own characters."""
    prose: bool = False
    """If True, its words are free text, in which a hyphen starts no option."""
    faces_after: str | None = None
    """Names a parameter of many words, of which any at the end that are dice are taken as such."""
    secret: bool = False
    """If True, its function is told whether --secret was typed, since the action is secret either way."""
    query: Callable[..., object] | None = None
    """Takes the parameters first, and returns another request if the line only asks to see something."""
    in_scripts: bool = True
    stands_alone: bool = False
    """If True, it makes a campaign or takes the terminal, so it is not for a campaign that is already open."""


def play(name: str, *examples: str, **settings: Any) -> Callable[[Declarable], Declarable]:
    """Declare a command that the rules decide. The settings are the fields of `Declaration`.

    It decorates a function that takes a Finder and the parameters, and returns a GameCommand.
    """

    def declare(function: Any) -> Any:
        function.declaration = Declaration(name, examples, **settings)
        return function

    return declare


@dataclass_transform(frozen_default=True)
def command(name: str, *examples: str, use_case: str = "", **settings: Any) -> Callable[[Declarable], Declarable]:
    """Declare any other command. It decorates a class whose fields are the parameters, and makes it a dataclass.

    `use_case` is the function in `ledger.app.use_cases` that carries it out, as module:name.
    """

    def declare(kind: Any) -> Any:
        kind.declaration, kind.use_case = Declaration(name, examples, **settings), use_case
        return dataclass(kind, frozen=True, eq=False)

    return declare
