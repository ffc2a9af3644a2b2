"""Writes pages of help. Showing them is left to the front end."""

from collections.abc import Iterable
from textwrap import fill

import click

from ledger.grammar.index import COMMONEST, SECTIONS, SHORT_FORMS

_SCREEN = 79


class HelpAsked(Exception):
    """Raised by --help, with the page for the front end to show."""

    def __init__(self, page: str) -> None:
        self.page = page


class GivesHelp(click.Command):
    """A command whose --help raises HelpAsked, where click would print the page."""

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.callback = _ask
        return option


def _ask(ctx: click.Context, param: click.Parameter, given: bool) -> None:
    if given and not ctx.resilient_parsing:
        raise HelpAsked(ctx.get_help())


def summaries(titles: Iterable[str]) -> str:
    """Return a line for each command in those sections, with its summary and an example."""
    return "\n\n".join(
        f"{title}:\n"
        + "\n".join(f"  {name:<13}{entry.summary:<29}{entry.example}" for name, entry in SECTIONS[title].items())
        for title in titles
    )


def short_forms() -> str:
    return f"Short forms: {', '.join(f'{short} {name}' for short, name in SHORT_FORMS.items())}."


def overview() -> str:
    """Return one screen of help: every command's name, and the commonest lines."""
    groups = (
        fill(" ".join(entries), _SCREEN, initial_indent=f"{title:<12}", subsequent_indent=" " * 12)
        for title, entries in SECTIONS.items()
    )
    commonest = (f"  {line:<26}{meaning}" for line, meaning in COMMONEST.items())
    more = "More: `help attack` for a command, `help magic` for a group, or `help all`."
    return "\n".join([*groups, "", *commonest, "", more])
