"""The event that records a roll of the dice."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from ledger.core.event import GameEvent, changes_nothing
from ledger.core.phrases import sums
from ledger.core.said import Said
from ledger.kernel.events import Corrected, Event, Key
from ledger.kernel.records import Version
from ledger.model.redacted import only
from ledger.model.rulings import Face

if TYPE_CHECKING:
    from ledger.core.narrator import Narrator
    from ledger.core.redactor import Redactor


class Rolled(GameEvent, frozen=True, tag="Rolled"):
    """Dice were rolled, at the table or by the tool."""

    id: str
    """Permanent: the roll keeps it in every version of its action. Those who share one die share its id."""
    purpose: str
    roller: str | None
    dice: str
    faces: tuple[Face, ...]
    total: int | None
    """With no faces, a total that was announced with all its modifiers in it."""
    outcome: bool | None = None
    """An announced hit or pass, or miss or fail."""
    entered_by: str | None = None
    """The character whose seat entered it. With none, it was the GM who did, or Affray that rolled."""

    warehouse_table = "rolls"
    apply = changes_nothing

    @property
    def announced(self) -> bool:
        """Return True if dice were rolled, but only a total or an outcome was given."""
        return not self.faces and "d" in self.dice

    def for_players(self, redactor: "Redactor") -> Event | None:
        roller, step = self.roller, redactor.step
        ours = roller is None or redactor.knows(roller)
        aside = (
            self.purpose in ("direction", "distance")
            or (self.purpose == "duration" and redactor.shows_durations)
            or (self.purpose == "hd" and roller)
            or (self.purpose == "hp" and roller is not None)
        )
        if not (self.id in redactor.shown_rolls or self.purpose == "roll" or (aside and ours)):
            return None
        if self.purpose == "initiative" and step.find(roller) and not redactor.sees(roller):
            return None  # The die is shown for someone else who shares it.
        # Anything but an id is a side, or whatever name the GM typed.
        typed = roller if self.purpose == "roll" else None
        if step.find(roller) or (
            typed and redactor.knowledge.is_named_in(typed, step.after, step.version.order_key, gone_too=True)
        ):
            roller = redactor.id(roller)
        by = self.entered_by and redactor.id(self.entered_by)
        return only(self, "id purpose dice faces total outcome", roller=roller, entered_by=by)

    def tell(self, narrator: "Narrator") -> Iterator[Said]:
        if self.purpose == "roll":
            by = narrator.roller(self.roller)
            yield Said(f"{f'{by} rolls' if by else 'Roll'} {self.dice}: {sums.added_up(self, (), self.total)}")
        elif self.purpose == "hd":
            yield Said(f"Hit dice affected, {self.dice}: {sums.added_up(self, (), self.total)}")
        elif self.purpose == "count":
            yield Said(f"How many, {self.dice}: {sums.added_up(self, (), self.total)}")


def typos(struck: Iterable[Version], restored: Iterable[Version]) -> tuple[str, ...]:
    """Return the ids of the rolls with typed faces that a correction takes out of the history."""
    kept = {roll.id for version in restored for roll in rolls_of(version)}
    rolls = (roll for version in struck for roll in rolls_of(version))
    return tuple(
        roll.id for roll in rolls if roll.id not in kept and any(face.source == "table" for face in roll.faces)
    )


def typo_rolls(version_at: Callable[[Key], Version], corrections: Iterable[Corrected]) -> set[str]:
    """Return the ids of the rolls that were only mistyped. The last correction to strike a roll says whether it was."""
    verdicts = {
        roll.id: roll.id in each.typos
        for each in corrections
        for key in each.strike
        for roll in rolls_of(version_at(key))
    }
    return {roll for roll, typo in verdicts.items() if typo}


def rolls_of(version: Version) -> list[Rolled]:
    return [event for event in version.events if isinstance(event, Rolled)]
