"""Says how things stood when play stopped, the most pressing first."""

from collections.abc import Iterator

from msgspec.structs import replace

from analytics.report.english import as_sentence, in_round
from analytics.report.facts.shapes import Session
from analytics.report.names import introduced, referred_to
from analytics.report.wording.fights import standing_foes
from ledger.core.phrases import sheets
from ledger.model.combatant import PARTY, Combatant
from ledger.model.redacted import has_figures

_AWAY = {"captive": ("is in enemy hands", "are in enemy hands"), "fled": ("has fled", "have fled")}


def stopped(session: Session) -> Iterator[str]:
    return map(as_sentence, (*_fight(session), *_away(session), *_health(session)))


def _fight(session: Session) -> Iterator[str]:
    state = session.end
    if state.fight.open:
        foes = standing_foes(session.fights[-1]) if session.fights else []
        when = f"{in_round(state.round.number)} of a fight" if state.round.number else "in the middle of a fight"
        yield f"{when}, with {introduced(foes)} still standing" if foes else when


def _away(session: Session) -> Iterator[str]:
    living = [each.one for each in session.party if not each.one.dead]
    for absence, (one, many) in _AWAY.items():
        if away := [each for each in living if each.absence == absence]:
            yield f"{introduced(away)} {many if away[1:] else one}"


def _health(session: Session) -> Iterator[str]:
    state = session.end
    party = [one for one in state.on_stage.values() if one.side == PARTY and has_figures(one) and not one.dead]
    well = []
    for one in party:
        unlit = replace(one, conditions=tuple((mark, ends) for mark, ends in one.conditions if not mark.light))
        marks = ", ".join(each.lower() for each in sheets.troubles(state, unlit))
        if one.hp < one.sheet.max_hp or marks:
            yield f"{referred_to([one], party)} has {one.hp}/{one.sheet.max_hp} hp{f', {marks}' if marks else ''}"
        else:
            well.append(one)
    if well:
        yield f"{_the_well(session, well, party)} unhurt"


def _the_well(session: Session, well: list[Combatant], party: list[Combatant]) -> str:
    """Return the subject and verb for those who are unhurt, such as "the rest are"."""
    if len(well) == 1:
        return f"{referred_to(well, party)} is"
    if len(well) < len(party) or any(_away(session)):
        return "the rest are"
    return "the survivors are" if session.fallen else "everyone is"
