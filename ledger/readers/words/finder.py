"""What a command needs at hand to turn its words into a command."""

from pathlib import Path

from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.readers.words import name_matching
from ledger.readers.words.names import RollCall, on_stage


class Finder:
    def __init__(self, state: State, folder: Path) -> None:
        """Files are looked for in `folder`, which in a script is the script's own."""
        self.state = state
        self.folder = folder
        self.notes: list[str] = []
        self.on_stage = on_stage(state)

    def one(self, text: str) -> Id:
        return self.on_stage.one(text).id

    def anyone(self, text: str) -> Combatant:
        """On stage or off. Those on stage come first, though a whole name or its start beats a later word."""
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
        return None if text is None else self.one(text)

    def many(self, text: str) -> tuple[Id, ...]:
        return self.on_stage.many(text)

    def off_stage(self, text: str) -> tuple[Id, ...]:
        return RollCall(self.state.offstage.values(), self.state.on_stage.values(), "already on stage.").many(text)
