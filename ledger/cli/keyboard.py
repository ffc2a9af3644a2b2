"""Line editing, completion, history and the bottom line."""

import os
from collections.abc import Iterable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle

from ledger.app.app import App
from ledger.grammar.completion import completions
from ledger.kernel.refusal import Refusal
from ledger.text.lines import fitted, printable

_REMEMBERED_EVENTS = 2000
_REFRESH_SECONDS = 1.0


class Keyboard(Completer):
    """Reads the shell's commands and answers from the terminal."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.prompted_at = app.head()
        depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
        self.commands: PromptSession[str] = PromptSession(
            # The log already keeps every line, so the history needs no file of its own.
            history=InMemoryHistory([line for line in app.lines_typed(_REMEMBERED_EVENTS) if line.isprintable()]),
            completer=self,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            complete_style=CompleteStyle.READLINE_LIKE,
            bottom_toolbar=self._bottom_line,
            refresh_interval=_REFRESH_SECONDS,
            color_depth=depth,
        )
        self.answers: PromptSession[str] = PromptSession(color_depth=depth)

    def command(self) -> str:
        with suppress(Refusal):
            self.prompted_at = self.app.head()
        return self.commands.prompt("> ")

    def answer(self, question: str, hint: str) -> str:
        try:
            return self.answers.prompt(f"    {printable(question)} ", bottom_toolbar=hint)
        except EOFError:
            raise KeyboardInterrupt from None

    def _bottom_line(self) -> str:
        width = self.commands.output.get_size().columns
        try:
            head, standing = self.app.bottom_line(width)
        except Refusal as refusal:
            return printable(refusal.cause)
        if head != self.prompted_at:
            standing = f"New from another terminal: press Enter | {standing}"
        return fitted(standing, width, pad=False)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        text = document.text_before_cursor
        incomplete = "" if not text or text[-1].isspace() else text.split()[-1]
        found = completions(text.removesuffix(incomplete), incomplete, self.app.state)
        return [Completion(word if word.endswith("=") else f"{word} ", -len(incomplete), word) for word in found]
