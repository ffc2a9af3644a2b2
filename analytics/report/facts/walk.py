"""Walks once through a session's steps, and keeps the facts that a report tells."""

from collections.abc import Iterable, Iterator, Sequence

from analytics.report.facts import fights, rulings, weights
from analytics.report.facts.attendance import Attendance
from analytics.report.facts.changes import CombatantChange, changes, someone
from analytics.report.facts.gains import GainsCounter
from analytics.report.facts.moments import moments
from analytics.report.facts.shapes import (
    Casting,
    Character,
    Fight,
    Interval,
    Passage,
    RulingSummary,
    Session,
    StoryMoment,
    StoryNote,
)
from analytics.report.names import introduced, is_numbered, referred_to
from ledger.core.phrases.supplies import next_level_xp
from ledger.core.transition import GameTransition
from ledger.game.give import Give
from ledger.game.money.pay import Pay, PayWages
from ledger.game.notes import Note, Noted
from ledger.game.roll import Roll
from ledger.game.shopping import Buy, Sell
from ledger.game.spells.cast import SpellCast
from ledger.game.tallies import Tallied, Tally
from ledger.game.travel import DayTravelled
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import ALLIES, PARTY, XP, Combatant
from ledger.model.disputes import Dispute
from ledger.model.redacted import SOMETHING, has_figures
from ledger.model.state import State
from ledger.queries.audience.view import View
from ledger.queries.disputes import hearings

_NO_STORY = (Note, Roll, Give, Tally, Buy, Sell, Pay, PayWages)


def chosen(view: View, numbers: range | None) -> range:
    """Return those of the session numbers that exist. None stands for the latest session."""
    latest = max(1, view.now().session.number)
    if numbers and numbers.start > latest:
        raise Refusal(f"There is no session {numbers.start}.", f"The latest is {latest}.")
    return range(numbers.start, min(numbers.stop, latest + 1)) if numbers else range(latest, latest + 1)


def session(view: View, number: int) -> Session:
    return next(sessions(view, range(number, number + 1)))


def sessions(view: View, numbers: range) -> Iterator[Session]:
    """Yield the facts of each session. Each holds its steps, so do not keep all those of a long campaign."""
    began = 0
    for number, steps in _by_session(view.steps(session=numbers.start)):
        closing = next((step.version for step in steps if _ends_session(step)), None)
        ended = closing.order_key[0] if closing else view.last_action
        if number >= numbers.start:
            found = _walk(number, steps)
            # The one that `session end` printed, so that it can be compared with the chat.
            found.receipt = str(view.receipt(closing.action if closing else None))
            found.rulings += _disputes(view, steps, range(began + 1, ended + 1))
            found.rulings += _amendments(view, number, began, ended, max(ended, steps[-1].version.order_key[0]))
            yield found
        if number + 1 >= numbers.stop:
            return
        began = ended


def _ends_session(step: GameTransition) -> bool:
    return step.before.session.open and not step.after.session.open


def _by_session(steps: Iterable[GameTransition]) -> Iterator[tuple[int, list[GameTransition]]]:
    """Group steps by their session. One is complete only when the next begins, since an award may come in between."""
    waiting: dict[int, list[GameTransition]] = {}
    for step in steps:
        waiting.setdefault(step.session, []).append(step)
        if step.in_session and (earliest := min(waiting)) < step.session:
            yield earliest, waiting.pop(earliest)
    yield from sorted(waiting.items())


def _disputes(view: View, steps: list[GameTransition], numbers: range) -> Iterator[RulingSummary]:
    """Return the disputes that were raised or settled in a session, or that are of one of its rulings."""
    actions = {step.version.action for step in steps}

    def belongs(dispute: Dispute) -> bool:
        answer = dispute.settlement.action if dispute.settlement else None
        amended_in_it = answer in dispute.amendments and answer in numbers
        return amended_in_it or not actions.isdisjoint((dispute.ruling, dispute.action, answer))

    return map(rulings.dispute, hearings(view, belongs))


def _amendments(view: View, number: int, began: int, ended: int, last: int) -> Iterator[RulingSummary]:
    """Yield the amendments that were made in a session, or that changed it."""
    for made in view.amendments(began, last):
        made_in_it, changes = made.version.action <= ended, made.changes()
        changed_it = any(change.step.session == number for change in changes)
        belongs = bool(changes) and (made_in_it or changed_it)
        if belongs and (told := rulings.amendment(made, _in_a_story, same_evening=made_in_it and changed_it)):
            yield told


def _in_a_story(group: Sequence[Combatant]) -> str:
    return referred_to(group) if len(group) == 1 and not is_numbered(group[0]) else introduced(group)


