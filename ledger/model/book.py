"""What a GM prepares: entries of their own for the book, and planned rooms.

Each is stored as figures, which are what Affray understood on the day. The GM's text is kept beside them, to be shown.
"""

from typing import Any, Literal, Self, TypeAlias, get_args

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from ledger.kernel.values import Value
from ledger.model.combatant import HitDice, Item, SaveAs
from ledger.model.effects import Power, Span
from ledger.model.rulebook import SaveCategory, Saves
from ledger.model.standing import Ability, Rule, Step

Section: TypeAlias = Literal["monsters", "spells", "items", "wandering"]
SECTIONS: tuple[Section, ...] = get_args(Section)
PowerTopic: TypeAlias = Literal["paralysis", "poison", "petrification", "drain", "breath"]


class PartialFigures(Value, frozen=True):
    """Figures of which a text may state only some. The rest are UNSET, and are not stored."""

    def stated(self) -> dict[str, Any]:
        """Return the fields that are set, by name."""
        return {name: value for name, value in asdict(self).items() if value is not UNSET}

    def overlaid(self, later: Self) -> Self:
        """Return these figures, with whatever `later` states in place of their own."""
        return replace(self, **later.stated())


# Monsters


class BasicFigures(PartialFigures, frozen=True):
    """A monster's numbers."""

    ac: int | UnsetType = UNSET
    """Descending."""
    hit_dice: HitDice | UnsetType = UNSET
    stars: int | UnsetType = UNSET
    hp: tuple[str, ...] | UnsetType = UNSET
    """A number or dice, or a number for each monster."""
    thac0: int | UnsetType = UNSET
    saves: Saves | UnsetType = UNSET
    save_as: SaveAs | str | UnsetType = UNSET
    """Text if it names no class in the rules."""
    class_name: str | UnsetType = UNSET
    level: int | UnsetType = UNSET
    morale: int | UnsetType = UNSET
    xp: int | UnsetType = UNSET
    appearing: str | UnsetType | None = UNSET
    """The dice for how many appear. None if the text has words in their place."""
    notes: tuple[str, ...] | UnsetType = UNSET
    """Readings that the GM should be told of."""


class PowerFigures(PartialFigures, frozen=True):
    """What one phrase says about a power. Several phrases may be about the same power."""

    topic: PowerTopic
    written: dict[str, str]
    """The words that gave each figure. They are shown if the figures make no power."""
    by: str | UnsetType = UNSET
    """What delivers it: "gaze", "touch" or the name of a blow."""
    by_stems: tuple[str, ...] | UnsetType = UNSET
    save_mod: int | UnsetType = UNSET
    spares: tuple[str, ...] | UnsetType = UNSET
    a_day: int | UnsetType = UNSET
    lasts: Span | UnsetType = UNSET
    """For poison, this is the onset."""
    levels: int | UnsetType = UNSET
    of_levels: bool | UnsetType = UNSET
    """The phrase says that what is drained is energy or levels."""
    halfway: bool | UnsetType = UNSET
    area: str | UnsetType = UNSET
    kind: str | UnsetType | None = UNSET
    damage: str | UnsetType = UNSET
    own_hp: bool | UnsetType = UNSET
    kills: bool | UnsetType = UNSET
    petrifies: bool | UnsetType = UNSET


class RegenerationFigures(PartialFigures, frozen=True):
    """The stated fields of a `Regeneration`."""

    hp: int | UnsetType = UNSET
    delay: int | UnsetType = UNSET
    stopped_by: tuple[str, ...] | UnsetType = UNSET
    rises_after: str | UnsetType = UNSET


class UnruledSpecial(Value, frozen=True):
    """Words about a special ability that were not understood. The GM is reminded of them."""

    text: str
    power: Power
    """The same words, as a power for `use`."""
    about: tuple[PowerTopic, ...] = ()
    """The powers that it mentions, whose usual figures may therefore be wrong."""
    drains_no_levels: bool = False
    """It speaks of blood or strength, and so casts no doubt on a drain of levels."""
    regenerates: bool = False


class SpecialFigures(Value, frozen=True):
    """A monster's traits, defences and powers, apart from those that are written beside an attack."""

    traits: tuple[str, ...] = ()
    harmed_only_by: tuple[str, ...] = ()
    """Elements, "silver" or "magic"."""
    immune: dict[str, Literal["always", "unless magic"]] = {}
    regeneration: RegenerationFigures | None = None
    powers: tuple[PowerFigures, ...] = ()
    unruled: tuple[UnruledSpecial, ...] = ()
    own_powers: tuple[Power, ...] = ()
    """Those that have a name of their own, and spell out what they do."""
    abilities: tuple[Ability, ...] = ()


