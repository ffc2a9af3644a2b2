"""From a line to its Order, wherever the line came from: the shell, a script, an amendment or a program."""

import click

from ledger.cli import terminal
from ledger.cli.verbs import Order, parse
from ledger.intake.lines import words
from ledger.model.refusal import Refusal


def order_in(typed: list[str], line: str) -> Order:
    """For where there is no usage message to show, and the campaign is already chosen."""
    if not typed or "--help" in typed:
        raise Refusal("That line is not a command to carry out.", "`affray --help` lists them.")
    try:
        order = parse(typed, line)
    except click.ClickException as problem:
        raise terminal.as_refusal(problem) from None
    except click.exceptions.Exit:
        raise Refusal("That line only asks for help.", "Leave out --help.") from None
    if "campaign" in order.shared:
        raise Refusal("A line cannot change campaigns.", "Leave out -c.")
    return order


def order_of(line: str) -> Order:
    return order_in(words(line), line)
