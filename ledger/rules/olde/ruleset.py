"""Implements `Ruleset` for Dungeons of Olde."""

from dataclasses import dataclass
from fractions import Fraction

from ledger.model.combatant import Combatant, Hands, Sheet, Standing
from ledger.model.commands import Details
from ledger.model.events import Attacked, Collapsed, Damaged
from ledger.model.refusal import Refusal
from ledger.model.rulebook import OldeRules, SaveCategory
from ledger.model.rulings import Modifier
from ledger.model.state import State
from ledger.rules.core.blow import Blow
from ledger.rules.core.checks import Check, foregone
from ledger.rules.core.objection import Objection
from ledger.rules.core.scene import Scene
from ledger.rules.olde import action_points, damage, opposed
from ledger.rules.ruleset import Odds, Ruleset


@dataclass
class OldeRuleset(Ruleset):
    """Answers each question about the game under Dungeons of Olde, which covers hand-to-hand combat only."""

    rules: OldeRules
    at_zero_hp: Standing = "unconscious"
    outcomes: tuple[str, ...] = ()
    sheet_fields: tuple[str, ...] = ("helm", "training")

    def completed(self, sheet: Sheet, told: Details) -> Sheet:
        if not (sheet.brawn and sheet.finesse):
            raise Refusal(f"{sheet.name} needs Brawn and Finesse.", "Give them, as in --brawn 8 --finesse 6.")
        return sheet

    def hit_points(self, scene: Scene, sheet: Sheet) -> int:
        if not sheet.nerve:
            raise Refusal(f"{sheet.name}'s hit points come from Brawn and Nerve.", "Give --nerve, or --hp.")
        return sheet.brawn + sheet.nerve // 2

    def against_grip(self, sheet: Sheet, hands: Hands) -> Objection | None:
        weapon = self.rules.weapons.get(hands.main.name) if hands.main else None
        if hands.two_hands and not (weapon and weapon.min_two_hands):
            return Objection(None, f"The {hands.main} cannot be held in two hands.", "Leave out --grip two.")
        return None

    def roll_initiative(self, scene: Scene, able: list[Combatant]) -> None:
        action_points.roll(scene, self.rules, able)

    def is_yet_to_act(self, state: State, one: Combatant) -> bool:
        return one.points > 0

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

    def strike(self, scene: Scene, blow: Blow, first: bool) -> bool:
        attacker, target = blow.attacker, blow.target
        if against := self.against_blow(blow):
            against.raise_in(scene, attacker)
        if target.helpless:
            ruling = foregone(True)
        else:
            check = opposed.check(self.rules, blow)
            attack = scene.roll("hit", attacker, check.attack, judged=True)
            ruling = check.judge(attack, None if attack.total is None else scene.roll("defense", target, check.defense))
        scene.emit(Attacked(attacker.id, target.id, blow.arm.name, False, ruling))
        action_points.spend(scene, self.rules, attacker, blow.command.kind or opposed.USUAL_KIND)
        if ruling.passed:
            self.suffer(scene, damage.dealt(scene, self.rules, blow, ruling))
        return ruling.passed

    def odds(self, blow: Blow, hit_made: bool) -> Odds:
        hit = Fraction(1) if blow.target.helpless else opposed.check(self.rules, blow).chance
        nothing: dict[str, Fraction | str] = dict.fromkeys(("disarm", "break", "knockout", "bleed"), "off")
        return Odds(blow, hit, damage.weapon_dice(self.rules, blow), nothing, damage.bonuses(self.rules, blow))

    def can_hurt(self, blow: Blow) -> bool:
        """Return True, since exploding dice let any blow do harm."""
        return True

    def suffer(self, scene: Scene, damaged: Damaged) -> None:
        scene.emit(damaged)
        victim = scene.who(damaged.who)
        if victim.hp == 0 and victim.standing != "unconscious":
            scene.emit(Collapsed(victim.id, damaged.cause, damaged.by))

    def save(self, one: Combatant, category: SaveCategory, terms: tuple[Modifier, ...]) -> Check:
        raise Refusal("Dungeons of Olde has no saving throws.", "Use `roll` for the Check, then `hurt` or `mark`.")

    def ability_scores(self, sheet: Sheet) -> dict[str, int]:
        return {"Brawn": sheet.brawn, "Finesse": sheet.finesse, "Nerve": sheet.nerve}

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
