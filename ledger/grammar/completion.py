"""Completes a partly typed line, as the system's shell would."""

from collections.abc import Callable
from contextlib import suppress

import click
from click.shell_completion import ShellComplete

from ledger.grammar.root import root
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.readers.words import splitting


def completions(done: str, incomplete: str, state_of: Callable[[], State]) -> list[str]:
    """Return the words that could finish the one being typed, other than names of files."""
    with suppress(Refusal, click.ClickException):
        completer = ShellComplete(root, {"obj": lambda named: state_of()}, "affray", "")
        found = completer.get_completions(splitting.words(done), incomplete)
        return [item.value for item in found if item.type == "plain"]
    return []
