"""The tables of levels, XP, reactions and exploring. A rulebook has none until a ruling needs them."""

from typing import Annotated, Literal

from msgspec import Meta

from ledger.kernel.values import Value
from ledger.model.adventuring import Adventuring
from ledger.model.money import Coin

Count = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Percent = Annotated[int, Meta(ge=-100, le=100)]
AbilityScore = Annotated[int, Meta(ge=3, le=18)]
Turning = Literal["-", "T", "D", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"]
"""No chance, turned, destroyed, or the number needed."""
Points = Annotated[int, Meta(ge=0, le=1_000_000_000)]

TORCH, OIL, RATION = "torch", "oil", "ration"
SUPPLIES: dict[str, tuple[str, ...]] = {
    "arrow": (),
    "bolt": ("quarrel", "crossbow bolt"),
    "stone": ("sling stone", "bullet", "sling bullet"),
    TORCH: (),
    OIL: ("flask of oil", "oil flask", "lamp oil"),
    RATION: ("iron ration", "standard ration"),
}
"""The things that the rules use up once they are counted, each with the other names that people give it."""
UNCOUNTABLE = (OIL, "water", "holy water", "wine", "food")
"""These are counted by the flask or the portion, and have no plural."""


class Level(Value, frozen=True):
    """One level of a class."""

    xp: Points
    hit_dice: Count
    flat_hp: Count = 0
    """All that the levels past the last hit die have added."""
    slots: tuple[Count, ...] = ()
    """By spell level."""
    turning: tuple[Turning, ...] = ()
    """Against 1, 2, 2*, 3, 4, 5, 6 and 7 to 9 hit dice."""


class Bonus(Value, frozen=True):
    """The percentage that is added to the XP of someone who has at least these scores."""

    percent: Percent
    strength: AbilityScore = 3
    intelligence: AbilityScore = 3
    wisdom: AbilityScore = 3
    dexterity: AbilityScore = 3
    constitution: AbilityScore = 3
    charisma: AbilityScore = 3


class Career(Value, frozen=True):
    """How a class advances."""

    levels: dict[str, Level]
    prime_requisite: tuple[Bonus, ...] = ()
    """The best row that is met applies."""
    spells: str = ""
    """The list that it casts from."""


class Ammunition(Value, frozen=True):
    item: str


class Worth(Value, frozen=True):
    """The XP for defeating a monster, from these hit dice up to those of the next row."""

    whole_hd: Count
    plus: bool
    base: Points
    each_star: Points


class Price(Value, frozen=True):
    """What a bundle of some thing costs."""

    cost: Points
    coin: Coin = "gp"
    bundle: Positive = 1
    aliases: tuple[str, ...] = ()


class Tables(Value, frozen=True):
    classes: dict[str, Career]
    monster_xp: Annotated[tuple[Worth, ...], Meta(min_length=1)]
    xp_past_table: Points
    """What each hit die past the last row adds, to the base and to each star."""
    ammunition: dict[str, Ammunition]
    """By a word in the weapon's name. The longest that fits wins."""
    charisma: Annotated[tuple[Percent, ...], Meta(min_length=16, max_length=16)]
    """Added to reactions, for each score from 3 to 18."""
    reactions: Annotated[tuple[Count, ...], Meta(min_length=4, max_length=4)]
    """The totals from which monsters are hostile, uncertain, indifferent and friendly."""
    turning_hd: Annotated[str, Meta(description="dice")]
    rest_healing: Annotated[str, Meta(description="dice")]
    wandering_every: Count
    wandering_chance: Count
    surprise_chance: Count
    rest_after: Count
    night_hours: Positive
    torch_turns: Positive
    lantern_turns: Positive
    xp_per_gp: Count
    hireling_percent: Annotated[int, Meta(ge=0, le=100)]
    weary_penalty: Count = 1
    """Taken from attacks and damage, after a rest is skipped."""
    # Older logs lack these. Each is empty there until a ruling asks `Decision.tables` for it.
    prices: dict[str, Price] = {}
    loyalty: Annotated[tuple[Annotated[int, Meta(ge=2, le=12)], ...], Meta(min_length=16, max_length=16)] | None = None
    """A hireling's, for each CHA of their employer from 3 to 18."""
    adventuring: Adventuring | None = None
    retainers: Annotated[tuple[Count, ...], Meta(min_length=16, max_length=16)] | None = None
    """The most that an employer keeps, for each CHA from 3 to 18."""

    @property
    def kinds_of_ammunition(self) -> set[str]:
        """Return the name of each thing that a shot uses up."""
        return {row.item for row in self.ammunition.values()}


def by_score(table: tuple[int, ...], score: int) -> int:
    """Return the entry for an ability score, from a table that starts at 3. A lower score counts as 3."""
    return table[max(0, score - 3)]
