"""The `affray` command itself."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from ledger import __version__
from ledger.cli.index import ELSEWHERE, ENTRIES, SECTIONS, SHORT_FORMS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


def american(word: str) -> str:
    return word.lower().replace("armour", "armor").replace("defence", "defense").replace("manoeuvre", "maneuver")


SETTINGS: dict[str, Any] = {"token_normalize_func": american, "help_option_names": ["--help"], "max_content_width": 100}


def shared_options(hidden: bool) -> list[click.Parameter]:
    """These may come before or after the command."""
    campaign = "The campaign's file. Otherwise AFFRAY_CAMPAIGN, or the one *.affray file in this folder."
    return [
        click.Option(["-c", "--campaign"], type=click.Path(), metavar="PATH", help=campaign, hidden=hidden),
        click.Option(["--json"], is_flag=True, help="Print one line of JSON, and never prompt.", hidden=hidden),
        click.Option(["--seed"], type=int, metavar="N", help="Make the tool's dice repeatable.", hidden=hidden),
    ]


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(ENTRIES)

    def get_command(self, ctx: click.Context | None, cmd_name: str) -> click.Command | None:
        name = SHORT_FORMS.get(cmd_name.lower(), cmd_name.lower())
        if name in ENTRIES and name not in self.commands:
            import_module(f"ledger.cli.commands.{ENTRIES[name].module}")
        return self.commands.get(name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            raise no_such_command(args[0], list(ENTRIES))
        return command.name if command else None, command, args[1:]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = [
            CompletionItem(name, help=entry.summary) for name, entry in ENTRIES.items() if name.startswith(incomplete)
        ]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, entries in SECTIONS.items():
            with formatter.section(title):
                for name, entry in entries.items():
                    formatter.write(f"  {name:<10}{entry.summary:<29}{entry.example}\n")


def no_such_command(word: str, known: list[str]) -> click.UsageError:
    from difflib import get_close_matches

    if meant := next((hint for words, hint in ELSEWHERE.items() if word.lower() in words.split()), None):
        return click.UsageError(f'No such command "{word}". {meant}')
    close = [name for name in known if name.startswith(word.lower())] or get_close_matches(
        word.lower()[:40], known, n=1
    )
    return click.UsageError(f'No such command "{word}".' + (f' Did you mean "{close[0]}"?' if close else ""))


@click.pass_context
def _remember(ctx: click.Context, /, **shared: Any) -> None:
    ctx.meta["shared"] = shared


root = Root(
    "affray",
    params=shared_options(hidden=False),
    callback=_remember,
    context_settings=SETTINGS,
    help="A campaign log for old-school tabletop combat. Type what happens; Affray applies the rules and remembers.",
    epilog="`affray COMMAND --help` tells more. Short forms: "
    + ", ".join(f"{short} {name}" for short, name in SHORT_FORMS.items())
    + ".",
)
click.version_option(__version__, prog_name="affray", message="%(prog)s %(version)s")(root)
