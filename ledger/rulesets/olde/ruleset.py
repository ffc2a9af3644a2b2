"""Implements `Ruleset` for Dungeons of Olde."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ledger.core.blow import Blow, BlowInHand
from ledger.core.checks import Check, foregone, settled_by_a_rule
from ledger.core.damage_plan import DamagePlan
from ledger.core.decision import Decision
from ledger.core.objection import Objection
from ledger.core.ruleset import Odds, Ruleset
from ledger.game.attack.blows import record_attack
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant, Hands, Sheet, Standing
from ledger.model.details import Details
from ledger.model.ids import Id
from ledger.model.rulebook import OldeRules, SaveCategory
from ledger.model.rulings import Modifier, Ruling
from ledger.model.standing import Change
from ledger.model.state import State
from ledger.rulesets.olde import action_points, damage, opposed
from ledger.text.lines import signed

_D20_WORDS = frozenset(
    {"natural", "margin", "top roll", "top damage", "weapon length", "weapon weight", "weapon top", "reach", "slow"}
    | {"wooden", "ac", "armour ac", "ability bonus", "setting", "setting is", "spell", "spell level", "missile"}
    | {
        "strength",
        "intelligence",
        "wisdom",
        "dexterity",
        "constitution",
        "save",
        "attack",
        "breakage",
        "bleed",
        "drain",
    }
    | {"attack bonus", "attack dice", "hits from", "misses to", "ac at worst", "ac set", "initiative", "order"}
    | {"caster level", "slot", "top", "armour set", "shield set"}
)


@dataclass
class OldeRuleset(Ruleset):
    """Answers each question about the game under Dungeons of Olde, which covers hand-to-hand combat only."""

    rules: OldeRules
    at_zero_hp: Standing = "unconscious"
    outcomes: tuple[str, ...] = ()
    words_lacking: frozenset[str] = _D20_WORDS

    def figures(self, one: Combatant) -> dict[str, str]:
        sheet = one.sheet
        return {
            "brawn": f"Brawn {sheet.brawn}",
            "finesse": f"Finesse {sheet.finesse}",
            "nerve": f"Nerve {sheet.nerve}" if sheet.nerve else "",
            "hp": f"hp {sheet.max_hp}",
            "helm": "full helm" if sheet.helm else "",
            "training": ", ".join(f"{category} {signed(rank)}" for category, rank in sheet.training.items()),
        }

    def dice_in_hand(self, one: Combatant) -> str | None:
        weapon = self.rules.weapons.get(one.hands.main.name) if one.hands.main else None
        return weapon.damage if weapon else None

    def completed(self, sheet: Sheet, told: Details) -> Sheet:
        if not (sheet.brawn and sheet.finesse):
            raise Refusal(f"{sheet.name} needs Brawn and Finesse.", "Give them, as in --brawn 8 --finesse 6.")
        return sheet

    def hit_points(self, decision: Decision, sheet: Sheet) -> int:
        if not sheet.nerve:
            raise Refusal(f"{sheet.name}'s hit points come from Brawn and Nerve.", "Give --nerve, or --hp.")
        return sheet.brawn + sheet.nerve // 2

    def against_grip(self, sheet: Sheet, hands: Hands) -> Objection | None:
        weapon = self.rules.weapons.get(hands.main.name) if hands.main else None
        if hands.two_hands and not (weapon and weapon.min_two_hands):
            return Objection(None, f"The {hands.main} cannot be held in two hands.", "Leave out --grip two.")
        return None

    def roll_initiative(
        self, decision: Decision, able: list[Combatant], changes: Mapping[Id, tuple[Change, ...]]
    ) -> None:
        action_points.roll(decision, self.rules, able)

    def is_yet_to_act(self, state: State, one: Combatant) -> bool:
        return one.points > 0

    def end_turn(self, decision: Decision, one: Combatant) -> None:
        action_points.give_up(decision, self.rules, one)

    def dice_explode(self) -> bool:
        return True

    def affordable_kinds(self, one: Combatant) -> list[str | None]:
        kinds = [kind for kind, attack in self.rules.attacks.items() if attack.points <= one.points]
        return [*sorted(kinds, key=lambda kind: kind != opposed.USUAL_KIND)]

    def against_blow(self, blow: Blow) -> Objection | None:
        command, weapon = blow.command, opposed.weapon_of(self.rules, blow)
        if command.choice != "damage":
            return Objection(None, "Dungeons of Olde has no disarming or breaking.", "Rule on it with `drop`.")
        if command.range is not None or command.cover or command.formation:
            hint = "For a missile, use `roll` and `hurt`."
            return Objection(None, "These rules cover hand-to-hand combat only.", hint)
        if (command.kind or opposed.USUAL_KIND) not in self.rules.attacks:
            return Objection(None, f"These rules have no {command.kind} attack.", "`rules show` lists the kinds.")
        if weapon and opposed.in_two_hands(blow) and not weapon.min_two_hands:
            return Objection(None, f"{blow.arm.name} is for one hand only.", "Change the grip with `wield`.")
        if blow.arm.item and damage.weapon_dice(self.rules, blow) is None:
            return Objection(None, f"The tables give no damage for {blow.arm.name}.", "Give some, as in --damage 1d4.")
        return None

    def strike(self, decision: Decision, in_hand: BlowInHand, first: bool) -> bool:
        blow = in_hand.blow
        attacker, target = blow.attacker, blow.target
        if against := self.against_blow(blow):
            against.raise_in(decision, attacker)
        if not (ruling := _without_a_roll(blow)):
            check = opposed.check(self.rules, blow)
            attack = decision.roll("hit", attacker, check.attack, judged=True)
            ruling = check.judge(
                attack, None if attack.total is None else decision.roll("defense", target, check.defense)
            )
        record_attack(decision, in_hand, False, ruling)
        action_points.spend(decision, self.rules, attacker, blow.command.kind or opposed.USUAL_KIND)
        return ruling.passed and damage.deal_damage(decision, self.rules, in_hand, ruling)

    def odds(self, blow: Blow, on_a_hit: tuple[Change, ...], hit_made: bool) -> Odds:
        sure = _without_a_roll(blow)
        hit = Fraction(sure.passed) if sure else opposed.check(self.rules, blow).chance
        nothing: dict[str, Fraction | str] = dict.fromkeys(("disarm", "break", "knockout", "bleed"), "off")
        has_dice = damage.weapon_dice(self.rules, blow) is not None
        return Odds(blow, hit, self.damage_plan(blow, on_a_hit) if has_dice else None, nothing)

    def damage_plan(self, blow: Blow, changes: tuple[Change, ...]) -> DamagePlan:
        return damage.plan(self.rules, blow, changes)

    def can_hurt(self, blow: Blow) -> bool:
        """Return True, since exploding dice let any blow do harm."""
        return True

    def save(self, one: Combatant, category: SaveCategory, terms: tuple[Modifier, ...], magic: bool) -> Check:
        raise Refusal("Dungeons of Olde has no saving throws.", "Use `roll` for the Check, then `hurt` or `mark`.")

    def ability_scores(self, sheet: Sheet) -> dict[str, int]:
        return {"Brawn": sheet.brawn, "Finesse": sheet.finesse, "Nerve": sheet.nerve}

    def scores_needed(self) -> tuple[str, ...]:
        return ("brawn", "finesse", "nerve")

    def commands_lacking(self) -> tuple[str, ...]:
        return ("save", "check")

    def attack_rule(self) -> str:
        return "opposed"

    def weapon_table(self) -> tuple[list[str], list[list[object]]]:
        rows: list[list[object]] = [
            [name, row.check, row.category, row.min_one_hand, row.min_two_hands or None, row.damage, row.size]
            for name, row in self.rules.weapons.items()
        ]
        return ["weapon", "check", "category", "brawn_one_hand", "brawn_two_hands", "damage", "size"], rows

    def with_setting(self, name: str, value: str) -> OldeRules:
        raise Refusal(f"Dungeons of Olde has no setting called {name}.", "`rules show` lists its rules.")

    def has_action_points(self) -> bool:
        return True

    def attack_kinds(self) -> list[str]:
        return [*self.rules.attacks]


def _without_a_roll(blow: Blow) -> Ruling | None:
    if settled := settled_by_a_rule(blow.changes):
        return settled
    return foregone(True) if blow.target.helpless else None
