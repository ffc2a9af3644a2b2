"""Says in a line what mattered most in a session. How it came about is left to the story."""

from collections.abc import Iterator

from analytics.report.english import as_sentence, odds, pick, so_many
from analytics.report.facts.shapes import Fight, Session, StoryMoment
from analytics.report.names import introduced, referred_to
from analytics.report.wording import fights, spoils
from ledger.model.words import listed

_MOST = 3


def lead(session: Session) -> str:
    if not session.date:
        return "Nothing has been played yet."
    found = [*_headlines(session)] or [_plain(session)]
    ready = [each.one for each in session.party if each.gained and each.next_level_at and each.xp >= each.next_level_at]
    if living := [one for one in ready if not one.dead]:
        found.append(f"{introduced(living)} can go up a level")
    return " ".join(map(as_sentence, found[:_MOST]))


def _headlines(session: Session) -> Iterator[str]:
    """Yield the session's big news as clauses, the gravest first."""
    dead = {one.id for one in session.fallen}
    if dead and all(each.one.dead for each in session.party) and len(dead) > 1:
        yield f"nobody survived: {introduced(session.fallen)} are dead"
        return
    if dead:
        yield f"{introduced(session.fallen)} {'is' if len(dead) == 1 else 'are'} dead"
    ours = {each.one.id for each in session.party} - dead
    moments = [each for each in session.moments if each.targets and each.targets[0].id in ours]

    def whom(kind: str) -> str:
        return introduced({one.id: one for each in moments if each.kind == kind for one in each.targets}.values())

    if revived := whom("revival"):
        yield f"{revived} came back from the dead"
    yield from _levels(moments)
    if drained := sum(each.amount for each in moments if each.kind == "drain"):
        yield f"{whom('drain')} lost {'a level' if drained == 1 else 'levels'} to energy drain"
    if taken := whom("capture"):
        yield f"{taken} fell into enemy hands"
    yield from [_defeat(fight) for fight in session.fights if fight.outcome in ("lost", "retreat") and fight.foes][:1]
    close = [each for each in moments if each.kind == "near" or (each.kind == "save" and each.weight >= 40)]
    if close and not any(one.sheet.player for one in session.fallen):
        yield _close_call(max(close, key=lambda each: each.weight))
    if session.end.fight.open and session.fights and (foes := _standing(session.fights[-1])):
        yield f"the fight with {foes} is not over"


def _levels(moments: list[StoryMoment]) -> Iterator[str]:
    latest = {each.targets[0].id: each for each in moments if each.kind == "level"}.values()
    if levels := sorted({each.amount for each in latest}, reverse=True):
        groups = [(introduced(each.targets[0] for each in latest if each.amount == level), level) for level in levels]
        yield "; ".join(f"{names} reached level {level}" for names, level in groups)


def _defeat(fight: Fight) -> str:
    foes = introduced(fights.foes(fight))
    return f"the party fled from {foes}" if fight.outcome == "retreat" else f"the party was beaten by {foes}"


def _close_call(moment: StoryMoment) -> str:
    name = introduced(moment.targets)
    if moment.kind == "save":
        return f"{name} cheated death{f', with {odds(moment.chance)}' if moment.chance else ''}"
    left = so_many(moment.amount, "hit point")
    return pick(moment.action, f"{name} came within {left} of falling", f"it was a near thing for {name}")


def _standing(fight: Fight) -> str:
    """Name the foes who are still up."""
    up = fights.standing_foes(fight)
    return referred_to(up) if len(up) == 1 else introduced(up)


def _is_won(fight: Fight) -> bool:
    """Return True if the fight is won, or if no foe is left standing and the GM has yet to type `fight end`."""
    return fight.outcome == "won" or (not fight.over and bool(fight.foes) and not _standing(fight))


def _plain(session: Session) -> str:
    """Return the lead for a session with no big news: the hardest victory, and the haul."""
    haul = listed(spoils.found(session.gains), most=3)
    if won := [fight for fight in session.fights if _is_won(fight)]:
        hardest = max(won, key=lambda fight: sum(score.taken for score in fight.scores.values()))
        beat = f"the party {pick(session.number, 'overcame', 'beat', 'got the better of')} "
        return beat + introduced(fights.foes(hardest)) + (f", and came away with {haul}" if haul else "")
    if haul:
        return f"the party came away with {haul}{'' if session.fights else ', and without a fight'}"
    if beaten := [one for fight in session.fights if fight.outcome == "undecided" for one in fights.beaten_foes(fight)]:
        return f"no fight was won outright, but {introduced(beaten)} {'were' if beaten[1:] else 'was'} beaten"
    return "no fight was won or lost" if session.fights else "no fight was fought"