class BlowRider(Value, frozen=True):
    """Something that comes with a hit. If it is no power, its text is a reminder."""

    text: str
    power: PowerFigures | None = None
    see_below: bool = False
    """It stands for a power that is described elsewhere."""
    by_weapon: bool = False
    """It offers a weapon's damage in place of the blow's own."""
    own_power: Power | None = None
    """It spells out what it does."""
    weapon_bonus: int = 0


class BlowFigures(Value, frozen=True):
    """An attack that takes a roll to hit."""

    name: str
    count: int
    damage: str | None
    element: str | None
    by_weapon: bool
    plus: int
    riders: tuple[BlowRider, ...]
    own_power: PowerFigures | None
    """The power in its name, as in "poisonous bite"."""
    stems: tuple[str, ...]
    """Those of its name, to match with a power's `by_stems`."""
    unnamed: bool
    venomous: bool
    """It is a bite or a sting, and so takes a poison that no attack names."""


class BlowlessAttack(Value, frozen=True):
    """An attack for `use`, such as breath or a gaze."""

    power: Power
    figures: PowerFigures | None = None
    """With these, `power` gives only the name, since the specials may add to them."""


class AttackFigures(Value, frozen=True):
    """All of a monster's attacks."""

    blows: tuple[BlowFigures, ...] = ()
    routines: tuple[tuple[int, ...], ...] = ()
    """Positions in `blows`: the usual routine, then each that may be made in its place."""
    blowless: tuple[BlowlessAttack, ...] = ()


class MonsterRemark(Value, frozen=True):
    """Words with no effect in the rules."""

    kind: str
    """That of the label that they follow, such as "move"."""
    text: str


class MonsterFigures(Value, frozen=True, tag_field="type", tag="monster"):
    """What one stat line says."""

    basics: BasicFigures
    attacks: AttackFigures | None
    specials: SpecialFigures
    remarks: tuple[MonsterRemark, ...]


# Spells and items


class EffectFigures(PartialFigures, frozen=True):
    """The stated fields of an `Effect` and of the `Condition` that it marks."""

    kind: str | UnsetType | None = UNSET
    ordinary: bool | UnsetType = UNSET
    """It is not magic."""
    only: tuple[str, ...] | UnsetType = UNSET
    spares: tuple[str, ...] | UnsetType = UNSET
    save: SaveCategory | UnsetType = UNSET
    save_kind: str | UnsetType | None = UNSET
    """The kind that the save implies, if nothing else gives one."""
    save_at: int | UnsetType = UNSET
    """The modifier to that save. `save_mod` is the condition's."""
    half: bool | UnsetType = UNSET
    alone_mod: int | UnsetType = UNSET
    damage: str | UnsetType = UNSET
    missiles: tuple[tuple[int, int], ...] | UnsetType = UNSET
    heal: str | UnsetType = UNSET
    drain: int | UnsetType = UNSET
    halfway: bool | UnsetType = UNSET
    kills: bool | UnsetType = UNSET
    fatal: bool | UnsetType = UNSET
    """They die when the mark runs out."""
    routs: bool | UnsetType = UNSET
    ends: tuple[str, ...] | UnsetType = UNSET
    quota: str | UnsetType = UNSET
    most: int | UnsetType = UNSET
    lasts: Span | UnsetType | None = UNSET
    """None is until ended."""
    label: str | UnsetType = UNSET
    label_implies: "EffectFigures | UnsetType" = UNSET
    """For example, "asleep" implies helpless."""
    helpless: bool | UnsetType = UNSET
    cannot_attack: bool | UnsetType = UNSET
    cannot_act: bool | UnsetType = UNSET
    stunned: bool | UnsetType = UNSET
    charmed: bool | UnsetType = UNSET
    light: bool | UnsetType = UNSET
    counts_as_magic: bool | UnsetType = UNSET
    mod: int | UnsetType = UNSET
    ac_mod: int | UnsetType = UNSET
    damage_mod: int | UnsetType = UNSET
    morale_mod: int | UnsetType = UNSET
    save_mod: int | UnsetType = UNSET
    foes_mod: int | UnsetType = UNSET
    ac_at_worst: int | UnsetType = UNSET
    missile_ac_at_worst: int | UnsetType = UNSET
    attacks_times: int | UnsetType = UNSET
    each_round: str | UnsetType = UNSET
    element: str | UnsetType | None = UNSET
    heals_each_round: str | UnsetType = UNSET
    extra_damage: str | UnsetType = UNSET
    bound: bool | UnsetType = UNSET
    wards_off_magic: bool | UnsetType = UNSET
    rules: tuple[Rule, ...] | UnsetType = UNSET
    then: tuple[Step, ...] | UnsetType = UNSET
    about: str | UnsetType = UNSET
    targets: str | UnsetType = UNSET
    crowd_hd: int | UnsetType = UNSET
    needs_a_hit: Literal["melee", "missile"] | UnsetType = UNSET


