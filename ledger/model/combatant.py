"""A combatant: their sheet, what they hold, and their present condition."""

from typing import Literal, TypeAlias

from ledger.kernel.values import Value
from ledger.model.effects import Power, Regeneration
from ledger.model.ids import Id
from ledger.model.money import Wages
from ledger.model.rulebook import Saves
from ledger.model.standing import Ability, Condition, RuleUse

PARTY = "party"
FOES = "foes"
ALLIES = "allies"
XP = "xp"
GP = "gp"
"""The tallies of experience earned, and of gold."""

Hand: TypeAlias = Literal["main", "offhand", "carried"]
Standing: TypeAlias = Literal["up", "routed", "unconscious", "dead"]
Stance: TypeAlias = Literal["offensive", "defensive"]
Absence: TypeAlias = Literal["absent", "fled", "captive"]
Trait: TypeAlias = Literal[
    "undead",
    "skeleton",
    "zombie",
    "incorporeal",
    "magic-only",
    "silver",
    "plant",
    "construct",
    "regenerates",
    "many-headed",
    "person",
    "enchanted",
    "immobile",
    "small",
    "man-sized",
    "big",
    "animal",
    "snake",
    "fiery",
    "icy",
]
GOES_WITHOUT_SAYING: tuple[Trait, ...] = ("small", "man-sized", "big", "animal", "snake", "fiery", "icy")
"""The traits that rules ask about, but that no GM needs to be told."""
BRITTLE: tuple[Trait, ...] = ("skeleton", "zombie")
"""The kinds of undead that an axe gets its bonus against, whatever their AC."""


class Magic(Value, frozen=True):
    """What sets a thing apart from others of its kind, besides a plus."""

    name: str = ""
    """A name of its own, such as the book's."""
    abilities: tuple[Ability, ...] = ()
    """The rules that are borne by whoever wears or wields it."""
    charges: int | None = None
    lasts: bool = False
    """Using it does not use it up."""
    cursed: bool = False
    seems: "Item | None" = None
    """What players take it for, until it is identified."""


class Item(Value, frozen=True):
    """A thing that is more than a count: a weapon, a shield, a suit of armour, or a magic item."""

    name: str
    plus: int = 0
    silver: bool = False
    damage: str | None = None
    """Dice of its own, such as an ogre's club has. They win over every table."""
    counts: tuple[tuple[str, int], ...] = ()
    """What rules keep count of on it, such as notches."""
    magic: Magic | None = None
    worn: bool = False
    """It is on, as a ring or a cloak may be. Armour that is on is kept on the sheet."""

    def __str__(self) -> str:
        if self.magic and self.magic.name:
            return self.magic.name
        return f"{'silver ' if self.silver else ''}{self.name}{f' {self.plus:+}' if self.plus else ''}"


class Dropped(Value, frozen=True):
    """An item on the ground, with how it was held and where it fell."""

    item: Item
    hand: Hand
    two_hands: bool
    direction: int | None = None
    distance: int | None = None


class Hands(Value, frozen=True):
    """The items that someone holds, and the others that they have about them."""

    main: Item | None = None
    offhand: Item | None = None
    two_hands: bool = False
    carried: tuple[Item, ...] = ()


class HitDice(Value, frozen=True):
    whole: int = 1
    """0 stands for half a hit die."""
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.whole or '½'}{f'{self.plus:+}' if self.plus else ''}"


class Strike(Value, frozen=True):
    """One entry in a monster's routine."""

    name: str
    damage: str | None = None
    count: int = 1
    armed: bool = False
    """Made with whatever weapon is in the main hand."""
    alternative: bool = False
    """Outside the routine, and made only when asked for."""
    effect: str = ""
    """A note from the stat line, which has no effect in the rules."""
    routine: int = 0
    """Alternatives that share a number above 0 are made together, in place of the usual routine."""
    element: str | None = None
    on_hit: tuple[Power, ...] = ()


class SaveAs(Value, frozen=True):
    """The class and level whose saving throws a monster uses."""

    class_name: str
    level: int


