"""Parses words into a request, whether they come from a shell, a script, an amendment or a program."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ledger.grammar.family import Family
from ledger.grammar.helping import HelpAsked
from ledger.grammar.paths import TypedPath
from ledger.grammar.root import command_named, no_such_command, root
from ledger.grammar.syntax import Syntax, phrases
from ledger.kernel.refusal import Refusal
from ledger.readers.words import splitting

if TYPE_CHECKING:
    # `--help` starts sooner without importing any declaration.
    from ledger.declaring.commands import Declaration


class Misuse(Refusal):
    """The refusal of words that the grammar does not allow."""


class Parsed(NamedTuple):
    """A parsed line: its request, and the options that any command takes."""

    request: Any
    """A Play, or one of the classes in `requests`."""
    name: str
    declaration: "Declaration"
    campaign: str | None
    json: bool
    seed: int | None
    paths: tuple[str, ...] = ()
    """Whatever it gives that may be the name of a file."""


def parse_line(line: str) -> Parsed:
    return parse_words(splitting.words(line), line.strip())


def parse_words(words: list[str], line: str | None = None) -> Parsed:
    """Parse a command's words for a campaign that is already chosen. Both --help and -c are refused."""
    if not words or "--help" in words:
        raise Refusal("That line is not a command to carry out.", "`affray --help` lists them.")
    try:
        syntax, args = syntax_of(words[1:] if words[0].lower() == "affray" and words[1:] else words)
        context = syntax.make_context(syntax.name, args)
    except click.ClickException as problem:
        raise _misuse(problem) from None
    except HelpAsked:
        raise Refusal("That line only asks for help.", "Leave out --help.") from None
    if context.params["campaign"] is not None:
        raise Refusal("A line cannot change campaigns.", "Leave out -c.")
    return _parsed(context, line or splitting.line_of(words))


def parse_arguments(arguments: list[str], state_of: Callable[[str | None], object] | None = None) -> Parsed | None:
    """Parse the program's own arguments.

    This raises HelpAsked for --help, and returns None after --version. `state_of` reads a campaign, for completion.
    """
    try:
        context = root.main(arguments, "affray", standalone_mode=False, windows_expand_args=False, obj=state_of)
    except click.ClickException as problem:
        raise _misuse(problem) from None
    except click.Abort:
        raise KeyboardInterrupt from None
    if not isinstance(context, click.Context):
        return None
    own = context.meta["phrases"]
    before = phrases(root, arguments[: len(arguments) - sum(len(each.words) for each in own)])
    # Where the file is kept, and how the result is printed, are no part of what happened at the table.
    kept = (each for each in (*before, *own) if not (each.option and each.option.name in ("campaign", "json")))
    line = splitting.line_of([word for each in kept for word in each.words])
    splitting.check_text(line)
    return _parsed(context, line)


def syntax_of(words: list[str]) -> tuple[click.Command, list[str]]:
    """Return the command that the words begin with, and the words that follow its name."""
    command = command_named(words[0])
    if command is None:
        raise no_such_command(words[0])
    if not isinstance(command, Family):
        return command, words[1:]
    rest = command.in_full(words[1:])
    if not rest or rest[0].lower() not in command.commands:
        raise click.UsageError(f"`{command.name}` goes on with one of: {', '.join(command.commands)}.")
    return command.commands[rest[0].lower()], rest[1:]


def _parsed(context: click.Context, line: str) -> Parsed:
    syntax, params, before = context.command, dict(context.params), context.find_root().params
    assert isinstance(syntax, Syntax)
    campaign, json, seed = (params.pop(name) for name in ("campaign", "json", "seed"))
    return Parsed(
        syntax.request(line, params),
        str(syntax.name),
        syntax.declaration,
        campaign or before["campaign"],
        json or before["json"],
        before["seed"] if seed is None else seed,
        tuple(
            str(path)
            for each in syntax.params
            if isinstance(each.type, TypedPath) and (path := context.params[str(each.name)]) and each.name != "campaign"
        ),
    )


def _misuse(problem: click.ClickException) -> Misuse:
    context = problem.ctx if isinstance(problem, click.UsageError) else None
    cause = "Missing command." if isinstance(problem, click.exceptions.NoArgsIsHelpError) else problem.format_message()
    match context and context.command:
        case Syntax(examples=examples):
            return Misuse(cause, f"For example: {examples[0]}   (--help tells more)")
        case click.Group() as group:
            return Misuse(cause, "See --help." if group is root else f"Go on with one of: {', '.join(group.commands)}.")
    return Misuse(cause, "`--help` lists the commands.")