def _walk(number: int, steps: Iterable[GameTransition]) -> Session:
    found, attendance, gains = Session(number, State()), Attendance(), GainsCounter()
    fight: Fight | None = None
    for step in steps:
        if step.in_session or not found.date:
            found.end = step.after
        if _is_in_no_story(step):
            continue
        changed = changes(step)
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
        _count_time(found, step)
        if not found.passages or found.passages[-1].fight is not fight:
            found.passages.append(Passage(fight, []))
        found.passages[-1].steps.append(step)
        found.people |= {**step.after.on_stage, **{now.id: now for _, now in changed}}
        attendance.see(step)
        gains.count(step)
        fights.keep_score(found.scores, step)
        _count_losses(found, changed)
        _keep_rulings_notes_and_spells(found, step, fight)
    for each in found.fights:
        fights.finish(each)
    found.gains, found.slain = gains.gains, _slain(found)
    found.story = [each for each in found.story if not isinstance(each, Interval) or each.days]
    found.party = [_character(found, found.people[who]) for who in attendance.party()]
    return found


def _is_in_no_story(step: GameTransition) -> bool:
    """Return True for the GM's notes, dice and the party's shopping between sessions."""
    ahead_of_its_session = step.session > step.after.session.number > 0
    is_xp = any(isinstance(event, Tallied) and event.word == XP for event in step.version.events)
    return ahead_of_its_session and not is_xp and isinstance(step.version.declared.command, _NO_STORY)


def _count_time(found: Session, step: GameTransition) -> None:
    """Add the turns that passed in the step, and the miles travelled, to the story."""
    if turns := step.after.turns - step.before.turns if step.before.rulebook else 0:
        miles = sum(event.miles for event in step.version.events if isinstance(event, DayTravelled))
        if found.story and isinstance(latest := found.story[-1], Interval):
            latest.turns += turns
            latest.miles += miles
        else:
            found.story.append(Interval(turns, miles))


def _slain(found: Session) -> list[Combatant]:
    """Return the enemies who died and stayed dead."""
    slain: dict[object, Combatant] = {}
    for moment in found.moments:
        for one in moment.targets:
            if moment.kind == "revival":
                slain.pop(one.id, None)
            elif moment.kind == "kill" and not moment.befell_a_friend:
                # The unseen cannot be told apart, so each of their deaths is another's.
                slain[object() if one.id == SOMETHING.id else one.id] = one
    return list(slain.values())


def _between_fights(found: Session, changed: list[CombatantChange], happened: list[StoryMoment]) -> None:
    """Add moments that happened outside any fight to the story."""
    for moment in happened:
        moment.befell_a_friend = bool(moment.targets) and all(_is_a_friend(found, one) for one in moment.targets)
        weights.weigh(moment)
    found.story += happened
    # What is done with the beaten belongs to the fight in which they were beaten.
    for was, now in changed:
        if (now.dead != was.dead or now.absence == "captive") and now.id != SOMETHING.id:
            for fight in [each for each in found.fights if now.id in each.foes][-1:]:
                fight.fates[now.id] = fights.fate(now, foe=True)


def _is_a_friend(found: Session, one: Combatant) -> bool:
    """Return True for an ally, or for someone else who was no enemy in their last fight."""
    fought = [fight for fight in found.fights if one.id in fight.on_stage]
    return one.side != PARTY and (one.id not in fought[-1].foes if fought else one.side == ALLIES)


def _count_losses(found: Session, changed: list[CombatantChange]) -> None:
    """Bring the lists of the fallen and of prisoners up to date."""
    for was, now in changed:
        if was.dead and not now.dead:
            found.fallen = [one for one in found.fallen if one.id != now.id]
        elif now.dead and not was.dead and now.side == PARTY:
            found.fallen.append(now)
        if now.side != PARTY and (now.absence == "captive") != (was.absence == "captive"):
            found.prisoners = [one for one in found.prisoners if one.id != now.id]
            if now.absence == "captive" and not now.dead:
                found.prisoners.append(now)


def _keep_rulings_notes_and_spells(found: Session, step: GameTransition, fight: Fight | None) -> None:
    """Keep the step's ruling, its notes and its spells."""
    action, remarks = step.version.action, step.version.declared.remarks
    if ruled := rulings.ruling(step, _in_a_story):
        found.rulings.append(ruled)
    for event in step.version.events:
        if isinstance(event, Noted) and not ruled:
            # A note made before anything has happened in a fight sets the scene, so it goes ahead of the fight.
            at = len(found.story) - 1 if fight and not fight.moments else len(found.story)
            found.story.insert(at, StoryNote(action, event.text, remarks.secret))
        elif isinstance(event, SpellCast) and (caster := someone(step, event.who)):
            found.spells.append(Casting(action, caster, event.spell, event.lost))


def _character(found: Session, one: Combatant) -> Character:
    needed = next_level_xp(found.end.rules, one) if has_figures(one) else None
    return Character(one, found.gains.xp[one.id], one.tallies.get(XP, 0), needed)
