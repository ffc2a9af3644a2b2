"""Finds the combatants and files that a command's words name."""

from pathlib import Path

from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.readers.words import name_matching
from ledger.readers.words.names import RollCall, on_stage


class Finder:
    """What a command is parsed against: the state and a folder. It also gathers the notes for the GM."""

    def __init__(self, state: State, folder: Path) -> None:
        """Files are looked for in `folder`, which in a script is the script's own."""
        self.state = state
        self.folder = folder
        self.notes: list[str] = []
        self.on_stage = on_stage(state)

    def one(self, text: str) -> Id:
        """Return the one on stage who is meant, or refuse."""
        return self.on_stage.one(text).id

    def anyone(self, text: str) -> Combatant:
        """Return the one meant, on stage or off.

        Those on stage come first, unless the text starts an absent name and only a later word of theirs.
        """
        everyone = self.state.everyone
        here = [one.name for one in self.state.on_stage.values()]
        fitting = name_matching.by_start(text, here) or name_matching.by_start(text, [one.name for one in everyone])
        if not fitting or fitting[0] in here:
            try:
                return self.on_stage.one(text)
            except Ambiguous:
                raise
            except Refusal:
                pass
        return RollCall(everyone).one(text)

    def maybe(self, text: str | None) -> Id | None:
        """Return the one on stage who is meant, or None if no name was typed."""
        return None if text is None else self.one(text)

    def many(self, text: str) -> tuple[Id, ...]:
        """Return all on stage whom a name, a group or a list means."""
        return self.on_stage.many(text)

    def off_stage(self, text: str) -> tuple[Id, ...]:
        """Return all off stage whom a name, a group or a list means."""
        return RollCall(self.state.offstage.values(), self.state.on_stage.values(), "already on stage.").many(text)
