"""One command as click knows it: which of its words are options, and its page of help."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ledger.grammar.helping import GivesHelp
from ledger.grammar.settings import SETTINGS, american

if TYPE_CHECKING:
    # `--help` starts sooner without importing any declaration.
    from ledger.declaring.commands import Declaration
    from ledger.declaring.parameters import FormField

_NEGATIVE = re.compile(r"-(?:[0-9(]|d[0-9%])")


class Option(click.Option):
    """An option, with the settings that click does not have."""

    def __init__(self, *args: Any, heading: str = "Options", suggest: Sequence[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.heading, self.suggest = heading, tuple(suggest)
        self.takes_names = False


class Argument(click.Argument):
    """An argument, with its form fields."""

    def __init__(self, *args: Any, fields: Sequence["FormField"] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = fields
        self.takes_names = False


class Phrase(NamedTuple):
    """An argument, or an option with its value."""

    words: list[str]
    is_argument: bool = False
    option: click.Option | None = None
    lacks_value: bool = False


def phrases(command: click.Command, args: list[str], prose: bool = False) -> Iterator[Phrase]:
    """Split the arguments into phrases.

    click would take every word that starts with a hyphen for an option, even -15 or a dash in a note.
    """
    options = {name: param for param in command.params if isinstance(param, click.Option) for name in param.opts}
    words = iter(args)
    # Prose is the last argument. Once it has begun, -- is a dash in it.
    until_prose = sum(isinstance(param, click.Argument) for param in command.params)
    for word in words:
        negative = _NEGATIVE.match(word) and not (word[1] == "d" and "-d" in options)
        dash = prose and word not in options and (word[:2] != "--" or (word == "--" and until_prose <= 0))
        if word[:1] != "-" or word == "-" or negative or dash:
            until_prose -= 1
            yield Phrase([word], is_argument=True)
        elif word == "--":
            yield Phrase([word])
            yield from (Phrase([each], is_argument=True) for each in words)
        else:
            name = word.partition("=")[0] if word[:2] == "--" else word[:2]
            option = options.get(american(name))
            needed = int(option is not None and not option.is_flag and name == word)
            value = list(islice(words, needed))
            yield Phrase([word, *value], option=option, lacks_value=len(value) < needed)


class Syntax(GivesHelp):
    """The click command that parses one declared command."""

    def __init__(
        self,
        name: str,
        request: Callable[[str, dict[str, Any]], Any],
        declaration: "Declaration",
        examples: Sequence[str],
        **settings: Any,
    ) -> None:
        """Make the command. `request` builds the request from the line and the parsed parameters."""
        super().__init__(name, SETTINGS, **settings)
        self.request, self.declaration, self.examples = request, declaration, examples

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        found = ctx.meta["phrases"] = list(phrases(self, args, self.declaration.prose))
        options = [word for each in found if not each.is_argument and each.words != ["--"] for word in each.words]
        arguments = [each.words[0] for each in found if each.is_argument]
        unfinished = found and found[-1].lacks_value
        return super().parse_args(ctx, options if unfinished else [*options, "--", *arguments])

    def invoke(self, ctx: click.Context) -> click.Context:
        """Return the parsed context. The grammar only parses, and carries nothing out."""
        return ctx

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and param.name != "help" and (row := param.get_help_record(ctx)):
                sections.setdefault(getattr(param, "heading", "Options"), []).append(row)
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)
        with formatter.section("Examples"):
            formatter.write("".join(f"  affray {example}\n" for example in self.examples))
