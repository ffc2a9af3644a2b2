"""The rules in force, tables and all. The bounds here are what a house-rules file is checked against."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from ledger.kernel.values import Value
from ledger.model.standing import NamedRule
from ledger.model.tables import Positive, Tables

ASCENDING_FROM = 19
UNARMORED = 9

TURNS_IN_A_DAY = 144
SHIELDS = ("shield", "large shield", "buckler")
"""The kinds of off-hand item that are shields."""

Notation = Annotated[str, Meta(description="dice")]
Adjustment = Annotated[int, Meta(ge=-30, le=30)]
Target = Annotated[int, Meta(ge=1, le=40)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]
ByAbility = Annotated[tuple[Adjustment, ...], Meta(min_length=16, max_length=16)]
"""An adjustment for each score from 3 to 18."""

SaveCategory: TypeAlias = Literal["death", "wands", "paralysis", "breath", "spells"]
WeaponTrait: TypeAlias = Literal["silver", "thrown", "slow", "bow-bonus", "flail", "light-blunt", "slender", "paired"]


class Settings(Value, frozen=True, rename={"break_": "break"}):
    """The optional rules of a d20 game, which `rules set` changes."""

    base: Literal["bx", "odd", "whitebox"]
    damage: Literal["d6", "hands", "variable", "fighters", "class"]
    two_weapons: Literal["off", "stances", "styles", "natural20"]
    axe_bonus: bool
    knockout: bool
    pole_initiative: bool
    large_shields: bool
    bleeding: Literal["off", "tick", "lose-round"]
    disarm: bool
    break_: bool
    hp_step: Positive
    breakage: bool
    disarm_target: Target
    break_target: Target
    weight: Literal["lighter", "heavier", "off"]
    breakage_scale: Annotated[int, Meta(ge=1, le=100_000)]
    initiative: Literal["side", "individual"]
    ties: Literal["simultaneous", "reroll"]
    monster_specials: bool
    flails_ignore_shields: bool
    bow_bonus: bool
    # These came after the first release, whose logs lack them. Each default is what it did.
    pickup: Literal["round", "distance", "after"] = "round"
    pickup_feet: Positive = 10
    break_weight: Literal["same", "lighter", "heavier", "off"] = "same"
    breakage_by: Literal["ac", "armor"] = "ac"
    reach: Literal["all", "each"] = "all"
    axe_ac: Adjustment = 7
    load: Literal["off", "basic", "detailed"] = "off"


class BaseGame(Value, frozen=True):
    """The figures in which B/X, OD&D and Whitebox differ."""

    bounded_matrix: bool
    naturals: bool
    slow_weapons: bool
    strength: ByAbility
    dexterity_missile: ByAbility
    dexterity_ac: ByAbility
    dexterity_initiative: ByAbility
    short: Adjustment
    medium: Adjustment
    long: Adjustment
    hit_die: Positive
    rounds_per_turn: Positive


class Weapon(Value, frozen=True):
    damage: Notation
    weight_lb: Positive
    length_in: Positive
    aliases: tuple[str, ...] = ()
    use: Literal["melee", "missile", "both"] = "melee"
    hands: Literal[1, 2] = 1
    family: str = ""
    wooden_haft: bool = False
    breaker: bool = False
    break_bonus: Adjustment = 0
    disarm_bonus: Adjustment = 0
    cost_gp: Amount = 0
    encumbrance_cn: Amount = 0
    short: Amount = 0
    medium: Amount = 0
    long: Amount = 0
    traits: tuple[WeaponTrait, ...] = ()


class Armor(Value, frozen=True):
    ac: Adjustment
    aliases: tuple[str, ...] = ()
    rigid: bool = False


class OffhandItem(Value, frozen=True):
    kind: Literal["shield", "large shield", "buckler", "parrying", "hat", "idle"]
    aliases: tuple[str, ...] = ()
    cost_gp: Amount = 0
    encumbrance_cn: Amount = 0


class Saves(Value, frozen=True):
    death: Target
    wands: Target
    paralysis: Target
    breath: Target
    spells: Target


class LevelRow(Saves, frozen=True):
    """A class's THAC0 and saves, from one level up to that of the next row."""

    from_level: Amount
    thac0: Adjustment


class MonsterRow(Saves, frozen=True):
    """A monster's THAC0 and saves, by its hit dice."""

    whole_hd: Amount
    thac0: Adjustment
    thac0_with_plus: Adjustment


class CharacterClass(Value, frozen=True):
    levels: Annotated[tuple[LevelRow, ...], Meta(min_length=1)]
    hit_die: Positive = 6
    aliases: tuple[str, ...] = ()
    fighter: bool = False
    one_hand: Notation = "1d6"
    two_hands: Notation = "1d6"
    advances_as: str = ""
    """The class whose XP, levels and spells it takes, if it has none of its own among the tables."""


class D20Rules(Value, frozen=True, tag_field="game", tag="d20"):
    """The rulebook of B/X, OD&D or Whitebox, with any house rules."""

    preset: str
    settings: Settings
    base: BaseGame
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    offhand: dict[str, OffhandItem]
    classes: dict[str, CharacterClass]
    monsters: Annotated[tuple[MonsterRow, ...], Meta(min_length=1)]
    tables: Tables | None = None
    standing: dict[str, NamedRule] = {}
    """The GM's own rules, which everyone bears."""


class OldeWeapon(Value, frozen=True):
    check: Literal["brawn", "finesse"]
    category: str
    min_one_hand: Target
    damage: Notation
    min_two_hands: Amount = 0
    """0 where the weapon cannot be held in two hands."""
    size: Amount = 1
    aliases: tuple[str, ...] = ()


class OldeArmor(Value, frozen=True):
    """Armour, whose value is damage stopped, or a shield, whose value is defence added."""

    value: Amount
    brawn_min: Amount
    aliases: tuple[str, ...] = ()


class OldeStat(Value, frozen=True):
    check: Notation
    effect: Notation


class OldeAttack(Value, frozen=True):
    points: Amount
    attack: Adjustment = 0
    damage: Adjustment = 0
    defense: Adjustment = 0


class OldeBase(Value, frozen=True):
    bypass: Positive
    bypass_helm: Positive
    rounds_per_turn: Positive


class OldeRules(Value, frozen=True, tag_field="game", tag="olde"):
    """The rulebook of Dungeons of Olde."""

    preset: str
    base: OldeBase
    weapons: dict[str, OldeWeapon]
    armor: dict[str, OldeArmor]
    offhand: dict[str, OldeArmor]
    stats: dict[str, OldeStat]
    attacks: dict[str, OldeAttack]
    tables: Tables | None = None
    standing: dict[str, NamedRule] = {}
    """The GM's own rules, which everyone bears."""


Rulebook: TypeAlias = D20Rules | OldeRules
