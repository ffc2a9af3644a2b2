"""Counts the fumbles and kills that have put a campaign's weapons at risk."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core.dice_supply import Ask, DiceSupply
from ledger.core.games import ruleset_of
from ledger.core.rolls import Rolled, rolls_of
from ledger.core.ruleset import RandomBreakage
from ledger.core.transition import GameTransition
from ledger.game.attack.attack import Attack
from ledger.game.attack.attempts import BreakageTested, PassedOver
from ledger.game.attack.blows import Attacked
from ledger.game.attack.choosing import Then
from ledger.game.deciding import decide
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Item
from ledger.model.rulings import Face
from ledger.model.state import State
from ledger.store.history import CampaignHistory

SCALES = range(1, 100_001)
RateUnit: TypeAlias = Literal["attack roll", "melee weapon roll", "session"]


@dataclass
class Exposure:
    """The attacks of a campaign, and the occasions on which a weapon could have broken."""

    rule: RandomBreakage
    """The rule as it stands today."""
    attacks: int = 0
    melee: int = 0
    """How many attack rolls were made in melee with a weapon that can break."""
    sessions: set[int] = field(default_factory=set)
    """The numbers of the sessions in which an attack was rolled."""
    occasions: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """The fumbles and kills, counted by the weapon's length and weight and the target's hardness."""
    unseen: int = 0
    """How many misses were announced without the face, and so may have been fumbles."""
    undecidable: int = 0

    def breakages(self, scale: int) -> Fraction:
        """Return how many breakages all this play would be expected to bring at that scale."""
        chances = (times * self.rule.chance(*figures, scale) for figures, times in self.occasions.items())
        return sum(chances, Fraction(0))

    def count(self, unit: RateUnit) -> int:
        return {"attack roll": self.attacks, "melee weapon roll": self.melee, "session": len(self.sessions)}[unit]

    def one_in(self, scale: int | None, unit: RateUnit = "attack roll") -> float | None:
        """Return how many units pass for each breakage at that scale, or None if nothing would break."""
        breakages = self.breakages(scale) if scale else 0
        return float(self.count(unit) / breakages) if breakages and self.count(unit) else None


class _NothingBreaks(DiceSupply):
    """Replays the recorded dice, and rolls 1000 for breakage so that the rest of the action is unchanged."""

    def roll(self, ask: Ask) -> Rolled:
        if ask.purpose != "breakage":
            return super().roll(ask)
        return Rolled("unrecorded", ask.purpose, ask.roller, str(ask.dice), (Face(1000, 1000, "tool"),), 1000)


def _breakage_rule(state: State) -> RandomBreakage:
    rule = ruleset_of(state.rules).random_breakage()
    if rule is None:
        raise Refusal("Dungeons of Olde has no random breakage.", "`calibrate` is for the d20 games.")
    return rule


def exposure(history: CampaignHistory) -> Exposure:
    """Count the whole campaign. Attacks made while breakage was off are decided again with it on."""
    found = Exposure(_breakage_rule(history.now()))
    for step in history.steps():
        events = step.version.events
        for event in events:
            if isinstance(event, Attacked) and event.ruling.roll is not None:
                found.attacks += 1
                found.melee += _can_break(step, event)
                found.sessions.add(step.session)
        attacking = isinstance(step.version.declared.command, Attack | Then)
        if attacking and not (rule := _breakage_rule(step.before)).is_on:
            try:
                events = _with_breakage(step, rule)
            except Refusal:
                found.undecidable += 1
        for event in events:
            if isinstance(event, BreakageTested):
                found.occasions[event.length_in, event.weight_lb, event.hardness] += 1
            elif isinstance(event, PassedOver) and (event.rule, event.because) == ("breakage", "face_unknown"):
                found.unseen += 1
    return found


def _can_break(step: GameTransition, blow: Attacked) -> bool:
    """Return True if the blow was struck in melee with an ordinary weapon."""
    attacker = step.before.find(blow.who)
    if blow.missile or attacker is None:
        return False
    held = (attacker.hands.main, attacker.hands.offhand, *attacker.hands.carried)
    item = next((item for item in held if item and item.name == blow.weapon), Item(blow.weapon))
    return _breakage_rule(step.before).can_break(item)


def _with_breakage(step: GameTransition, rule: RandomBreakage) -> tuple[Event, ...]:
    """Return the events that the step would have had with breakage on."""
    # At the lowest scale no weapon breaks on a 1000.
    state, version = replace(step.before, rulebook=rule.turned_on(SCALES[0])), step.version
    supply = _NothingBreaks(f"{version.action}.{version.version}", recorded=rolls_of(version))
    return decide(state, step.command, supply, version.action, version.declared.remarks).events
