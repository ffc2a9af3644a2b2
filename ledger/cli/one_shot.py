"""Carrying out the command that the program was started with."""

import os
import sys
from contextlib import closing
from dataclasses import replace

from ledger.app.app import App
from ledger.cli import terminal
from ledger.cli.results import may_be_paged, show, show_notices
from ledger.grammar.parsing import Parsed
from ledger.kernel.refusal import Refusal
from ledger.model import limits


def opened(named: str | None, seed: int | None = None) -> closing[App]:
    """Return an App for the named campaign, or the one in AFFRAY_CAMPAIGN, to use in a `with`."""
    return closing(App(named or os.environ.get("AFFRAY_CAMPAIGN"), seed, terminal.progress))


def one_shot(parsed: Parsed) -> int:
    """Carry out one command, and return the exit status."""
    try:
        with opened(parsed.campaign, parsed.seed) as app:
            return 0 if _carry_out(app, parsed) else 1
    except KeyboardInterrupt:
        terminal.refused(Refusal("Interrupted.", "An action is saved whole or not at all; `log --last 1` shows which."))
        return 130


def _carry_out(app: App, parsed: Parsed) -> bool:
    request = parsed.request
    match parsed.name:
        case "shell":
            from ledger.cli.shell import play_at_prompt

            return play_at_prompt(app, parsed.json, request.encoding)
        case "serve":
            from ledger.cli.serve import serve

            serve(app.named, parsed)
            return True
        case "demo":
            from ledger.cli.demo import play_demo

            play_demo(request.folder, parsed.json)
            return True
        case "run" if request.file == "-":
            request = replace(request, data=sys.stdin.buffer.read(limits.SCRIPT_BYTES + 1))
    try:
        return show(app, app.do(request), parsed.json, may_be_paged(parsed))
    finally:
        if not getattr(request, "players", False):
            show_notices(app)
