"""The event of a blow, and what the other events of an attack share with it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ledger.core.blow import BlowInHand
from ledger.core.checks import Check
from ledger.core.decision import Decision, Swung
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.sides import clash_of
from ledger.kernel.events import Event
from ledger.model.attack import AttackDetails
from ledger.model.combatant import FOES, PARTY
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Ruling
from ledger.model.state import State


class Attacked(GameEvent, frozen=True, tag="Attacked"):
    """A blow was struck, and hit or missed."""

    who: Id
    target: Id
    weapon: str
    missile: bool
    ruling: Ruling

    warehouse_table = "attacks"

    def apply(self, state: State) -> State:
        now, clash = state.round, clash_of(state.on_stage[self.who], state.on_stage[self.target])
        if clash and clash != (FOES, PARTY) and clash not in state.clashes:
            state = replace(state, clashes=state.clashes | {clash})
        acted, engaged = now.acted | {self.who}, now.engaged | {self.who, self.target}
        return replace(state, round=replace(now, acted=acted, engaged=engaged))

    def for_players(self, redactor: Redactor) -> Event | None:
        return redact_blow(redactor, self, "missile", ruling=redactor.contest(self.ruling, self.who, self.target))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        ruling, command = self.ruling, narrator.command
        kind = f", {command.kind}" if isinstance(command, AttackDetails) and command.kind else ""
        weapon = f" ({self.weapon}{kind})" if self.weapon else ""
        verb = "hits" if ruling.passed else "misses"
        blow = f"{narrator.name(self.who)} {verb} {narrator.name(self.target)}{weapon}"
        working = ruling_in_words(narrator, ruling) if ruling.roll else sums.without_a_roll(ruling)
        yield Said(f"{blow}: {working}" if working else blow, "plain" if ruling.passed else "quiet")


def record_attack(
    decision: Decision,
    in_hand: BlowInHand,
    missile: bool,
    ruling: Ruling,
    check: Check | None = None,
    face: int | None = None,
) -> None:
    """Record whether the blow hit, and keep what its die showed for the rules that follow."""
    blow = in_hand.blow
    decision.emit(Attacked(blow.attacker.id, blow.target.id, blow.arm.name, missile, ruling))
    decision.trail.blows.append(Swung(blow.attacker.id, blow.target.id, blow.arm.name, ruling.passed))
    in_hand.note_attack_roll(check, face, ruling.passed)


def ruling_in_words(narrator: Narrator, ruling: Ruling) -> str:
    """Return as much of a ruling's sum as the reader may see, which may be nothing."""
    roll = narrator.rolls.get(ruling.roll or "")
    if roll is None:
        return ""
    if ruling.chance is None:
        return sums.shown(roll) or "announced"
    if ruling.opposed_by:
        defense = sums.added_up(narrator.rolls[ruling.opposed_by], ruling.basis, ruling.needs)
        return f"{sums.judged(roll, ruling, False)}, against {defense}"
    return sums.judged(roll, ruling, True)


def redact_blow(redactor: Redactor, event: Any, names: str = "", **changed: Any) -> Event:
    """Return the players' copy of an event that has a `who`, a `target` and a `weapon`.

    Anyone unseen is hidden, and so is their weapon. The other arguments are those of `only`.
    """
    weapon = redactor.weapon_name(event.who, event.weapon) or ""
    seen: Event = only(
        event, names, who=redactor.id(event.who), target=redactor.id(event.target), weapon=weapon, **changed
    )
    return seen
