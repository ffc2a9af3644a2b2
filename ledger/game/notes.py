"""`note` and `tell`: words for the GM, and words for the players."""

from collections.abc import Iterator

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, changes_nothing, public
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import FormField, argument
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.readers.words import values
from ledger.readers.words.finder import Finder


class Noted(GameEvent, frozen=True, tag="Noted"):
    """The GM wrote something down."""

    text: str

    apply = changes_nothing
    for_players = public("text")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        label = "Told" if isinstance(narrator.command, Tell) else "Note"
        yield Said(f"{label}: {self.text}")


class Note(GameCommand, frozen=True, tag="note"):
    """Write something down for the GM alone."""

    text: str

    phase = "bookkeeping"
    allowed_while_choosing = True

    def decide(self, decision: Decision) -> None:
        decision.emit(Noted(self.text))

    def is_secret(self, state: State) -> bool:
        return True


class Tell(GameCommand, frozen=True, tag="tell"):
    """Write something down for the players to read."""

    text: str

    phase = "bookkeeping"
    allowed_while_choosing = True

    def decide(self, decision: Decision) -> None:
        decision.emit(Noted(self.text))

    def belongs_to_last_session(self) -> bool:
        return True

    def is_meant_for_players(self) -> bool:
        return True


@play(
    "note",
    "note the priest is lying",
    listed=Listed("Anytime", "Write a note to yourself", "note the priest is lying"),
    position=50,
    prose=True,
)
@argument("text", nargs=-1, required=True, fields=[FormField("text", "prose")])
def parse_note(find: Finder, text: tuple[str, ...]) -> Note:
    """Write something down for yourself. Players never see it: for them, use `tell`."""
    return Note(_read_text(text, "note"))


@play(
    "tell",
    "tell the door is barred",
    "tell the ruling stands --re 21",
    listed=Listed("Anytime", "Tell the players", "tell the door is barred"),
    position=60,
    prose=True,
)
@argument("text", nargs=-1, required=True, fields=[FormField("text", "prose")])
def parse_tell(find: Finder, text: tuple[str, ...]) -> Tell:
    """Tell the players something, on their page and in the recap."""
    return Tell(_read_text(text, "tell"))


def _read_text(words: tuple[str, ...], command: str) -> str:
    """Return the words as one text, or refuse if it is empty."""
    if not (text := values.prose(" ".join(words), "note")):
        raise Refusal("The note is empty.", f"Type it after `{command}`.")
    return text
