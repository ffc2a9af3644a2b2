"""The prompt at which a live game is logged."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from typing import Any, TypeAlias, cast

from ledger.app.app import App
from ledger.app.questions import Asking, ChoiceQuestion, Question
from ledger.app.result import Result
from ledger.cli import console, terminal
from ledger.cli.help import ASKING, help_on, show_help
from ledger.cli.results import may_be_paged, show, show_notices
from ledger.declaring.requests import Play
from ledger.grammar.parsing import parse_line
from ledger.grammar.requests.queries import Status
from ledger.grammar.requests.scripts import Run
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.files import decoding, text_files
from ledger.readers.words import splitting
from ledger.text.lines import Line

Prompt: TypeAlias = Callable[[str, str], str]
"""A function that puts a question to the GM, with a hint on how to answer, and returns the answer."""

_LEAVE = ("quit", "exit", "q")
_MOST_NEWS = 10
_HOW_TO_ANSWER = "A face, =total, or a choice's initial.  Enter: Affray rolls.  Ctrl-C: cancel."


def play_at_prompt(app: App, as_json: bool, encoding: str | None) -> bool:
    """Run the shell. Return False if a piped line failed; at a keyboard, a mistake is seen and mended."""
    try:
        ok = _play(app, as_json, encoding)
        app.back_up_before_closing()
    finally:
        show_notices(app)
    return ok


def _play(app: App, as_json: bool, encoding: str | None) -> bool:
    if not console.has_keyboard():
        shell = ShellSession(app, as_json)
        show_notices(app)
        return all([shell.obey(line) for line in _piped(encoding)])  # noqa: C419  (every line is tried)
    from ledger.cli.keyboard import Keyboard

    keyboard = Keyboard(app)
    shell = ShellSession(app, as_json, None if as_json else keyboard.answer)
    shell.greet()
    show_notices(app)
    shell.listen(keyboard.command)
    return True


def _piped(encoding: str | None) -> Iterator[str]:
    """Yield the lines of standard input as they arrive, up to any `quit`."""
    for piece in text_files.arriving(cast(BufferedIOBase, sys.stdin.buffer), limits.SCRIPT_BYTES):
        notes: list[str] = []
        text = decoding.decode(piece, "The input", encoding, notes)
        terminal.noted(notes)
        for line in text.split("\n"):
            if line.strip().lower() in _LEAVE:
                return
            yield line


class ShellSession:
    """Carries out lines one at a time, and tells of what other terminals record meanwhile."""

    def __init__(self, app: App, as_json: bool = False, prompt: Prompt | None = None) -> None:
        self.app, self.as_json, self.prompt = app, as_json, prompt
        self.seen = app.head().action
        self.typed_ahead: str | None = None
        """The next command, if it was typed where an offer was open."""

    def greet(self) -> None:
        """Show where play stopped."""
        terminal.say([*self.app.do(Status()).blocks, Line("Last action:", "quiet")])
        terminal.say([*self.app.told(range(self.seen, self.seen + 1)), *self.app.waiting_choice()])
        terminal.say([Line("Tab completes, `help` lists the commands, and `quit` leaves.", "quiet")])

    def listen(self, read: Callable[[], str]) -> None:
        """Carry out the lines that `read` gives until the GM leaves. Ctrl-C cancels only the current line."""
        with suppress(EOFError):
            while True:
                with suppress(KeyboardInterrupt):
                    return self._take_lines(read)
                # Only here, with the traceback let go, is every transaction that was cut into rolled back.
                self._interrupted()

    def _take_lines(self, read: Callable[[], str]) -> None:
        while True:
            line, self.typed_ahead = self.typed_ahead, None
            line = line or read()
            if line.strip().lower() in _LEAVE:
                return
            # A paste may hold several lines. The rest would be wrong after one that fails.
            if not all(self.obey(each) for each in line.split("\n")) and "\n" in line.strip():
                terminal.noted(["The pasted lines after that one were not played."])

    def _interrupted(self) -> None:
        self.typed_ahead = None
        with suppress(Refusal, KeyboardInterrupt):
            if not self._show_news("Saved before the interruption:"):
                terminal.aside([Line("Cancelled: nothing was recorded. `quit` leaves.", "quiet")])

    def obey(self, line: str) -> bool:
        """Carry out one line and print its result. Return False if it was refused, or a check failed."""
        try:
            self._show_news("Meanwhile, in another terminal:")
            ok = self._carry_out(splitting.words(line), line)
            self.seen = self.app.head().action
            show_notices(self.app)
            return ok
        except Refusal as refusal:
            terminal.refused(refusal)
            return False

    def _carry_out(self, words: list[str], line: str) -> bool:
        if not words:
            return True
        if words[0].lower() in ASKING or "--help" in words:
            show_help(help_on(words), self.as_json or "--json" in words)
            return True
        parsed = parse_line(line)
        app, request = self.app.seeded(parsed.seed), parsed.request
        if parsed.declaration.stands_alone or (isinstance(request, Run) and request.file == "-"):
            raise Refusal("That cannot be done from inside the shell.", "`quit` first.")
        result = self._with_questions(app, request, self.prompt) if self.prompt else app.do(request)
        return show(app, result, self.as_json or parsed.json, may_be_paged(parsed))

    def _with_questions(self, app: App, request: Any, prompt: Prompt) -> Result:
        if isinstance(request, Play):
            asking = Asking(app, request)
            while isinstance(outcome := asking.decide(), Question):
                self._ask(asking, outcome, prompt)
            return outcome
        result = app.do(request)
        if result.follow_up is None:
            return result
        terminal.say(result.follow_up.lines)
        terminal.noted(result.notes)
        if prompt("Record this? [y/N]", "y records it.  Enter: no.").strip().lower() in ("y", "yes"):
            return app.do(result.follow_up.request)
        return Result(None, [Line("Nothing was recorded.", "quiet")])

    def _ask(self, asking: Asking, question: Question, prompt: Prompt) -> None:
        """Ask a question until its answer is accepted."""
        terminal.say(question.lines)
        hint = "yes, or Enter for no. Ctrl-C cancels." if isinstance(question, ChoiceQuestion) else _HOW_TO_ANSWER
        while True:
            try:
                self.typed_ahead = asking.answer(question, prompt(question.text, hint)) or self.typed_ahead
                return
            except Refusal as refusal:
                terminal.refused(refusal)

    def _show_news(self, title: str) -> bool:
        """Print the actions that this shell has not shown. Return True if there were any."""
        latest = self.app.head().action
        actions, self.seen = range(self.seen + 1, latest + 1), latest
        if actions:
            terminal.aside([Line(title, "notable"), *self.app.told(actions[-_MOST_NEWS:])])
        return bool(actions)
