"""Declares `duel`."""

from ledger.declaring import completions
from ledger.declaring.commands import Listed, command
from ledger.declaring.options import OutputFormat, format_option, what_if_option
from ledger.declaring.parameters import argument, option


@command(
    "duel",
    "duel brom o1 --tactic brom=disarm",
    "duel brom o1 --set weight=heavier",
    listed=Listed("Afterwards", "One against one, exactly", "duel brom o1"),
    position=50,
    use_case="duel:duel",
    in_scripts=False,
)
@argument("first", complete=completions.name)
@argument("second", complete=completions.name)
@option(
    "--tactic",
    "tactics",
    multiple=True,
    metavar="NAME=damage|disarm|break|best",
    help="How one of them fights; else best. It may repeat.",
)
@what_if_option
@format_option
class Duel:
    """Give the exact outcome of a fight between two who are on stage, and say when each choice is right."""

    first: str
    second: str
    tactics: tuple[str, ...]
    changes: tuple[str, ...]
    form: OutputFormat
