"""Finds the `breakage_scale` at which a campaign's own fumbles and kills would break weapons as often as wanted."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from analytics.balance.breakage.exposure import SCALES, Exposure, RateUnit, exposure
from ledger.model.words import counted
from ledger.store.history import CampaignHistory

ENOUGH_OCCASIONS = 30
"""With fewer fumbles and kills than this, their count alone is uncertain by more than a third."""


class Wanted(NamedTuple):
    """The rate that the GM asked for: one breakage in `number` units."""

    number: int
    unit: RateUnit

    def __str__(self) -> str:
        return f"1 in {counted(self.number, self.unit)}"


class ScaleFound(NamedTuple):
    """The scale that gives a wanted rate. `scale` is None if no scale does."""

    scale: int | None = None
    nearest: int | None = None
    """The scale that comes closest, even if the rate is out of reach."""


@dataclass(frozen=True)
class Calibration:
    """The answer to `calibrate`."""

    wanted: Wanted
    exposure: Exposure
    answer: ScaleFound
    for_melee: ScaleFound
    """The answer when only attack rolls that can break a weapon count. It is empty for a rate in sessions."""

    def command(self, scale: int | None) -> str | None:
        """Return the line that would put this scale in force."""
        switch = "" if self.exposure.rule.is_on else "breakage=on "
        return f"rules set {switch}breakage_scale={scale}" if scale else None

    def figures(self) -> dict[str, Any]:
        seen, today, (scale, nearest) = self.exposure, self.exposure.rule, self.answer
        current = today.scale if today.is_on else None
        by_session = self.wanted.unit == "session"
        return {
            "breakage_scale": scale,
            "wanted_one_in": None if by_session else self.wanted.number,
            "nearest_scale": nearest,
            "one_in": seen.one_in(nearest),
            "attacks": seen.attacks,
            "occasions": seen.occasions.total(),
            "few": seen.occasions.total() < ENOUGH_OCCASIONS,
            "current_scale": today.scale,
            "current_one_in": seen.one_in(current),
            "command": self.command(scale),
            "melee_rolls": seen.melee,
            "melee_one_in": seen.one_in(nearest, "melee weapon roll"),
            "current_melee_one_in": seen.one_in(current, "melee weapon roll"),
            "melee_scale": self.for_melee.scale,
            "sessions": len(seen.sessions),
            "wanted_every": self.wanted.number if by_session else None,
            "every": seen.one_in(nearest, "session"),
            "current_every": seen.one_in(current, "session"),
            "unknown": seen.unseen,
        }


def calibrate(history: CampaignHistory, wanted: Wanted) -> Calibration:
    seen = exposure(history)
    for_melee = (
        ScaleFound() if wanted.unit == "session" else _scale_for(seen, wanted._replace(unit="melee weapon roll"))
    )
    return Calibration(wanted, seen, _scale_for(seen, wanted), for_melee)


def _scale_for(seen: Exposure, asked: Wanted) -> ScaleFound:
    """Find the scale whose expected number of breakages is nearest to the wanted one."""
    wanted = Fraction(seen.count(asked.unit), asked.number)
    if not seen.occasions or not wanted:
        return ScaleFound()

    def least_giving(breakages: Fraction) -> int:
        return SCALES[bisect_left(SCALES, breakages, key=seen.breakages)]

    if wanted > (most := seen.breakages(SCALES[-1])):
        return ScaleFound(None, least_giving(most))
    above = least_giving(wanted)
    under = seen.breakages(above - 1)
    if not under:
        # It is rarer than anything short of never.
        return ScaleFound(above if seen.breakages(above) == wanted else None, above)
    scale = above if seen.breakages(above) - wanted <= wanted - under else above - 1
    return ScaleFound(scale, scale)
