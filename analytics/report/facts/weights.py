"""Weighs how much each moment mattered, and so finds where a fight turned."""

from analytics.report.facts.shapes import Fight, MomentKind, Score, StoryMoment

_WEIGHTS: dict[MomentKind, float] = {
    "death": 100,
    "level": 70,
    "revival": 65,
    "drain": 65,
    "near": 40,
    "turncoat": 35,
    "save": 25,
    "break": 24,
    "disarm": 22,
    "capture": 20,
    "turning": 20,
    "breakage": 18,
    "hold": 16,
    "rout": 14,
    "knockout": 12,
    "collapse": 10,
    "spell": 8,
    "kill": 5,
    "blow": 4,
}
_PUTS_OUT = ("kill", "knockout", "collapse", "hold", "rout", "turning")
_WHOLE_SIDE = 40
"""This weight is added for putting all of one side out of the fight at a stroke."""
_ONE_OF_OURS = 15
_CANNOT_TURN = ("near", "level", "capture", "revival")


def weigh(moment: StoryMoment, fight: Fight | None = None) -> None:
    """Set the moment's weight."""
    weight, first = _WEIGHTS[moment.kind], next(iter(moment.targets), None)
    ours = moment.befell_ours
    if moment.kind == "save":
        weight += (1 - (moment.chance or 0.5)) * (25 if moment.condition == "death" else 10)
    elif moment.kind == "near":
        weight += 10 / moment.amount
    elif moment.kind == "spell" and moment.cause == "damage":
        weight += min(20, moment.amount)
    elif moment.kind == "death" and first and not first.sheet.player:
        weight -= 20
    elif moment.kind == "revival" and not ours:
        weight /= 3
    elif moment.kind in (*_PUTS_OUT, "capture") and ours:
        weight += _ONE_OF_OURS
    if fight and moment.kind in (*_PUTS_OUT, "death", "disarm", "break"):
        weight += _WHOLE_SIDE * _share(moment, fight) / (2 if moment.kind in ("disarm", "break") else 1)
    moment.weight = round(weight, 1)


def _share(moment: StoryMoment, fight: Fight) -> float:
    """Return the share of their side's might that the moment's targets had.

    Might is judged by the damage that each dealt and took, which players know too.
    """

    def might(who: str) -> int:
        score = fight.scores.get(who, Score())
        return 4 + score.dealt + score.taken

    side = sum(map(might, fight.on_stage.keys() - fight.foes if moment.befell_ours else fight.foes))
    return min(1, sum(might(one.id) for one in moment.targets) / max(1, side))


def turning_point(fight: Fight) -> StoryMoment | None:
    """Return the weightiest moment that went the winner's way. In a defeat, return the party's first loss."""
    able = [each for each in fight.moments if each.kind not in _CANNOT_TURN]
    if fight.outcome == "won":
        able = [each for each in able if each.good]
    elif fight.outcome in ("lost", "retreat"):
        able = [each for each in able if not each.good]
        if losses := [each for each in able if each.kind in (*_PUTS_OUT, "death")]:
            return losses[0]
    return max(able, key=lambda each: each.weight, default=None)
