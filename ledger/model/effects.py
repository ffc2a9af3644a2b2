"""What can be done to someone, as data. `hurt`, `heal`, `mark`, turning, and every power and spell are effects."""

from typing import Literal, TypeAlias

from ledger.kernel.values import Value
from ledger.model.rulebook import SaveCategory
from ledger.model.standing import Condition, Step, Unit, deeds_in

Element: TypeAlias = Literal["fire", "cold", "lightning", "acid", "gas"]


PRESENT_HP = "hp"
"""In place of damage dice: as much as its user has hit points."""
LEVEL = "{level}"
"""In a spell's dice: the caster's level."""
LARGE = "large"
"""Among those spared: anyone above 4+1 HD who has no class."""


class Span(Value, frozen=True):
    """A length of time. Its amount may be dice."""

    amount: str
    unit: Unit
    plus: "Span | None" = None
    """The hours of "1 day 2 hours"."""


class Quota(Value, frozen=True):
    """A limit on an effect: it touches only so many hit dice of creatures, the weakest first."""

    dice: str
    most: int | None = None
    """The most hit dice that a target may have. One with just 1 hp more is still touched if it is alone."""
    at_least_one: bool = False


class Effect(Value, frozen=True):
    """Something that can be done to a combatant: whom it can touch, what save applies, and what follows."""

    kind: str | None = None
    """What one can be immune to: an element, or a word such as paralysis, poison or sleep."""
    magic: bool = False
    only: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    """The traits or classes that it does not touch. `only` lists the same kinds of word."""
    save: SaveCategory | None = None
    save_mod: int = 0
    half: bool = False
    """Those who save still take half the damage."""
    damage: str | None = None
    heal: str | None = None
    drain: int = 0
    """How many levels it drains."""
    halfway: bool = False
    """A drain leaves XP halfway to the next level, and not at the start of this one."""
    kills: bool = False
    condition: Condition | None = None
    lasts: Span | None = None
    alone_mod: int = 0
    """Added to the save of an only target."""
    quota: Quota | None = None
    ends: tuple[str, ...] = ()
    """The conditions that it ends. Where it ends one, it does that in place of healing."""
    routs: bool = False
    targets: str | None = None
    """How many it can touch, as a number or dice. The first who are named come first."""
    crowd_hd: int | None = None
    """The most hit dice that a target may have, unless it is alone."""
    needs_a_hit: Literal["melee", "missile"] | None = None
    then: tuple[Step, ...] = ()
    """Steps for each whom it affects, who is the other party meanwhile."""
    about: str = ""
    """What those do, in a few words."""

    @property
    def raises(self) -> bool:
        """Return True if it can bring the dead back, and so may be aimed at them."""
        return "rise" in deeds_in(self.then)


class Power(Value, frozen=True):
    """A special ability, such as a poisonous bite or a breath."""

    name: str
    effect: Effect | None = None
    """None if the power is left to the GM."""
    reminder: str = ""
    """Text for the GM about any part that Affray does not apply."""
    a_day: int | None = None


class Spell(Value, frozen=True):
    """A spell, as it is on one list."""

    name: str
    list: str
    """Whose it is: cleric or magic-user."""
    level: int
    effect: Effect | None = None
    on_a_foe: Effect | None = None
    """In place of the effect, for a target on another side."""
    missiles: tuple[tuple[int, int], ...] = ()
    """Pairs of a caster's level and a count. Each missile does the effect's damage, to the targets in turn."""
    reminder: str = ""
    brings: str = ""
    """The monster that it brings to its caster's side."""
    reverse: str = ""
    """The spell that a cleric can reverse, as they cast it, to make this one."""


class Regeneration(Value, frozen=True):
    """The way in which a monster regains hit points each round."""

    hp: int
    delay: int = 0
    """Whole rounds after the round of the first wound."""
    stopped_by: tuple[str, ...] = ()
    """Elements whose damage is never regained."""
    rises_after: str | None = None
    """The dice for how many rounds it lies before it rises. If None, it dies at 0 hp like anyone else."""
