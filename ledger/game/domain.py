"""Hands the game to the kernel: every feature's events and commands, and how to decide and evolve."""

from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.dice_supply import DiceSupply
from ledger.core.event import GameEvent, replay
from ledger.core.rolls import rolls_of, typos
from ledger.core.transition import GameTransition
from ledger.game.deciding import decide_again
from ledger.game.disputes import after_correction
from ledger.game.loose_ends import after_lights, after_meeting
from ledger.game.morale import after_morale
from ledger.game.secrecy import secrets_after
from ledger.game.upgrades import UPGRADES
from ledger.kernel.codec import Codec
from ledger.kernel.domain import Domain
from ledger.kernel.events import Event
from ledger.kernel.records import Version
from ledger.model.state import State

REVISION = 2
"""Raise it when a decider would give other events for the same dice. Audit then tells old rulings from false ones."""
REDUCER_VERSION = 17
"""Raise it when a reducer or the state's shape changes: that voids every snapshot."""


def _decide_from_recorded_dice(state: State, version: Version) -> tuple[Event, ...]:
    """Decide a recorded action again. Nothing is rolled: a die that was not recorded is a refusal."""
    dice = DiceSupply(f"{version.action}.{version.version}", recorded=rolls_of(version))
    return decide_again(state, version, dice).events


def evolve(state: State, version: Version) -> State:
    """Return the state after one action."""
    if version.declared.script:
        state = replace(state, scripts=state.scripts | {version.declared.script})
    if (about := version.declared.remarks.answers) is not None:
        state = replace(state, answered={**state.answered, about: (*state.answered.get(about, ()), version.action)})
    if version.correction:
        # It is no deed at the table, so it tells the players nothing and uses nobody's turn.
        return after_correction(state, version)
    new = after_morale(replay(state, version.events), version.events)
    new = after_lights(state, after_meeting(new, version.events), version.events)
    secrets = secrets_after(state, new, version)
    return new if secrets is state.secrets else replace(new, secrets=secrets)


def _codec() -> Codec:
    """Import every feature, and return a codec for all the events and commands that they declare."""
    for module in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
    return Codec(GameEvent.__subclasses__(), GameCommand.__subclasses__(), UPGRADES)


GAME = Domain(State(), _decide_from_recorded_dice, evolve, _codec(), GameTransition, REVISION, REDUCER_VERSION, typos)