class Sheet(Value, frozen=True):
    """The figures that describe a combatant, and seldom change in a fight."""

    name: str
    side: str = FOES
    player: str | None = None
    own_dice: bool = False
    secret: bool = False
    max_hp: int = 1
    class_name: str | None = None
    level: int = 0
    hit_dice: HitDice = HitDice()
    strength: int = 10
    dexterity: int = 10
    armor: Item | None = None
    ac_adjustment: int = 0
    """What a stated AC adds to the one that armour, shield and DEX would give."""
    thac0: int | None = None
    save_as: SaveAs | None = None
    saves: Saves | None = None
    morale: int | None = None
    xp: int = 0
    traits: tuple[Trait, ...] = ()
    strikes: tuple[Strike, ...] = ()
    remarks: str = ""
    brawn: int = 0
    finesse: int = 0
    nerve: int = 0
    helm: bool = False
    training: dict[str, int] = {}
    kind: str | None = None
    """For one who was met, the name in the book, or else the one that came with the stat line."""
    stars: int = 0
    """Special abilities, as the stars after HD count them."""
    powers: tuple[Power, ...] = ()
    """The powers that need no blow, such as breath."""
    regeneration: Regeneration | None = None
    immune: tuple[str, ...] = ()
    immune_unless_magic: tuple[str, ...] = ()
    harmed_only_by: tuple[str, ...] = ()
    """Elements. The traits `silver` and `magic-only` add to them."""
    intelligence: int = 10
    wisdom: int = 10
    constitution: int = 10
    charisma: int = 10
    save_mod: int = 0
    hireling: bool = False
    abilities: tuple[Ability, ...] = ()
    weapon_bonus: int = 0
    """Added to the damage of a weapon that has no dice of its own, as by "weapon+1" in a stat line."""
    employer: Id | None = None
    wage: int = 0
    """For a day, in copper."""
    share: int | None = None
    """Their agreed share of treasure, as a percentage of a full one."""


class Combatant(Value, frozen=True):
    """A character or a monster, as they are at one moment."""

    id: Id
    joined: int
    """Their place in the order of joining, which they keep if they leave and come back."""
    sheet: Sheet
    hands: Hands
    hp: int
    standing: Standing = "up"
    wakes_at: int | None = None
    wounds: tuple[Id, ...] = ()
    """Who opened each bleeding wound."""
    conditions: tuple[tuple[Condition, int | None], ...] = ()
    """Each with the time on the campaign's clock at which it ends."""
    dropped: tuple[Dropped, ...] = ()
    broken: tuple[Item, ...] = ()
    stand_in: bool = False
    """The main weapon came over from the off hand."""
    stance: Stance = "offensive"
    reach_lost: bool = False
    reach_lost_to: tuple[Id, ...] = ()
    """Those who have got past the pole weapon, where each must do so alone."""
    points: int = 0
    defense: int = 0
    tallies: dict[str, int] = {}
    absence: Absence | None = None
    left_fight: int | None = None
    left_with_side: bool = False
    wounded_at: int | None = None
    """When a regenerator took its first wound, until it begins to heal."""
    scars: int = 0
    """Damage that will not regenerate."""
    uses: tuple[tuple[str, int], ...] = ()
    """When each power that is counted by the day was used."""
    slots_spent: tuple[int, ...] = ()
    """The level of each spell cast since the last night's rest."""
    prepared: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()
    """The prepared spells that are yet to be cast."""
    items: dict[str, int] = {}
    xp_counted_in: int | None = None
    """The fight in which its XP was counted, as a defeated foe's is only once."""
    died_at: int = 0
    """While they are dead, the time on the clock at which they died."""
    died_of: str = ""
    morale_held: tuple[int, ...] = ()
    """The fight's number, once for each roll for morale that they have passed in it."""
    excess: int = 0
    """The damage that they have taken past 0 hp, while they live."""
    wages: Wages = Wages()
    rule_uses: tuple[RuleUse, ...] = ()
    circumstances: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> str:
        return self.sheet.side

    @property
    def dead(self) -> bool:
        return self.standing == "dead"

    @property
    def fallen(self) -> bool:
        return self.standing in ("dead", "unconscious")

    @property
    def helpless(self) -> bool:
        """Return True if they are unconscious, or have a condition that the rules treat the same way."""
        if self.standing == "unconscious":
            return True
        return bool(self.conditions) and any(condition.helpless for condition, _ in self.conditions)

    @property
    def fighting(self) -> bool:
        """Return True if they are on their feet and able to act."""
        hindered = self.conditions and any(mark.helpless or mark.cannot_act for mark, _ in self.conditions)
        return self.standing == "up" and not hindered

    @property
    def stunned(self) -> bool:
        return bool(self.conditions) and any(mark.stunned for mark, _ in self.conditions)

    @property
    def blows_stopped(self) -> bool:
        """Return True if a condition keeps them from attacking."""
        return any(mark.stops_blows for mark, _ in self.conditions)

    @property
    def charmed(self) -> bool:
        return bool(self.conditions) and any(mark.charmed for mark, _ in self.conditions)

    @property
    def marks(self) -> list[Condition]:
        """Return their conditions, without the times at which they end."""
        return [mark for mark, _ in self.conditions]

    @property
    def rank(self) -> int:
        """Return their level, or their whole hit dice if they have no class."""
        return self.sheet.level if self.sheet.class_name else self.sheet.hit_dice.whole
