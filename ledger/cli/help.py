"""`help`: shows all the commands, a group of them, or one."""

import sys

import click

from ledger.cli import pager
from ledger.grammar.helping import HelpAsked, overview, short_forms, summaries
from ledger.grammar.index import SECTIONS
from ledger.grammar.parsing import parse_arguments

ASKING = ("help", "?", "--help")


def help_on(words: list[str]) -> str:
    """Return the page of help that the words ask for."""
    about = [word for word in words if word.lower() not in ASKING]
    topic = "".join(about).title()
    if not about:
        return overview()
    if topic == "All":
        return f"{summaries(SECTIONS)}\n\n{click.wrap_text(short_forms())}"
    if topic in SECTIONS:
        return summaries([topic])
    try:
        parse_arguments([*about, "--help"])
    except HelpAsked as asked:
        return asked.page
    # After `--`, it was taken for a word.
    return overview()


def show_help(page: str, as_json: bool) -> None:
    if as_json:
        click.echo(page, file=sys.stdout)
    else:
        pager.page(f"{page}\n")
