"""Limits effects, such as sleep and turning, that touch only so many hit dice."""

from collections.abc import Sequence

from ledger.core.decision import Decision, amount_of
from ledger.core.dice_supply import Ask
from ledger.dice.chances import spread
from ledger.dice.notation import parse
from ledger.model.combatant import Combatant
from ledger.model.effects import Quota
from ledger.model.ids import Id


def left_out(
    decision: Decision, quota: Quota, targets: Sequence[Combatant], by: Combatant | None, alone: bool
) -> dict[Id, str]:
    """Roll the hit dice affected, and return the targets that they do not cover, each with the reason.

    The weakest are covered first. A target that is `alone` may be one plus over the limit, as a 4+1 HD ogre is for
    sleep.
    """
    too_big = [one for one in targets if quota.most is not None and _hit_dice(one) > (quota.most, 0)]
    if alone and too_big and _hit_dice(too_big[0]) == (quota.most, 1):
        return {}
    out = {one.id: "too_many_hd" for one in too_big}
    fitting = sorted((one for one in targets if one.id not in out), key=_quota_used)
    if fitting:
        dice = parse(quota.dice)
        left = dice if isinstance(dice, int) else amount_of(decision.roll("hd", by, dice))
        for one in fitting:
            if _quota_used(one) > left and not (quota.at_least_one and one is fitting[0]):
                out[one.id] = "hd_ran_out"
            left -= _quota_used(one)
    return out


def too_many(decision: Decision, most: str, targets: Sequence[Combatant], by: Combatant | None) -> dict[Id, str]:
    """Return those who are named after the most that an effect can touch. Its dice are rolled only if that matters."""
    dice = parse(most)
    number = min(spread(dice).ways)
    if len(targets) > number and not isinstance(dice, int):
        ask = Ask("targets", by.id if by else None, by.name if by else "", dice, takes_bare=lambda face: False)
        number = amount_of(decision.ask(ask))
    return {one.id: "too_many" for one in targets[number:]}


def _hit_dice(one: Combatant) -> tuple[int, int]:
    """Return the target's level or whole hit dice, and the plus after those."""
    return one.rank, 0 if one.sheet.class_name else one.sheet.hit_dice.plus


def _quota_used(one: Combatant) -> int:
    """Return how many hit dice of the quota the target uses up."""
    return max(1, one.rank)
