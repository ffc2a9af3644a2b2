"""The `affray` command itself. A command is loaded only once it is named."""

from functools import cache
from pkgutil import resolve_name

import click
from click.shell_completion import CompletionItem

from ledger import __version__
from ledger.grammar.family import Family
from ledger.grammar.helping import GivesHelp, short_forms, summaries
from ledger.grammar.index import ELSEWHERE, ENTRIES, SECTIONS, SHORT_FORMS
from ledger.grammar.settings import SETTINGS, shared_options


def command_named(word: str) -> click.Command | None:
    """Return the command with that name or short form, or None."""
    name = SHORT_FORMS.get(word.lower(), word.lower())
    return _load(name) if name in ENTRIES else None


@cache
def _load(name: str) -> click.Command:
    from ledger.grammar.building import build  # `--help` does without it, and without all that it imports.

    entry = ENTRIES[name]
    commands: list[click.Command] = [build(resolve_name(place)) for place in entry.declared.values()]
    return commands[0] if name in entry.declared else Family(name, commands, entry.usual, help=f"{entry.summary}.")


def no_such_command(word: str) -> click.UsageError:
    """Return the error for an unknown command, with a guess at what was meant."""
    from difflib import get_close_matches

    typed = word.lower()
    if meant := next((hint for words, hint in ELSEWHERE.items() if typed in words.split()), None):
        return click.UsageError(f'No such command "{word}". {meant}')
    close = [name for name in ENTRIES if name.startswith(typed)] or get_close_matches(typed[:40], ENTRIES, n=1)
    return click.UsageError(f'No such command "{word}".' + (f' Did you mean "{close[0]}"?' if close else ""))


class Root(GivesHelp, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(ENTRIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return command_named(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = command_named(args[0])
        if command is None and not ctx.resilient_parsing:
            raise no_such_command(args[0])
        return command.name if command else None, command, args[1:]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        names = [
            CompletionItem(name, help=entry.summary) for name, entry in ENTRIES.items() if name.startswith(incomplete)
        ]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"\n{summaries(SECTIONS)}\n")


root = Root(
    "affray",
    params=shared_options(hidden=False),
    context_settings=SETTINGS,
    help="A campaign log for old-school tabletop combat. Type what happens; Affray applies the rules and remembers.",
    epilog=f"`affray COMMAND --help` tells more. {short_forms()}",
)
click.version_option(__version__, prog_name="affray", message="%(prog)s %(version)s")(root)
