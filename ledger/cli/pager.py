"""Showing what is taller than the terminal, a screen at a time."""

import os
import shutil
import sys

import click

from ledger.cli import console
from ledger.cli.streams import with_plain_signs

_PROMPT_LINES = 2
_LESS = "-RKX -PsSpace for more, b for back, q to stop$"
"""Options for less: keep colour, stop on Ctrl-C, leave the text on the screen, and say which keys to press."""


def page(text: str) -> None:
    """Show the text in a pager, or just print it if it fits or the output is not a terminal."""
    at_keyboard = console.is_terminal(sys.stdin) and console.is_terminal(sys.stdout)
    if at_keyboard and text.count("\n") + _PROMPT_LINES > shutil.get_terminal_size().lines:
        # Windows' pager reads in the console's code page, and would garble any letter outside ASCII.
        paged = with_plain_signs(text) if sys.platform == "win32" else text
        if paged.isascii() or sys.platform != "win32":
            if _LESS not in (own := os.environ.get("LESS", "")):
                os.environ["LESS"] = f"{_LESS} {own}"
            click.echo_via_pager(paged.removesuffix("\n"), color=True)
            return
    click.echo(text, file=sys.stdout, nl=False)
