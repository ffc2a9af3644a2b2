"""The questions that each game answers for the deciders. `games.ruleset_of` returns the ruleset in force."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ledger.core.blow import Blow, BlowInHand
from ledger.core.checks import Check
from ledger.core.damage_plan import DamagePlan
from ledger.core.objection import Objection
from ledger.dice.formula import Formula
from ledger.model.attack import Choice, Maneuver
from ledger.model.combatant import Combatant, Hands, Item, Sheet, Standing
from ledger.model.details import Details
from ledger.model.ids import Id
from ledger.model.rulebook import Rulebook, SaveCategory, Settings, Weapon
from ledger.model.rulings import Modifier
from ledger.model.standing import Ability, Change, Rule
from ledger.model.state import State

if TYPE_CHECKING:
    from ledger.core.decision import Decision
    from ledger.game.attack.blows import Attacked


class Odds(NamedTuple):
    """The exact chances of one blow."""

    blow: Blow
    hit: Fraction
    damage: DamagePlan | None
    given_hit: dict[str, Fraction | str]
    """By rule: its chance, or the reason why it cannot apply."""
    turned_aside: str | None = None
    """Why a hit would do nothing."""
    powers: tuple[tuple[str, Fraction | str], ...] = ()
    """The same as `given_hit`, for the powers that come with a hit."""
    rules: tuple[tuple[str, Rule, Fraction], ...] = ()
    """The named rules that could fire on this blow, each with its chance."""
    taken: tuple[Change, ...] = ()
    """What the target's rules are sure to do to the damage."""


class RandomBreakage(Protocol):
    """A game's rule for weapons that break by chance."""

    @property
    def is_on(self) -> bool: ...
    @property
    def scale(self) -> int: ...

    def can_break(self, item: Item) -> bool:
        """Return True if melee can put this item at risk."""

    def chance(self, length_in: int, weight_lb: int, hardness: int, scale: int) -> Fraction:
        """Return the chance that a weapon breaks when it is put at risk, under that scale."""

    def turned_on(self, scale: int) -> Rulebook:
        """Return the rulebook with breakage on, at that scale."""

    def turned_off(self) -> Rulebook:
        """Return the rulebook with breakage off. Books that differ only in breakage give equal results."""


