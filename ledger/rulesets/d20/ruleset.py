"""Implements `Ruleset` for the d20 games."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from msgspec.structs import fields, replace

from ledger.core.blow import Blow
from ledger.core.checks import Check
from ledger.core.decision import Decision
from ledger.core.objection import Objection
from ledger.core.ruleset import Odds, Ruleset
from ledger.dice.formula import Formula
from ledger.game.attack.blows import Attacked
from ledger.game.attack.choosing import ChoiceMade
from ledger.game.harm import Damaged
from ledger.model.attack import Choice, Maneuver
from ledger.model.combatant import Combatant, Hands, Item, Sheet, Standing
from ledger.model.details import Details
from ledger.model.rulebook import D20Rules, SaveCategory, Settings, Weapon
from ledger.model.rulings import OUTCOMES, Modifier, total_of
from ledger.model.state import State
from ledger.rulesets.d20 import (
    breakage,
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
    saves,
    second_weapon,
    shields,
    specials,
    stances,
    strike,
    turns,
    weapon_table,
)
from ledger.rulesets.d20.armor_class import armor_class
from ledger.rulesets.d20.lookups import weapon_of
from ledger.rulesets.d20.specials import by_family, pole, sword
from ledger.rulesets.d20.swing import swing_of


@dataclass
class D20Ruleset(Ruleset):
    """Answers each question about the game by calling the module that holds that rule."""

    rules: D20Rules
    at_zero_hp: Standing = "dead"
    outcomes: tuple[str, ...] = OUTCOMES
    sheet_fields: tuple[str, ...] = ("class", "level", "ac", "save_mod")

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

    def armor_class(self, one: Combatant) -> int:
        return total_of(armor_class(self.rules, one))

    def needs_two_hands(self, item: Item | None) -> bool:
        weapon = weapon_of(self.rules, item)
        return weapon is not None and weapon.hands == 2

    def against_grip(self, sheet: Sheet, hands: Hands) -> Objection | None:
        return grips.against_grip(self.rules, sheet, hands)

    def against_second_weapon(self, sheet: Sheet, hands: Hands) -> Objection | None:
        return grips.against_second_weapon(self.rules, sheet, hands)

    def roll_initiative(self, decision: Decision, able: list[Combatant]) -> None:
        initiative.roll(decision, self.rules, able)

    def is_yet_to_act(self, state: State, one: Combatant) -> bool:
        return one.id not in state.round.acted

    def turn_is_over(self, state: State, one: Combatant) -> bool:
        return turns.turn_is_over(self.rules, state, one)

    def weapon_families(self) -> list[str]:
        return list(by_family())

    def is_slow(self, one: Combatant) -> bool:
        return initiative.is_slow(self.rules, one)

    def figures(self, one: Combatant) -> dict[str, str]:
        return figures.in_words(self.rules, one, self.armor_class(one))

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
        return [each for each in maneuvers.BOTH if maneuvers.in_force(self.rules.settings, each)]

    def outcomes_in_force(self) -> list[str]:
        settings = self.rules.settings
        on = {special.key for special in specials.by_family().values() if special.in_force(settings)}
        on.update(self.maneuvers())
        if settings.breakage:
            on.add("breakage")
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

    def strike(self, decision: Decision, blow: Blow, first: bool) -> bool:
        return strike.strike(decision, swing_of(self.rules, blow), first)

    def follow_through(self, decision: Decision, blow: Blow, choice: Choice, natural: int | None) -> bool:
        swing = swing_of(self.rules, blow)
        if choice != "damage" and (against := maneuvers.objection(swing, choice, blow.command.aim)):
            against.raise_in(decision, swing.attacker)
        decision.emit(ChoiceMade(choice))
        return strike.follow_through(decision, swing, choice, natural)

    def odds(self, blow: Blow, hit_made: bool) -> Odds:
        swing = swing_of(self.rules, blow)
        if hit_made:
            return Odds(blow, Fraction(1), damage.dice(swing), odds.after_hit(swing), damage.bonuses(swing))
        return Odds(blow, odds.of_hit(swing), damage.dice(swing), odds.given_hit(swing), damage.bonuses(swing))

    def can_hurt(self, blow: Blow) -> bool:
        swing = swing_of(self.rules, blow)
        if (extra := second_weapon.extra_blow(swing)) and not immunity.proof(extra.swing):
            return True
        return damage.dice(swing) is not None and not immunity.proof(swing) and odds.of_hit(swing) > 0

    def suffer(self, decision: Decision, damaged: Damaged) -> None:
        damage.suffer(decision, damaged)

    def bleed(self, decision: Decision, one: Combatant) -> None:
        sword.bleed(decision, self.rules.settings, one)

    def save(self, one: Combatant, category: SaveCategory, terms: tuple[Modifier, ...]) -> Check:
        return saves.check(self.rules, one, category, terms)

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
        # Constitution uses the same table of adjustments as strength.
        return lookups.adjustment(self.rules.base.strength, sheet.constitution)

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
        special = specials.by_family().get(weapon.family)
        off = [special.key] if special and not special.in_force(settings) else []
        if attack.ruling.passed and not attack.missile:
            off += [each for each in maneuvers.BOTH if not maneuvers.in_force(settings, each)]
        return off
