"""The command reference, made from the commands themselves. `python -m tests.support.reference` writes it."""

import click

from ledger.grammar.index import ENTRIES, SECTIONS
from ledger.grammar.root import command_named, root
from tests.support.gm import ROOT

PAGE = ROOT / "docs" / "commands.md"
_OPENING = """\
# Commands

<!-- `make docs` writes this page from the commands' own help. -->

`affray COMMAND --help` says the same. See also [names and dice](language.md), and [what `--json` prints](json.md).
"""
_SHARED = "Any action"


def verbs(names=ENTRIES):
    """List each command by its whole name, such as `rules set`."""
    for name in names:
        command = command_named(name)
        if isinstance(command, click.Group):
            yield from ((f"{name} {inner}", verb) for inner, verb in command.commands.items())
        else:
            yield name, command


def _options(command, shared=False):
    context, rows = click.Context(command), []
    for param in command.params:
        heading = getattr(param, "heading", "")
        if isinstance(param, click.Option) and not param.hidden and (heading == _SHARED) == shared:
            words, _ = param.get_help_record(context)
            said = f"{heading}: " * (heading not in ("", "Options", _SHARED)) + param.help.replace("*", "\\*")
            rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in (f"`{words}`", said)) + " |")
    return ["\n".join(["| Option | |", "|---|---|", *rows])] if rows else []


def _entry(name, verb):
    usage = " ".join([name, *verb.collect_usage_pieces(click.Context(verb))[1:]]).strip()
    examples = "".join(f"affray {example}\n" for example in verb.examples)
    return [f"### {name}", f"`{usage}`", verb.help, *_options(verb), f"```sh\n{examples}```"]


def reference():
    contents = [
        f"- **{title}:** " + ", ".join(f"[{name}](#{name.replace(' ', '-')})" for name, _ in verbs(entries))
        for title, entries in SECTIONS.items()
    ]
    parts = [_OPENING.rstrip(), "\n".join(contents), "Before or after any command:", *_options(root)]
    parts += ["After any command that records an action:", *_options(command_named("note"), shared=True)]
    for title, entries in SECTIONS.items():
        parts += [f"## {title}", *(part for name, verb in verbs(entries) for part in _entry(name, verb))]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