class Ruleset(Protocol):
    """All that differs between games. Each game must define the methods that have no default."""

    at_zero_hp: Standing
    outcomes: tuple[str, ...]
    """Which of the counted outcomes, such as disarms and knockouts, the game has at all."""
    words_lacking: frozenset[str]
    """The words of standing rules that mean nothing in this game."""

    def figures(self, one: Combatant) -> dict[str, str]:
        """Return the parts of a sheet that are this game's own, in words. A part that goes without saying is empty."""

    def dice_in_hand(self, one: Combatant) -> str | None:
        """Return the damage dice that the tables give for the main weapon, as it is held."""

    def completed(self, sheet: Sheet, told: Details) -> Sheet:
        """Return a new or revised sheet with whatever this game works out from what the GM gave."""

    def hit_points(self, decision: Decision, sheet: Sheet) -> Formula:
        """Return the dice for a newcomer's hit points."""

    def against_grip(self, sheet: Sheet, hands: Hands) -> Objection | None:
        """Return the objection to holding the weapons that way, if there is one."""

    def roll_initiative(
        self, decision: Decision, able: list[Combatant], changes: Mapping[Id, tuple[Change, ...]]
    ) -> None:
        """Roll initiative for those who can act, with what rules change for each, and set the order."""

    def is_yet_to_act(self, state: State, one: Combatant) -> bool:
        """Return True if they still have something to do this round."""

    def against_blow(self, blow: Blow) -> Objection | None:
        """Return the objection to making that blow, if there is one."""

    def odds(self, blow: Blow, on_a_hit: tuple[Change, ...], hit_made: bool) -> Odds:
        """Return a blow's exact chances, given what rules do on any hit. With `hit_made`, the hit is certain."""

    def can_hurt(self, blow: Blow) -> bool:
        """Return True if the blow has any chance of doing damage."""

    def damage_plan(self, blow: Blow, changes: tuple[Change, ...]) -> DamagePlan | None:
        """Return how a hit's damage is worked out under those changes, or None if the blow does none."""

    def save(self, one: Combatant, category: SaveCategory, terms: tuple[Modifier, ...], magic: bool) -> Check:
        """Return the check for a saving throw, with those modifiers. `magic` says what it is against."""

    def ability_scores(self, sheet: Sheet) -> dict[str, int]:
        """Return the scores by their usual labels. In lower case, a label is the name that `set` takes."""

    def attack_rule(self) -> str:
        """Return the key of the rule that says how an attack is rolled."""

    def weapon_table(self) -> tuple[list[str], list[list[object]]]:
        """Return the headings and the rows of the table of weapons."""

    def with_setting(self, name: str, value: str) -> Rulebook:
        """Return the rulebook with one of its `settings` changed."""

    def strike(self, decision: Decision, in_hand: BlowInHand, first: bool) -> bool:
        """Decide one blow, or refuse it. Return True if it struck home, so that the powers that come with it apply."""

    # The rest have defaults, for a game that has no such rule.

    def classes(self) -> Collection[str]:
        return ()

    def scores_needed(self) -> tuple[str, ...]:
        """Return the ability scores that have no default, by the names that `add` takes."""
        return ()

    def commands_lacking(self) -> tuple[str, ...]:
        """Return the commands that make rolls which this game does not have."""
        return ()

    def armor_class(self, one: Combatant, changes: tuple[Change, ...] = ()) -> int | None:
        """Return their AC in melee, under those changes by standing rules."""
        return None

    def armor_class_against(self, blow: Blow) -> int | None:
        return None

    def armor_alone(self, sheet: Sheet) -> int | None:
        """Return the AC without magic, shield or DEX."""
        return None

    def is_missile(self, blow: Blow) -> bool:
        return False

    def is_fighter(self, sheet: Sheet) -> bool:
        return False

    def ability_bonus(self, score: int) -> int:
        return 0

    def attack_check(self, blow: Blow) -> Check | None:
        """Return the check for the attack roll, or None if it is not one roll against a number."""
        return None

    def breakage_check(self, blow: Blow) -> tuple[tuple[int, int, int], Check] | None:
        """Return the weapon's length and weight and the target's hardness, with the check that breaks the weapon."""
        return None

    def needs_two_hands(self, item: Item | None) -> bool:
        return False

    def against_second_weapon(self, sheet: Sheet, hands: Hands) -> Objection | None:
        return None

    def weapon_families(self) -> list[str]:
        """Return the families of weapons that have a special rule."""
        return []

    def is_slow(self, one: Combatant) -> bool:
        """Return True if they act last in a round, whatever their initiative."""
        return False

    def is_shielded(self, one: Combatant) -> bool:
        return False

    def is_shot(self, item: Item) -> bool:
        """Return True if the weapon shoots ammunition, as a bow or a sling does and a javelin does not."""
        return False

    def reach(self, one: Combatant) -> Hashable | None:
        """Return a key that is equal for those who outreach the same foes, or None if they outreach nobody."""
        return None

    def outreaches(self, one: Combatant, other: Combatant) -> bool:
        """Return True if the first strikes before the other, whatever their initiative."""
        return False

    def strikes_while_falling(self, state: State, one: Combatant) -> bool:
        """Return True if they have fallen this round, but still get their blow."""
        return False

    def turn_is_over(self, state: State, one: Combatant) -> bool:
        return not self.is_yet_to_act(state, one)

    def end_turn(self, decision: Decision, one: Combatant) -> None:
        """Take away whatever else they had to spend this round."""

    def out_of_turn(self, state: State, one: Combatant, target: Combatant) -> str | None:
        """Return advice for the GM if it is not this attacker's turn."""
        return None

    def affordable_kinds(self, one: Combatant) -> list[str | None]:
        """Return the kinds of attack that they can make now, the usual one first."""
        return [None]

    def maneuvers(self) -> list[Maneuver]:
        return []

    def outcomes_in_force(self) -> list[str]:
        """Return those of `outcomes` whose rules are turned on."""
        return []

    def dice_explode(self) -> bool:
        """Return True if a die can be rolled again without limit, so that its results cannot be listed."""
        return False

    def has_stance(self, one: Combatant) -> bool:
        """Return True if they can choose between fighting offensively and defensively."""
        return False

    def wounds_bleed_each_round(self) -> bool:
        return False

    def random_breakage(self) -> RandomBreakage | None:
        """Return the rule for random breakage, whether it is on or off, or None if the game has none."""
        return None

    def melee_weapons(self) -> dict[str, Weapon]:
        """Return the melee weapons that can be compared by price and by their use in manoeuvres."""
        return {}

    def weapon_in_melee(self, weapon: Weapon, foe: Combatant) -> Weapon:
        """Return the weapon with every figure blanked that these rules would not use in melee against that foe."""
        return weapon

    def follow_through(self, decision: Decision, in_hand: BlowInHand, choice: Choice) -> bool:
        """Finish a hit that `strike` left waiting for a choice. Return True if it struck home."""
        return False

    def at_rank(self, sheet: Sheet, rank: int) -> Sheet:
        """Return the sheet with another level, or another number of hit dice."""
        return sheet

    def turns_aside(self, blow: Blow) -> str | None:
        """Return the reason why the blow would do nothing to its target, if there is one."""
        return None

    def bleed(self, decision: Decision, one: Combatant) -> None:
        """Decide what open wounds do to someone as a round begins."""
        return

    def settings(self) -> Settings | None:
        """Return the optional rules that the GM can switch, or None if the game has none."""
        return None

    def has_book_monsters(self) -> bool:
        """Return True if the book's monsters can be met in this game."""
        return False

    def has_spells(self) -> bool:
        return False

    def has_turning(self) -> bool:
        """Return True if clerics can turn the undead."""
        return False

    def has_levels(self) -> bool:
        """Return True if characters go up levels as they earn XP."""
        return False

    def hit_die_sides(self, class_name: str) -> int:
        """Return the size of the die that a class rolls for hit points on gaining a level."""
        return 0

    def hit_die_bonus(self, sheet: Sheet) -> int:
        """Return what a character's constitution adds to each hit die."""
        return 0

    def allows_stances(self) -> bool:
        """Return True if those with two weapons choose a stance."""
        return False

    def rolls_initiative_by_side(self) -> bool:
        """Return True if each side rolls one die for initiative, and False if each combatant does."""
        return False

    def pickup_feet(self) -> int | None:
        """Return the feet covered in a round of fetching a weapon, or None if its distance does not matter."""
        return None

    def pickup_waits_for_fight_end(self) -> bool:
        """Return True if a weapon that is sent flying cannot be fetched until the fight is over."""
        return False

    def has_action_points(self) -> bool:
        return False

    def rolls_hit_points(self) -> bool:
        return False

    def thac0(self, sheet: Sheet) -> int | None:
        return None

    def abilities(self, class_name: str | None) -> tuple[Ability, ...]:
        """Return the standing rules that the game gives to a class, and to everyone."""
        return ()

    def against_their_class(self, one: Combatant) -> list[str]:
        """Return each thing about a character that their class does not allow, such as their armour."""
        return []

    def save_numbers(self, one: Combatant) -> dict[str, int]:
        """Return the number that they need for each kind of saving throw."""
        return {}

    def attack_kinds(self) -> list[str]:
        """Return every kind of attack that `--kind` can name."""
        return []

    def missile_use(self, item: Item) -> Literal["fired", "thrown"] | None:
        """Return "fired" for a weapon that is only a missile, and "thrown" for a melee weapon that has ranges."""
        return None

    def rules_switched_off(self, attack: Attacked) -> list[str]:
        """Return the keys of the rules that would have borne on that attack if they had been on."""
        return []
