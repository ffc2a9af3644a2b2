"""The tables for checks, loads, overland travel and getting away."""

from typing import Annotated, Literal

from msgspec import Meta

from ledger.kernel.values import Value

Figure = Annotated[int, Meta(ge=0, le=1000)]
Weight = Annotated[int, Meta(ge=0, le=100_000)]
Sides = Annotated[int, Meta(ge=2, le=1000)]
AbilityName = Literal["strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"]


class Skill(Value, frozen=True):
    """One class's chances at a check."""

    chances: Annotated[tuple[Figure, ...], Meta(min_length=1)]
    """By level, from the first. The last goes for every higher level."""
    sides: Figure = 0
    """The die, or 0 for the check's usual one."""


class CheckRow(Value, frozen=True):
    """Something that `check` rolls one die for. It passes at or under the chance."""

    sides: Sides
    chance: Figure = 0
    """For those whose class is not listed. With 0, they cannot try."""
    classes: dict[str, Skill] = {}
    ability: Literal[AbilityName, "none"] = "none"
    by_score: tuple[Figure, ...] = ()
    """In place of `chance`, one for each score in `ability`, from 3 up."""
    secret: bool = False
    most: Figure = 0
    """If above 0, no chance is higher."""
    noticed_past: Figure = 0
    """If above 0, a roll of more than so many times the chance is noticed."""
    aliases: tuple[str, ...] = ()
    otherwise: str = ""
    """The check that is made in its place by one who cannot try it."""


class Terrain(Value, frozen=True):
    """A kind of country."""

    pace: Figure
    """The miles covered here for every 6 on open ground."""
    lost: Figure
    wandering: Figure
    """Each is the face of 1d6 up to which it happens, on any day."""
    cover: Figure = 0
    """Added to the percentage chance of getting away."""
    aliases: tuple[str, ...] = ()


class Evasion(Value, frozen=True):
    """The percentage chance of getting away outdoors, with at least so many fleeing and so many pursuers."""

    fleeing: Figure
    pursuers: Figure
    chance: Figure


class RateUpTo(Value, frozen=True):
    """A movement rate, and the most that goes with it: a weight in coins, or an armour's points of AC."""

    most: Weight
    rate: Figure


class Loads(Value, frozen=True):
    """What things weigh, in coins, and how they slow their bearer."""

    by_weight: Annotated[tuple[RateUpTo, ...], Meta(min_length=1)]
    """Under detailed load, the first row that is met applies. Under either, nobody moves past the last."""
    by_armor: Annotated[tuple[RateUpTo, ...], Meta(min_length=1)]
    """The same, under basic load."""
    laden_from: Weight
    laden_penalty: Figure
    """Under basic load, so many coins take so much from the rate."""
    armor_per_point: Weight
    heaviest_armor: Weight
    shield: Weight
    other_gear: Weight


class Adventuring(Value, frozen=True):
    load: Loads
    checks: dict[str, CheckRow]
    terrain: dict[str, Terrain]
    evasion: Annotated[tuple[Evasion, ...], Meta(min_length=1)]
    """The last row that is met applies."""
    speed_for_a_mile: Annotated[int, Meta(ge=1, le=1000)]
    """The movement rate that makes one mile a day."""
    road_percent: Figure
    forced_march_percent: Figure
    rest_after_days: Figure
    twice_as_fast: Figure
    """Added to the chance of evasion if those fleeing are twice as fast, and taken from it if the pursuers are."""
    least_evasion: Figure
    caught_percent: Figure
    bait_chance: Figure
