"""Commands that share their first word, such as `rules set` and `rules load`."""

from typing import Any

import click
from click.shell_completion import CompletionItem

from ledger.grammar.helping import GivesHelp


class Family(GivesHelp, click.Group):
    """A group of commands that share their first word."""

    def __init__(self, name: str, commands: list[click.Command], usual: str | None, **settings: Any) -> None:
        """Make the group. `usual` is the second word that may be left out: `book ghoul` is `book show ghoul`."""
        super().__init__(name, commands, **settings)
        self.usual = usual

    def in_full(self, args: list[str]) -> list[str]:
        """Return the arguments, with the usual second word put in if it was left out."""
        said = args and args[0].lower() in (*self.commands, "--help")
        return args if said or not self.usual else [self.usual, *args]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        completing = ctx.resilient_parsing and not args
        return super().parse_args(ctx, args if completing else self.in_full(args))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        first = self.commands[self.usual].params[0].shell_complete(ctx, incomplete) if self.usual else []
        return super().shell_complete(ctx, incomplete) + first
