"""The base class of the game's commands."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec.structs import replace

from ledger.core.event import GameEvent
from ledger.kernel.events import Command, Declared, Remarks
from ledger.kernel.refusal import Refusal
from ledger.model.redacted import only
from ledger.model.state import State

if TYPE_CHECKING:
    from ledger.core.decision import Decision
    from ledger.core.dice_supply import Typed
    from ledger.core.narrator import Narrator
    from ledger.core.redactor import Redactor
    from ledger.core.said import Said
    from ledger.core.transition import GameTransition


class GameCommand(Command, frozen=True):
    """What the GM asks for, with every name resolved. It must have `decide`; the other methods have defaults.

    A bare `GameCommand()` stands in for a command that players may not see.
    """

    phase: ClassVar[Literal["play", "downtime", "bookkeeping", "set-up"]] = "play"
    """Play opens a session, and downtime opens only the first. Players meet no foe by a command that is set-up."""
    rolls: ClassVar[tuple[str, ...]] = ()
    """The purposes of the rolls that it makes, by which -d can name them."""
    allowed_while_choosing: ClassVar[bool] = False
    """If True, it may be given while a hit waits for its `then`."""
    reads_the_book: ClassVar[bool] = False
    """If True, its line is read again when an amendment changes the book or a plan."""
    always_secret: ClassVar[bool] = False
    """If True, players never learn of it, and the GM is not reminded that it is secret."""
    has_a_line_for_each: ClassVar[bool] = False
    """If True, each one named gets a line that might be read out alone, so every line says if it is secret."""

    def __init_subclass__(cls) -> None:
        if "decide" not in vars(cls):
            raise TypeError(f"The command {cls.__name__} lacks decide.")

    def decide(self, decision: "Decision") -> None:
        """Emit the command's events, or raise a Refusal. This is the decider, and all its dice come from `decision`."""
        raise Refusal("That action is no command of the game's.", "Check the file with `verify`.")

    def roll_named(self, key: str, state: State) -> "Typed | None":
        """Return the roll that -d KEY=… means, if the command has names for rolls besides their purposes."""
        return None

    def belongs_to_last_session(self) -> bool:
        """Return True if, between two sessions, it is part of the one that has ended."""
        return False

    def summary(self, step: "GameTransition") -> dict[str, object]:
        """Return what `--json` gives for it, besides its events."""
        return {}

    def tell(self, narrator: "Narrator", event: GameEvent) -> Iterable["Said"]:
        """Return the sentences for one of its events. A command overrides this to word an event its own way."""
        return event.tell(narrator)

    # Players

    def doers(self, state: State) -> Sequence[str | None] | None:
        """Return who is doing it, if players may give it for their own characters."""
        return None

    def for_players(self, redactor: "Redactor") -> "GameCommand":
        """Return a copy with only the fields that players may know. By default they learn only its kind."""
        return only(self)

    def is_secret(self, state: State) -> bool:
        """Return True if it is for the GM alone, even without --secret."""
        return self.always_secret

    def is_meant_for_players(self) -> bool:
        """Return True if the GM said in so many words that players are to see it."""
        return False

    def with_audience(self, state: State, remarks: Remarks) -> Remarks:
        """Return the remarks to store with it. The audience is stored, so it never changes afterwards."""
        return replace(remarks, secret=True) if self.is_secret(state) else remarks


def game_command(declared: Declared) -> "GameCommand":
    """Return the command of an action, or a bare one for a correction."""
    return declared.command if isinstance(declared.command, GameCommand) else GameCommand()
