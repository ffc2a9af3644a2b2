"""Monsters' powers: those that come with a hit, and those that take no blow."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.core.blow import Blow
from ledger.core.command import GameCommand
from ledger.core.daily_uses import daily_uses_left
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.game.acting import check_able, spend_round
from ledger.game.effects.applying import EffectSource, apply
from ledger.game.effects.unapplied import Reminded
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.effects import Power
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.text.quoting import quoted


class PowerUsed(GameEvent, frozen=True, tag="PowerUsed"):
    """Someone used a power that takes no blow."""

    who: Id
    power: str
    counted: bool
    """If True, the power has only so many uses a day, and this was one of them."""

    def apply(self, state: State) -> State:
        uses = (*state.on_stage[self.who].uses, (self.power, state.clock))
        return changed(state, self.who, uses=uses) if self.counted else state

    def for_players(self, redactor: Redactor) -> Event | None:
        if not redactor.sees(self.who):
            return None
        return only(self, "who power", counted=self.counted and redactor.knows(self.who))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        one = narrator.now(self.who)
        power = next((each for each in one.sheet.powers if each.name == self.power), None)
        left = daily_uses_left(narrator.after, one, power) if power else None
        remaining = "" if left is None else f" ({left} left today)"
        yield Said(f"{one.name} uses {self.power}{remaining}", "notable")


class UsePower(GameCommand, frozen=True, tag="use power"):
    """Use a power that takes no blow, such as a dragon's breath. `use` and `attack --with` both give this."""

    who: Id
    power: str
    targets: tuple[Id, ...] = ()

    rolls = ("hd", "damage", "save", "duration")

    def decide(self, decision: Decision) -> None:
        one = decision.who(self.who)
        power = power_of(one, self.power)
        check_able(decision, one, "use a power")
        others = tuple(who for who in self.targets if who != one.id) or self.targets
        targets = decision.living(others, "Pick another target.") if others else []
        if power.effect and not targets:
            raise Refusal(f"{one.name}'s {power.name} needs a target.", "Name whoever it reaches, after the power.")
        if daily_uses_left(decision.state, one, power) == 0:
            cause = f"{one.name}'s {power.name} is used up: it has {power.a_day} a day."
            decision.forbid("a_day", one, cause, "Each comes back a day after its use.")
        decision.emit(PowerUsed(one.id, power.name, power.a_day is not None))
        spend_round(decision, one.id)
        _apply_power(decision, power, one, targets)

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


def after_hit(decision: Decision, blow: Blow) -> None:
    """Apply the powers that come with a hit."""
    for power in blow.arm.powers:
        if not (target := decision.who(blow.target.id)).dead:
            decision.part = replace(decision.part, means=power.name)
            _apply_power(decision, power, blow.attacker, [target])


def power_of(one: Combatant, name: str) -> Power:
    """Return the combatant's power of that name, or refuse."""
    if power := next((each for each in one.sheet.powers if each.name == name), None):
        return power
    raise Refusal(f"{one.name} has no power called {name}.", f"See: status {quoted(one.name)}")


def _apply_power(decision: Decision, power: Power, by: Combatant, targets: Sequence[Combatant]) -> None:
    """Apply the power's effect, and remind the GM of any part that is theirs to rule."""
    if power.effect:
        apply(decision, power.effect, targets, EffectSource(by, power.name, "power"))
    if power.reminder or not power.effect:
        decision.emit(Reminded(by.id, power.reminder or power.name))
