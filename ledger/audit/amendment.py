"""The data of an amendment: what the GM asks for, and the plan that is made from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ledger.core.transition import GameTransition
from ledger.declaring.requests import Play
from ledger.kernel.amend import Plan
from ledger.model.state import State


@dataclass
class Amendment:
    """The options of one `amend`."""

    action: int
    dice: list[str] = field(default_factory=list)
    """Faces as typed, for the action that is changed or put in."""
    later_dice: dict[int, list[str]] = field(default_factory=dict)
    """The same for those that follow it, by their numbers."""
    mod: int | None = None
    void: bool = False
    commands: Sequence[Play] = ()
    before: bool = False
    """If True, the commands go in ahead of the action, not in its place."""
    drop: frozenset[int] = frozenset()
    force: bool = False
    roll_missing: bool = False
    """If True, the tool may roll what was never rolled."""
    choices: Mapping[str, bool] = field(default_factory=dict)
    """Whether each of these rules was used, by its name as typed."""


@dataclass
class CampaignPlan(Plan[State, GameTransition]):
    """A planned amendment to a campaign."""

    rolled: bool = False
    """True if the tool has rolled dice for it."""
