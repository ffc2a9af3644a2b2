"""An amendment as it is asked for, and the plan of all that it would change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ledger.dice.cup import Typed
from ledger.history import corrections
from ledger.history.fold import Step
from ledger.language.requests import Play
from ledger.model.events import Corrected
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State


@dataclass
class Amendment:
    action: int
    dice: list[str] = field(default_factory=list)
    """Faces as typed, for the action that is changed or put in."""
    later_dice: dict[int, list[str]] = field(default_factory=dict)
    """The same for those that follow it, by their numbers."""
    mod: int | None = None
    void: bool = False
    commands: Sequence[Play] = ()
    before: bool = False
    """The commands go in ahead of the action, not in its place."""
    drop: frozenset[int] = frozenset()
    force: bool = False
    roll_missing: bool = False
    """The tool may roll what was never rolled."""


class PlannedChange(NamedTuple):
    old: Step | None
    new: Step | None
    drifted: bool = False
    """Today's rules code would have changed it even without the amendment."""

    @property
    def version(self) -> Version:
        step = self.new or self.old
        assert step is not None
        return step.version

    @property
    def action(self) -> int:
        return self.version.action

    @property
    def kind(self) -> Literal["changed", "struck", "inserted"]:
        return "struck" if self.new is None else "inserted" if self.old is None else "changed"


class Obstacle(NamedTuple):
    later: Version | None
    """None if it is in the very change that was asked for."""
    refusal: Refusal
    typed: tuple[Typed, ...] = ()
    """The faces that were given for that action."""


@dataclass
class Plan:
    changes: list[PlannedChange] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rolled: bool = False
    """The tool has rolled for it."""
    after: State | None = None
    """How things would stand now. None if that hangs on a die that has not been rolled."""

    @property
    def versions(self) -> list[Version]:
        return [change.new.version for change in self.changes if change.new]

    @property
    def subject(self) -> PlannedChange:
        """The change that was asked for. Of several actions that are put in, the first that is no secret."""
        inserted = (each for each in self.changes if each.new and not each.old)
        return next((each for each in inserted if not each.version.declared.remarks.secret), self.changes[0])

    def correction(self) -> Corrected:
        struck, subject = [change.old.version for change in self.changes if change.old], self.subject
        # Only the amended action's own dice were wrong. Those of later actions were really rolled.
        typos = corrections.typos([subject.old.version] if subject.old else [], self.versions)
        strike, restore = (tuple(version.key for version in each) for each in (struck, self.versions))
        return Corrected("amend", subject.action, strike, restore, typos)
