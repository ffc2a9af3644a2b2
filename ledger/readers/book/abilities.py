"""Decides which of a monster's powers come with which blow, and which are for `use`."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.model import limits
from ledger.model.book import AttackFigures, BlowFigures, BlowRider, PowerFigures, SpecialFigures
from ledger.model.effects import Power
from ledger.readers.effects.building import build_power

ON_A_HIT = ("paralysis", "poison", "petrification", "drain")
_ONLY_IDENTIFY_A_POWER = {"topic", "written", "by", "by_stems", "of_levels"}


class Abilities:
    """Joins a power that is named beside an attack with the figures that it is given after "Special"."""

    def __init__(self, attacks: AttackFigures, specials: SpecialFigures) -> None:
        self.attacks, self.specials = attacks, specials
        self._ruled = {each.name for each in specials.abilities}
        """Words that only name one of these need no reminder."""

    def on_hit(self, blow: BlowFigures, riders: Sequence[BlowRider]) -> tuple[Power, ...]:
        """Return the powers that come with a blow: those of its riders, of its name, and of the specials."""
        implied = [self._power(each, each.topic) for each in self._unclaimed() if blow in self._blows_with(each)]
        riders = [rider for rider in riders if rider.power or rider.text not in self._ruled]
        if implied:
            riders = [rider for rider in riders if not rider.see_below]
        named = [self._rider_power(rider) for rider in riders]
        if blow.own_power and blow.own_power.topic not in {rider.power.topic for rider in riders if rider.power}:
            named.append(self._power(blow.own_power, blow.own_power.topic))
        return tuple(dict.fromkeys([*named, *implied]))

    def for_use(self) -> tuple[Power, ...]:
        """Return the powers that come with no blow, one for each name."""
        found = [
            self._power(each.figures, each.power.name) if each.figures else each.power for each in self.attacks.blowless
        ]
        if not any(each.name == "breath" and each.effect for each in found):
            found += [self._power(each, "breath") for each in self.specials.powers if each.topic == "breath"]
        found += [
            self._power(each, "gaze" if _is_gaze(each) else each.topic)
            for each in self._unclaimed()
            if not self._blows_with(each)
        ]
        found += [*self.specials.own_powers, *(each.power for each in self.specials.unruled)]
        if self.specials.regeneration and not self.specials.regeneration.hp:
            found.append(Power("regenerates", None, "regenerates"))
        by_name: dict[str, Power] = {}
        for each in found:
            first = by_name.setdefault(each.name, each)
            said = first.reminder if each.reminder in first.reminder else f"{first.reminder}; {each.reminder}"
            by_name[each.name] = replace(first if first.effect else each, reminder=said.strip("; "))
        return tuple(
            each for each in by_name.values() if each.effect or self._ruled.isdisjoint((each.name, each.reminder))
        )

    def _rider_power(self, rider: BlowRider) -> Power:
        if rider.power:
            return self._power(rider.power, rider.power.topic)
        return rider.own_power or Power(rider.text[: limits.NAME], None, rider.text)

    def _power(self, own: PowerFigures, name: str) -> Power:
        """Build a power from all that is said of it. A later special wins, and the attack's own words win over all."""
        specials = [each for each in self.specials.powers if (each.topic, _is_gaze(each)) == (own.topic, _is_gaze(own))]
        figures = own
        for each in specials if own in specials else [*specials, own]:
            figures = replace(figures.overlaid(each), written=figures.written | each.written)
        described = specials if own.topic == "breath" else figures.stated().keys() - _ONLY_IDENTIFY_A_POWER
        if not described and (doubts := self._doubts(own)):
            return Power(name, None, "; ".join(filter(None, [figures.written.get("damage"), *doubts])))
        return build_power(figures, name)

    def _doubts(self, power: PowerFigures) -> list[str]:
        """Return what is said of a power and was not understood. It may mean that the defaults are wrong here."""
        return [
            each.text
            for each in self.specials.unruled
            if power.topic in each.about and not (power.of_levels and each.drains_no_levels)
        ]

    def _unclaimed(self) -> list[PowerFigures]:
        """Return the specials' gazes, and their powers for a hit that no blow names."""
        named = [blow.own_power for blow in self.attacks.blows]
        named += [rider.power for blow in self.attacks.blows for rider in blow.riders]
        claimed = {power.topic for power in named if power}
        on_a_hit = (each for each in self.specials.powers if each.topic in ON_A_HIT)
        return [each for each in on_a_hit if _is_gaze(each) or each.topic not in claimed]

    def _blows_with(self, power: PowerFigures) -> Sequence[BlowFigures]:
        """Return the blows that an unclaimed power comes with. If that is in doubt there are none."""
        blows, by_touch = self.attacks.blows, not power.by or power.by == "touch"
        if _is_gaze(power):
            return []
        if named := [blow for blow in blows if set(power.by_stems or ()).intersection(blow.stems)]:
            return named
        if marked := [blow for blow in blows if any(rider.see_below for rider in blow.riders)]:
            return marked
        if len(blows) == 1 and (by_touch or blows[0].unnamed):
            return blows
        if not by_touch:
            return []
        if power.topic == "poison":
            venomous = [blow for blow in blows if blow.venomous]
            return venomous if len(venomous) == 1 else []
        return [blow for blow in blows if not blow.by_weapon]


def _is_gaze(power: PowerFigures) -> bool:
    return power.by == "gaze"
