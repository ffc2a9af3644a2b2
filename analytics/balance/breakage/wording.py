"""Puts the answer to `calibrate` into words."""

from collections.abc import Iterator
from typing import get_args

from analytics.balance.breakage.calibration import ENOUGH_OCCASIONS, Calibration
from analytics.balance.breakage.exposure import RateUnit
from analytics.rate_words import in_sessions, one_in
from ledger.model.words import counted


def findings(found: Calibration) -> Iterator[str]:
    seen, today, (scale, nearest) = found.exposure, found.exposure.rule, found.answer
    rolls = counted(seen.attacks, "attack roll")
    if nearest is None:
        yield f"No data to go on: in {rolls}, no fumble or kill put a weapon at risk. Play some fights first."
        return
    yield f"In {rolls}, a fumble or a kill put a weapon at risk {counted(seen.occasions.total(), 'time')}."
    yield (
        f"They were made in {counted(len(seen.sessions), 'session')}, "
        f"and {seen.melee:,} of them in melee with a weapon that can break."
    )
    yield f"Today {_gives(found, today.scale) if today.is_on else 'breakage is off'}."
    if scale is None:
        yield f"{found.wanted} cannot be reached. At the nearest, {_gives(found, nearest)}."
    else:
        yield from (f"For {found.wanted}, {_gives(found, scale)}. To use it:", f"  {found.command(scale)}")
    if found.for_melee.scale not in (None, scale):
        melee = found.wanted._replace(unit="melee weapon roll")
        yield f"For {melee}, which leaves out claws, missiles and magic weapons:"
        yield f"  {found.command(found.for_melee.scale)}"


def _gives(found: Calibration, scale: int) -> str:
    rolls, melee, sessions = (found.exposure.one_in(scale, unit) for unit in get_args(RateUnit))
    if not (rolls and sessions):
        return f"breakage_scale {scale} gives no breakage"
    of_melee = f" (1 in {one_in(melee)} melee weapon rolls)" if melee else ""
    often = f"{one_in(rolls)} attack rolls{of_melee}, {in_sessions(sessions)}"
    return f"breakage_scale {scale} gives 1 breakage in {often}"


def warnings(found: Calibration) -> list[str]:
    seen, said = found.exposure, []
    if 0 < seen.occasions.total() < ENOUGH_OCCASIONS:
        said.append(f"With so few fumbles and kills this is rough. Ask again once there are {ENOUGH_OCCASIONS}.")
    if seen.unseen:
        said.append(f"Misses announced without the face ({seen.unseen:,}) count as no fumble, as they do in play.")
    if seen.undecidable:
        said.append(f"{counted(seen.undecidable, 'action')} could not be decided again; `audit` tells why.")
    return said
