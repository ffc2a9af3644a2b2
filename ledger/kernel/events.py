"""The base classes of events and commands, and the three events that every log has."""

from typing import ClassVar, Generic, Literal, TypeAlias

from typing_extensions import TypeVar

from ledger.kernel.values import Value

Key: TypeAlias = tuple[int, int]
"""An action's number, and the number of one of its versions."""

OrderKey: TypeAlias = tuple[int, ...]
"""Sorts actions into the order in which they count as having happened. There is room between any two."""


class Event(Value, frozen=True, kw_only=True, tag_field="type"):
    """Something that happened. Its tag is never reused, and if its shape changes it gets a new `v`."""

    v: Literal[1] = 1


class Command(Value, frozen=True, tag_field="type"):
    """Something that was asked for. It is stored beside its events, so that it can be decided again."""

    permanent: ClassVar[bool] = False
    """If True, it cannot be undone."""


class Correct(Command, frozen=True, tag="correct"):
    """The command of an undo, redo or amendment. No domain decides it."""


class Remarks(Value, frozen=True):
    """What the user may add to any action."""

    label: str | None = None
    reason: str | None = None
    answers: int | None = None
    secret: bool = False
    force: bool = False
    given: tuple[str, ...] = ()
    """What the user says is so for this action, that the state cannot know."""
    chosen: tuple[str, ...] = ()
    """What the user says yes to, where the rules leave a choice."""


class LogBegun(Event, frozen=True, tag="LogBegun"):
    """The first event of a log."""

    format: int
    hash_recipe: str
    campaign: str
    """A random id, which the log shares with its copies."""


C = TypeVar("C", bound=Command, default=Command)


class Declared(Event, Generic[C], frozen=True, tag="Declared"):
    """The first event of each version of an action. It keeps what went into the decision."""

    line: str
    command: C
    remarks: Remarks
    place: OrderKey
    """Empty for a correction."""
    revision: int
    """The domain's revision when the command was decided."""
    script: str | None = None
    """On a script's first action, the file's digest."""
    request: str | None = None
    """The digest of the id that it was sent with, so that sending it again records nothing."""


class Corrected(Event, frozen=True, tag="Corrected"):
    """Strikes some versions out of the history and restores others. The last mention of a version wins."""

    kind: Literal["undo", "redo", "amend"]
    of: int
    strike: tuple[Key, ...]
    restore: tuple[Key, ...]
    typos: tuple[str, ...]
    """The ids of inputs in the struck versions that were only mistyped."""
