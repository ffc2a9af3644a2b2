"""One run of the program."""

import gc
import os
import sys

import click

from ledger.cli.root import root
from ledger.cli.streams import prepare_streams


def main() -> None:
    # A command is over in a moment, and collecting during its imports costs a quarter of that.
    gc.disable()
    prepare_streams()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # As in `affray log | head`. Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    except KeyboardInterrupt:
        # While the libraries load, and so before anything is done.
        status = 130
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Gives the exit status."""
    try:
        order = root.main(arguments or ["--help"], "affray", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as problem:
        from ledger.cli import terminal

        terminal.misused(problem)
        return 2
    except click.Abort:
        return 130
    if isinstance(order, int):
        return order
    from ledger.cli.desk import one_shot

    return one_shot(order, arguments)


if __name__ == "__main__":
    main()
