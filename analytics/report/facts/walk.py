"""One walk through a session's steps, keeping what a report tells."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from analytics.report.facts import fights, gains, rulings, weights
from analytics.report.facts.attendance import Attendance
from analytics.report.facts.changes import Change, changes, someone
from analytics.report.facts.moments import moments
from analytics.report.facts.shapes import Casting, Character, Fight, Moment, Note, Passage, Session
from ledger.history.fold import Step
from ledger.model.combatant import PARTY, XP, Combatant
from ledger.model.events import Noted, SpellCast
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.views.audience.seen import SOMETHING, has_figures
from ledger.views.audience.view import View
from ledger.views.phrases.supplies import next_level_xp


def chosen(view: View, numbers: range | None) -> range:
    """Those of them that there are. None stands for the latest."""
    latest = max(1, view.now().session.number)
    if numbers and numbers.start > latest:
        raise Refusal(f"There is no session {numbers.start}.", f"The latest is {latest}.")
    return range(numbers.start, min(numbers.stop, latest + 1)) if numbers else range(latest, latest + 1)


def session(view: View, number: int) -> Session:
    return next(sessions(view, range(number, number + 1)))


def sessions(view: View, numbers: range) -> Iterator[Session]:
    """Each holds its steps, so a long campaign is best not kept whole."""
    began = 0
    for number, steps in groupby(view.steps(session=numbers.start), lambda step: step.session):
        if number < numbers.start:
            began = max(step.version.place[0] for step in steps)
            continue
        found = _walk(number, steps)
        last = found.passages[-1].steps[-1]
        closed = last.before.session.open and not last.after.session.open
        ended = last.version.place[0] if closed else view.last_action
        # The one that `session end` printed, so that it can be compared with the chat.
        found.receipt = str(view.receipt(last.version.action if closed else None))
        told = (rulings.amendment(made, subject) for made, subject in view.amendments(began, ended))
        found.rulings += filter(None, told)
        yield found
        if number + 1 >= numbers.stop:
            return
        began = ended


def _walk(number: int, steps: Iterable[Step]) -> Session:
    found, attendance = Session(number, State()), Attendance()
    fight: Fight | None = None
    for step in steps:
        found.end, changed = step.after, changes(step)
        if step.after.session.open and not found.date:
            found.title, found.date = step.after.session.title, step.played[:10]
        if step.fight is None:
            fight = None
        elif fight is None or fight.number != step.fight:
            found.story.append(fight := fights.begin(step))
        if fight:
            fights.follow(fight, step, changed, moments(step, changed))
        else:
            _between_fights(found, changed, moments(step, changed))
        if not found.passages or found.passages[-1].fight is not fight:
            found.passages.append(Passage(fight, []))
        found.passages[-1].steps.append(step)
        found.people |= {**step.after.cast, **{now.id: now for _, now in changed}}
        attendance.see(step)
        gains.count(found.gains, step)
        fights.keep_score(found.scores, step)
        _count_losses(found, changed)
        _keep_words(found, step, fight)
    for each in found.fights:
        fights.finish(each)
    found.party = [_character(found, found.people[who]) for who in attendance.party()]
    return found


def _between_fights(found: Session, changed: list[Change], happened: list[Moment]) -> None:
    for moment in happened:
        weights.weigh(moment)
    found.story += happened
    # What is done with the beaten belongs to the fight in which they were beaten.
    for was, now in changed:
        if (now.dead != was.dead or now.absence == "captive") and now.id != SOMETHING.id:
            for fight in [each for each in found.fights if now.id in each.foes][-1:]:
                fight.fates[now.id] = fights.fate(now, foe=True)


def _count_losses(found: Session, changed: list[Change]) -> None:
    for was, now in changed:
        if was.dead and not now.dead:
            found.fallen, found.slain = (
                [one for one in each if one.id != now.id] for each in (found.fallen, found.slain)
            )
        elif now.dead and not was.dead:
            (found.fallen if now.side == PARTY else found.slain).append(now)
        if now.side != PARTY and (now.absence == "captive") != (was.absence == "captive"):
            found.prisoners = [one for one in found.prisoners if one.id != now.id]
            found.prisoners += [now] * (now.absence == "captive" and not now.dead)


def _keep_words(found: Session, step: Step, fight: Fight | None) -> None:
    action, remarks = step.version.action, step.version.declared.remarks
    if ruled := rulings.ruling(step):
        found.rulings.append(ruled)
    for event in step.version.events:
        if isinstance(event, Noted) and not ruled:
            # One made before a fight has come to anything sets its scene.
            at = len(found.story) - bool(fight and not fight.moments)
            found.story.insert(at, Note(action, event.text, remarks.secret))
        elif isinstance(event, SpellCast) and (caster := someone(step, event.who)):
            found.spells.append(Casting(action, caster, event.spell, event.lost))


def _character(found: Session, one: Combatant) -> Character:
    needed = next_level_xp(found.end.rules, one) if has_figures(one) else None
    return Character(one, found.gains.xp[one.id], one.tallies.get(XP, 0), needed)
