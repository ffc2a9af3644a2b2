"""Implements `Ruleset` for the d20 games."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from msgspec.structs import fields, replace

from ledger.core.blow import Blow, BlowInHand
from ledger.core.checks import Check
from ledger.core.class_abilities import class_abilities
from ledger.core.damage_plan import DamagePlan
from ledger.core.decision import Decision
from ledger.core.objection import Objection
from ledger.core.ruleset import Odds, Ruleset
from ledger.dice.formula import Formula
from ledger.game.attack.blows import Attacked
from ledger.game.attack.choosing import ChoiceMade
from ledger.model.attack import MANEUVERS, Choice, Maneuver
from ledger.model.combatant import Combatant, Hands, Item, Sheet, Standing
from ledger.model.details import Details
from ledger.model.ids import Id
from ledger.model.rulebook import D20Rules, SaveCategory, Settings, Weapon
from ledger.model.rulings import OUTCOMES, Modifier, total_of
from ledger.model.standing import Ability, Change
from ledger.model.state import State
from ledger.model.tables import by_score
from ledger.rulesets.d20 import (
    breakage,
    class_limits,
    damage,
    figures,
    grips,
    hit_points,
    immunity,
    initiative,
    lookups,
    maneuvers,
    missiles,
    odds,
    pole,
    saves,
    second_weapon,
    shields,
    specials,
    stances,
    strike,
    to_hit,
    turns,
    weapon_table,
    wounds,
)
from ledger.rulesets.d20.armor_class import armor_class, of_armor_alone
from ledger.rulesets.d20.lookups import weapon_of
from ledger.rulesets.d20.swing import is_missile, swing_of
from ledger.standing import forecast


@dataclass
class D20Ruleset(Ruleset):
    """Answers each question about the game by calling the module that holds that rule."""

    rules: D20Rules
    at_zero_hp: Standing = "dead"
    outcomes: tuple[str, ...] = OUTCOMES
    words_lacking: frozenset[str] = frozenset({"brawn", "finesse", "nerve"})

    def classes(self) -> Collection[str]:
        return self.rules.classes

    def completed(self, sheet: Sheet, told: Details) -> Sheet:
        """Return the sheet with a level filled in. A class that is given without one starts at its lowest."""
        if not sheet.class_name or "class_name" not in told.sheet or "level" in told.sheet:
            return sheet
        row = self.rules.classes.get(sheet.class_name)
        return replace(sheet, level=max(row.levels[0].from_level if row else 1, sheet.level))

    def hit_points(self, decision: Decision, sheet: Sheet) -> Formula:
        return hit_points.dice(decision, self.rules, sheet)

    def armor_class(self, one: Combatant, changes: tuple[Change, ...] = ()) -> int:
        return total_of(armor_class(self.rules, one, changes=changes))

    def armor_class_against(self, blow: Blow) -> int:
        return swing_of(self.rules, replace(blow, changes=())).ac

    def armor_alone(self, sheet: Sheet) -> int:
        return of_armor_alone(self.rules, sheet)

    def is_missile(self, blow: Blow) -> bool:
        return is_missile(self.rules, blow)

    def is_fighter(self, sheet: Sheet) -> bool:
        return lookups.is_fighter(self.rules, sheet)

    def ability_bonus(self, score: int) -> int:
        return by_score(self.rules.base.strength, score)

    def attack_check(self, blow: Blow) -> Check | None:
        swing = swing_of(self.rules, blow)
        return None if to_hit.without_a_roll(swing) else to_hit.check(swing)

    def breakage_check(self, blow: Blow) -> tuple[tuple[int, int, int], Check] | None:
        return breakage.check_for(swing_of(self.rules, blow))

    def needs_two_hands(self, item: Item | None) -> bool:
        weapon = weapon_of(self.rules, item)
        return weapon is not None and weapon.hands == 2

    def against_grip(self, sheet: Sheet, hands: Hands) -> Objection | None:
        return grips.against_grip(self.rules, sheet, hands)

    def against_second_weapon(self, sheet: Sheet, hands: Hands) -> Objection | None:
        return grips.against_second_weapon(self.rules, sheet, hands)

    def roll_initiative(
        self, decision: Decision, able: list[Combatant], changes: Mapping[Id, tuple[Change, ...]]
    ) -> None:
        initiative.roll(decision, self.rules, able, changes)

    def is_yet_to_act(self, state: State, one: Combatant) -> bool:
        return one.id not in state.round.acted

    def turn_is_over(self, state: State, one: Combatant) -> bool:
        return turns.turn_is_over(self.rules, state, one)

    def weapon_families(self) -> list[str]:
        return sorted([*filter(None, specials.by_family()), pole.FAMILY])

    def is_slow(self, one: Combatant) -> bool:
        return initiative.is_slow(self.rules, one)

    def figures(self, one: Combatant) -> dict[str, str]:
        return figures.in_words(self.rules, one, forecast.armor_class(self.rules, one))

    def dice_in_hand(self, one: Combatant) -> str | None:
        weapon = lookups.weapon_of(self.rules, one.hands.main)
        if weapon is None:
            return None
        return str(damage.weapon_dice(self.rules, one.sheet, weapon, one.hands.two_hands and weapon.use != "missile"))

    def is_shielded(self, one: Combatant) -> bool:
        return bool(shields.protection(self.rules, one, missile=True, formation=False, against=None))

    def is_shot(self, item: Item) -> bool:
        weapon = weapon_of(self.rules, item)
        return weapon is not None and missiles.is_shot(weapon)

    def reach(self, one: Combatant) -> Hashable | None:
        return pole.reach(self.rules, one)

    def outreaches(self, one: Combatant, other: Combatant) -> bool:
        return pole.outreaches(self.rules, one, other)

    def strikes_while_falling(self, state: State, one: Combatant) -> bool:
        return turns.strikes_while_falling(self.rules, state, one)

    def out_of_turn(self, state: State, one: Combatant, target: Combatant) -> str | None:
        return turns.out_of_turn(self.rules, state, one, target)

    def maneuvers(self) -> list[Maneuver]:
        return [each for each in MANEUVERS if maneuvers.in_force(self.rules.settings, each)]

    def outcomes_in_force(self) -> list[str]:
        settings = self.rules.settings
        on = {special.key for special in specials.by_family().values() if special.in_force(settings)}
        on.update(self.maneuvers())
        return [kind for kind in self.outcomes if kind in on]

    def has_stance(self, one: Combatant) -> bool:
        return stances.has_stance(self.rules, one)

    def wounds_bleed_each_round(self) -> bool:
        return self.rules.settings.bleeding == "tick"

    def random_breakage(self) -> breakage.D20Breakage:
        return breakage.D20Breakage(self.rules)

    def melee_weapons(self) -> dict[str, Weapon]:
        return {name: weapon for name, weapon in self.rules.weapons.items() if weapon.use != "missile"}

    def weapon_in_melee(self, weapon: Weapon, foe: Combatant) -> Weapon:
        settings = self.rules.settings
        weapon = replace(weapon, aliases=(), cost_gp=0, encumbrance_cn=0, use="melee", short=0, medium=0, long=0)
        if settings.damage in ("d6", "hands", "class"):
            weapon = replace(weapon, damage="")
        if not (weapon_of(self.rules, foe.hands.main) and self.maneuvers()):
            weapon = replace(weapon, wooden_haft=False, breaker=False, break_bonus=0, disarm_bonus=0)
            if not settings.breakage:
                weapon = replace(weapon, weight_lb=0)
        return weapon if settings.breakage else replace(weapon, length_in=0)

    def against_blow(self, blow: Blow) -> Objection | None:
        return strike.objection(swing_of(self.rules, blow))

    def strike(self, decision: Decision, in_hand: BlowInHand, first: bool) -> bool:
        return strike.strike(decision, in_hand, swing_of(self.rules, in_hand.blow), first)

    def follow_through(self, decision: Decision, in_hand: BlowInHand, choice: Choice) -> bool:
        swing = swing_of(self.rules, in_hand.blow)
        if choice != "damage" and (against := maneuvers.objection(swing, choice, swing.command.aim)):
            against.raise_in(decision, swing.attacker)
        decision.emit(ChoiceMade(choice))
        return strike.follow_through(decision, in_hand, swing, choice)

    def odds(self, blow: Blow, on_a_hit: tuple[Change, ...], hit_made: bool) -> Odds:
        swing = swing_of(self.rules, blow)
        plan = damage.plan(swing, on_a_hit)
        if hit_made:
            return Odds(blow, Fraction(1), plan, odds.after_hit(swing, plan))
        return Odds(blow, odds.of_hit(swing), plan, odds.given_hit(swing, plan))

    def can_hurt(self, blow: Blow) -> bool:
        swing = swing_of(self.rules, blow)
        if (extra := second_weapon.extra_blow(swing)) and not immunity.proof(extra.swing):
            return True
        return damage.dice(swing) is not None and not immunity.proof(swing) and odds.of_hit(swing) > 0

    def damage_plan(self, blow: Blow, changes: tuple[Change, ...]) -> DamagePlan | None:
        return damage.plan(swing_of(self.rules, blow), changes)

    def bleed(self, decision: Decision, one: Combatant) -> None:
        wounds.bleed(decision, self.rules.settings, one)

    def save(self, one: Combatant, category: SaveCategory, terms: tuple[Modifier, ...], magic: bool) -> Check:
        return saves.check(self.rules, one, category, terms, magic)

    def abilities(self, class_name: str | None) -> tuple[Ability, ...]:
        return class_abilities(class_name)

    def against_their_class(self, one: Combatant) -> list[str]:
        return [*class_limits.broken_by(self.rules, one)]

    def at_rank(self, sheet: Sheet, rank: int) -> Sheet:
        return lookups.at_rank(self.rules, sheet, rank)

    def turns_aside(self, blow: Blow) -> str | None:
        return immunity.proof(swing_of(self.rules, blow))

    def ability_scores(self, sheet: Sheet) -> dict[str, int]:
        return {
            "STR": sheet.strength,
            "INT": sheet.intelligence,
            "WIS": sheet.wisdom,
            "DEX": sheet.dexterity,
            "CON": sheet.constitution,
            "CHA": sheet.charisma,
        }

    def attack_rule(self) -> str:
        return f"base={self.rules.settings.base}"

    def weapon_table(self) -> tuple[list[str], list[list[object]]]:
        return [*weapon_table.HEADINGS], weapon_table.rows(self.rules)

    def settings(self) -> Settings:
        return self.rules.settings

    def with_setting(self, name: str, value: str) -> D20Rules:
        attribute = next(each.name for each in fields(Settings) if each.encode_name == name)
        return replace(self.rules, settings=replace(self.rules.settings, **{attribute: value}))

    def has_book_monsters(self) -> bool:
        return True

    def has_spells(self) -> bool:
        return True

    def has_turning(self) -> bool:
        return True

    def has_levels(self) -> bool:
        return True

    def hit_die_sides(self, class_name: str) -> int:
        return self.rules.classes[class_name].hit_die

    def hit_die_bonus(self, sheet: Sheet) -> int:
        return self.ability_bonus(sheet.constitution)

    def allows_stances(self) -> bool:
        return self.rules.settings.two_weapons == "stances"

    def rolls_initiative_by_side(self) -> bool:
        return self.rules.settings.initiative == "side"

    def pickup_feet(self) -> int | None:
        settings = self.rules.settings
        return settings.pickup_feet if settings.pickup == "distance" else None

    def pickup_waits_for_fight_end(self) -> bool:
        return self.rules.settings.pickup == "after"

    def rolls_hit_points(self) -> bool:
        return True

    def thac0(self, sheet: Sheet) -> int:
        return lookups.thac0(self.rules, sheet)

    def save_numbers(self, one: Combatant) -> dict[str, int]:
        return {kind: lookups.save_number(self.rules, one, kind) for kind in get_args(SaveCategory)}

    def missile_use(self, item: Item) -> Literal["fired", "thrown"] | None:
        weapon = weapon_of(self.rules, item)
        if weapon is None or not weapon.long:
            return None
        return "fired" if weapon.use == "missile" else "thrown"

    def rules_switched_off(self, attack: Attacked) -> list[str]:
        settings, weapon = self.rules.settings, self.rules.weapons.get(attack.weapon)
        if weapon is None:
            return []
        special = specials.by_family().get(weapon.family) if weapon.family else None
        off = [special.key] if special and not special.in_force(settings) else []
        if weapon.family == pole.FAMILY and not settings.pole_initiative:
            off.append(pole.KEY)
        if attack.ruling.passed and not attack.missile:
            off += [each for each in MANEUVERS if not maneuvers.in_force(settings, each)]
        return off
