"""Defines what all weapon specials share: the hit-dice gate, and the hooks that an attack calls."""

from abc import ABC, abstractmethod
from fractions import Fraction

from ledger.core.decision import Decision
from ledger.core.rolls import Rolled
from ledger.dice.chances import top_face
from ledger.dice.formula import Formula
from ledger.game.attack.attempts import PassedOver, SpecialTried
from ledger.model.combatant import Combatant, Trait
from ledger.model.rulebook import Settings
from ledger.model.rulings import Modifier, parts
from ledger.rulesets.d20 import damage, immunity
from ledger.rulesets.d20.swing import Swing

TOO_MIGHTY = 15


class Special(ABC):
    """The special rule of one family of weapons. A subclass overrides the hooks that it needs."""

    family: str
    key: str
    """The name of the rule in the log, in `odds` and in `stats`."""
    immune_traits: tuple[Trait, ...] = ("undead", "incorporeal", "magic-only")
    """A target with any of these traits is immune to the special."""

    @abstractmethod
    def in_force(self, settings: Settings) -> bool: ...

    def gate(
        self, settings: Settings, attacker: Combatant, target: Combatant, despite: Trait | None = None
    ) -> str | None:
        """Return the reason why the special does not work on this target, or None if it does.

        `despite` is a trait that gives no immunity this time.
        """
        if attacker.sheet.class_name is None and not settings.monster_specials:
            return "monster"
        if target.rank >= TOO_MIGHTY:
            return "too_mighty"
        if target.rank > attacker.rank:
            return "gate"
        for trait in target.sheet.traits:
            if trait in self.immune_traits and trait != despite:
                return trait
        return None

    def to_hit(self, swing: Swing) -> tuple[Modifier, ...]:
        """Return what the special adds to the wielder's attack roll."""
        return ()

    def after_attack_roll(self, decision: Decision, swing: Swing) -> None:
        """Act after the wielder's attack roll, whether it hit or missed."""
        return

    def after_damage(self, decision: Decision, swing: Swing, dice: Formula, roll: Rolled) -> None:
        """Act after the wielder has dealt damage. The swing still shows the target as it was before."""
        return

    def when_hit(self, decision: Decision, swing: Swing) -> None:
        """Act when an attack roll has hit the wielder."""
        return


class TopFaceSpecial(Special):
    """A special that is set off when the damage dice show their highest roll."""

    @abstractmethod
    def take_effect(self, decision: Decision, swing: Swing) -> bool:
        """Apply the special after the highest roll has come up. Return True if it had any effect."""

    def chance_of_effect(self, swing: Swing) -> Fraction:
        """Return the chance that `take_effect` succeeds."""
        return Fraction(1)

    def bar(self, swing: Swing) -> str | None:
        """Return the reason why the special cannot work on this blow, or None if it can."""
        return self.gate(swing.rules.settings, swing.attacker, swing.target)

    def chance(self, swing: Swing) -> Fraction | str:
        """Return the chance that the special works if damage is rolled, or the reason why it cannot."""
        if reason := self.bar(swing) or immunity.proof(swing):
            return reason
        dice = damage.dice(swing)
        top = None if dice is None else top_face(dice)
        if top is None:
            return "no_top_face"
        if damage.amount(top[0], damage.bonuses(swing), swing.command.times) >= swing.target.hp:
            return "would_kill"
        return top[1] * self.chance_of_effect(swing)

    def after_damage(self, decision: Decision, swing: Swing, dice: Formula, roll: Rolled) -> None:
        chance, attacker, target = self.chance(swing), swing.attacker.id, swing.target.id
        if isinstance(chance, str):
            decision.emit(PassedOver(self.key, chance, attacker, target))
        elif not roll.faces:
            decision.emit(PassedOver(self.key, "face_unknown", attacker, target))
        else:
            top = top_face(dice)
            succeeded = top is not None and roll.total == top[0] and self.take_effect(decision, swing)
            decision.emit(SpecialTried(self.key, attacker, target, swing.arm.name, parts(chance), succeeded))
