"""The program's entry point. The application is imported only when it is needed, so that `--help` is quick."""

import atexit
import gc
import sys

from ledger.cli import interrupts
from ledger.cli.help import help_on, show_help
from ledger.cli.streams import check_written, prepare_streams
from ledger.grammar.helping import HelpAsked
from ledger.grammar.parsing import Misuse, Parsed, parse_arguments
from ledger.kernel.refusal import Refusal


def main() -> None:
    # Imports make many objects and little garbage. Sweeping them as they come, and at exit, adds 14% to a command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        interrupts.hold_back_during_imports()
        prepare_streams()
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        # Before anything is done.
        status = 130
    finally:
        interrupts.ignore()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Carry out the program's arguments, and return the exit status."""
    try:
        if (parsed := _parsed(arguments or ["--help"])) is None:
            check_written()
            return 0
        from ledger.cli.one_shot import one_shot

        return one_shot(parsed)
    except Refusal as refusal:
        from ledger.cli import terminal

        terminal.refused(refusal)
        return 2 if isinstance(refusal, Misuse) else 1


def _parsed(arguments: list[str]) -> Parsed | None:
    """Parse the arguments. If they only ask for help or the version, show that and return None."""
    try:
        if arguments[0].lower() != "help":
            return parse_arguments(arguments, _state_of)
        page = help_on(arguments)
    except HelpAsked as asked:
        page = asked.page
    show_help(page, "--json" in arguments)
    return None


def _state_of(campaign: str | None) -> object:
    """Return a campaign's state, for completion in the system's shell."""
    from ledger.cli.one_shot import opened

    with opened(campaign) as app:
        return app.state()


if __name__ == "__main__":
    main()