class EffectClauses(Value, frozen=True):
    """The clauses that say what a spell or an item does, and the figures that they gave."""

    figures: EffectFigures = EffectFigures()
    understood: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    """Those that were not understood."""


class SpellListing(Value, frozen=True):
    """A spell's level on one list, and how long it lasts there."""

    level: int
    lasts: Span | UnsetType | None = UNSET
    """None is until ended."""


class SpellFigures(Value, frozen=True, tag_field="type", tag="spell"):
    """What one spell's entry says."""

    lists: dict[str, SpellListing]
    does: EffectClauses
    on_a_foe: EffectClauses
    reverse: str = ""
    brings: str = ""
    """The monster that it brings to its caster's side."""


class ItemNature(Value, frozen=True):
    """What an item is, apart from what using it does."""

    arms: str = ""
    """The weapon, shield or armour that it serves as, with any plus."""
    abilities: tuple[Ability, ...] = ()
    charges: str = ""
    lasts: bool = False
    cursed: bool = False


class ItemFigures(Value, frozen=True, tag_field="type", tag="item"):
    """What one item's entry says."""

    uses_up: str | None
    does: EffectClauses
    nature: ItemNature = ItemNature()


# Wandering tables


class RowMention(Value, frozen=True):
    """Words in a row that may name a planned room, or else a monster with its count."""

    text: str
    name: str
    count: str | None


class TableRowFigures(Value, frozen=True):
    """One row, for the totals from `low` to `high`."""

    low: int
    high: int
    text: str
    whole: RowMention | None
    parts: tuple[RowMention, ...]
    """These are looked up if the whole row names nothing."""


class TableFigures(Value, frozen=True, tag_field="type", tag="table"):
    """What one wandering table's entry says."""

    dice: str | None
    rows: tuple[TableRowFigures, ...]
    replaces_all: bool
    """The rows were a plain list, so a variant keeps none of its model's."""


class WanderingTable(Value, frozen=True):
    """A whole table, as `explore` rolls on it."""

    name: str
    dice: str
    rows: dict[str, str]
    """By the dice's total."""
    lines: dict[str, tuple[str, ...]] = {}
    """The `meet` lines that each row's text ends with."""


# Entries and plans

EntryFigures: TypeAlias = MonsterFigures | SpellFigures | ItemFigures | TableFigures


class Entry(Value, frozen=True):
    """A monster, spell, item or wandering table in the book."""

    section: Section
    name: str
    text: str
    like: str | None = None
    """The entry that it is a variant of. Its text and figures then give only what differs."""
    figures: EntryFigures | None = None
    """None if there is only the text, which is then read at each use. That is so of the built-in entries."""

    def __hash__(self) -> int:
        # The figures hold dicts.
        return hash((self.section, self.name))


class OptionFigures(Value, frozen=True):
    """What the options of a `meet` or a `plan` say."""

    given: tuple[str, ...]
    """The options' names."""
    name: str | None
    count: str | None
    sheet: dict[str, Any]
    """Fields of the sheet, as JSON."""
    grasp: dict[str, Item | bool | None]
    """Fields of a `Grasp`."""
    carry: tuple[Item, ...]
    details: dict[str, int | str]
    """The other fields of `Details`."""


class EncounterFigures(Value, frozen=True):
    """What the words of a `meet` or a `plan` say."""

    monster: MonsterFigures | None
    """None if there is no stat line, so that the name is looked up in the book when they are met."""
    options: OptionFigures


class Encounter(Value, frozen=True):
    """One group of monsters, as it was typed after `meet` or `plan`."""

    name: str
    stat_line: str = ""
    options: tuple[tuple[str, str], ...] = ()
    secret: bool = False
    figures: EncounterFigures | None = None
    """None if there are only the words, which are then read when they are met."""


class Room(Value, frozen=True):
    """All that is planned under one title."""

    encounters: tuple[Encounter, ...] = ()
    notes: tuple[str, ...] = ()
    met: bool = False
