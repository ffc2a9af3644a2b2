"""Adds up the facts of every session. A session's steps are dropped once they are counted, to save memory."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from analytics.report.facts.changes import someone
from analytics.report.facts.shapes import Fight, Score, Session, StoryMoment
from analytics.report.facts.walk import sessions
from ledger.core.transition import GameTransition
from ledger.game.attack.blows import Attacked
from ledger.game.harm import Damaged
from ledger.game.saves import SaveRolled
from ledger.kernel.events import OrderKey
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.redacted import SOMETHING, has_figures
from ledger.model.rulebook import Rulebook
from ledger.model.rulings import CERTAIN
from ledger.model.words import without_style
from ledger.queries.audience.view import View


class DatedMoment(NamedTuple):
    """A moment, with the session and any fight in which it happened."""

    moment: StoryMoment
    session: Session
    fight: Fight | None


class Adoption(NamedTuple):
    """One change of the rulebook, or the rules that play began under."""

    session: Session
    in_play: bool
    old: Rulebook | None
    new: Rulebook
    reason: str | None


@dataclass
class CharacterHistory:
    """All that one member of the party has done and suffered."""

    one: Combatant
    """The combatant as last seen."""
    seen_at: OrderKey = ()
    """Where that was in the log. A late award is read with its own session, so steps can come out of order."""
    names: list[str] = field(default_factory=list)
    levels: list[tuple[int, Session]] = field(default_factory=list)
    """The level at which they joined, and each change since, however it came."""
    sessions: list[Session] = field(default_factory=list)
    score: Score = field(default_factory=Score)
    weapons: Counter[str] = field(default_factory=Counter)
    """Their blows, counted by weapon in whatever style, so that shortsword:fencing is a shortsword."""
    hardest: DatedMoment | None = None
    spells: Counter[str] = field(default_factory=Counter)
    moments: list[DatedMoment] = field(default_factory=list)
    """The moments that they brought about, and those that befell them."""


@dataclass
class CampaignFacts:
    """The facts of all the sessions that a chronicle covers."""

    sessions: list[Session] = field(default_factory=list)
    """The last may be only what has been set up for the next."""
    careers: dict[Id, CharacterHistory] = field(default_factory=dict)
    fights: dict[int, tuple[Session, Fight]] = field(default_factory=dict)
    """The last part of each fight, by its number."""
    moments: list[DatedMoment] = field(default_factory=list)
    dead: dict[object, DatedMoment] = field(default_factory=dict)
    """The last death of each combatant who stayed dead, with them as its only target."""
    dealt: DatedMoment | None = None
    """The hardest blow that the party dealt."""
    taken: DatedMoment | None = None
    """The hardest blow that the party took."""
    save: DatedMoment | None = None
    """The party's unlikeliest successful save."""
    adoptions: list[Adoption] = field(default_factory=list)

    @property
    def played(self) -> list[Session]:
        return [each for each in self.sessions if each.date]

    @property
    def fallen(self) -> list[DatedMoment]:
        return [each for each in self.dead.values() if each.moment.kind == "death"]

    @property
    def slain(self) -> list[DatedMoment]:
        return [each for each in self.dead.values() if each.moment.kind == "kill" and not each.moment.befell_a_friend]


def gather(view: View, numbers: range) -> CampaignFacts:
    found = CampaignFacts()
    for session in sessions(view, numbers):
        for fight, steps in session.passages:
            for step in steps:
                _follow_party(found, session, step)
                _keep_records(found, session, fight, step)
                _keep_rules(found, session, step)
        session.passages = []
        found.sessions.append(session)
        found.fights |= {fight.number: (session, fight) for fight in session.fights}
        _credit(found, session)
        for part in session.story:
            if isinstance(part, Fight | StoryMoment):
                fight = part if isinstance(part, Fight) else None
                for moment in part.moments if isinstance(part, Fight) else [part]:
                    _remember(found, DatedMoment(moment, session, fight))
    return found


def _follow_party(found: CampaignFacts, session: Session, step: GameTransition) -> None:
    """Update each career with the names, levels and weapons seen in the step."""
    for one in (*step.after.on_stage.values(), *step.involved()):
        long_dead = one.dead and (step.before.find(one.id) or SOMETHING).dead
        if one.side == PARTY and one.id not in found.careers and not long_dead:
            found.careers[one.id] = CharacterHistory(one)
        if (career := found.careers.get(one.id)) and step.version.order_key >= career.seen_at:
            career.one, career.seen_at = one, step.version.order_key
            if one.name not in career.names:
                career.names.append(one.name)
            if has_figures(one) and [one.sheet.level] != [level for level, _ in career.levels[-1:]]:
                # What is set before their first evening only puts the sheet right.
                earlier = career.levels if career.sessions or step.before.session.open else []
                career.levels = [*earlier, (one.sheet.level, session)]
    for event in step.version.events:
        if isinstance(event, Attacked) and event.who in found.careers:
            found.careers[event.who].weapons[without_style(event.weapon)] += 1


def _keep_records(found: CampaignFacts, session: Session, fight: Fight | None, step: GameTransition) -> None:
    """Update the hardest blows and the unlikeliest save. A record stands until it is beaten."""
    for event in step.version.events:
        if isinstance(event, Damaged) and event.cause == "attack" and event.amount:
            by, target = someone(step, event.by), someone(step, event.who)
            if by and target:
                moment = StoryMoment("blow", by, (target,), event.weapon or "", "attack", amount=event.amount)
                blow = DatedMoment(moment, session, fight)
                if by.side == PARTY and (career := found.careers.get(by.id)):
                    found.dealt, career.hardest = _harder(found.dealt, blow), _harder(career.hardest, blow)
                if target.side == PARTY:
                    found.taken = _harder(found.taken, blow)
        elif isinstance(event, SaveRolled) and event.ruling.passed and event.ruling.chance:
            one, chance = step.find(event.who), event.ruling.chance / CERTAIN
            if one and one.side == PARTY and chance < ((found.save and found.save.moment.chance) or 1):
                save = StoryMoment("save", None, (one,), condition=event.category, chance=chance)
                found.save = DatedMoment(save, session, fight)


def _harder(record: DatedMoment | None, blow: DatedMoment) -> DatedMoment:
    return record if record and record.moment.amount >= blow.moment.amount else blow


def _keep_rules(found: CampaignFacts, session: Session, step: GameTransition) -> None:
    if step.before.rulebook and not found.adoptions:
        found.adoptions.append(Adoption(session, False, None, step.before.rulebook, None))
    if step.after.rules_number != step.before.rules_number:
        old, reason = step.before.rulebook, step.version.declared.remarks.reason
        found.adoptions.append(Adoption(session, step.before.session.open, old, step.after.rules, reason))


def _credit(found: CampaignFacts, session: Session) -> None:
    """Add a session's attendance, scores and spells to each career."""
    for who in {each.one.id for each in session.party} & found.careers.keys():
        found.careers[who].sessions.append(session)
    for who in session.scores.keys() & found.careers.keys():
        total, score = found.careers[who].score, session.scores[who]
        total.dealt += score.dealt
        total.taken += score.taken
        total.rolls += score.rolls
        total.hits += score.hits
    for casting in session.spells:
        if casting.who.id in found.careers and not casting.lost:
            found.careers[casting.who.id].spells[casting.spell] += 1


def _remember(found: CampaignFacts, dated: DatedMoment) -> None:
    """Add a moment to the campaign, to the careers that it touches, and to the list of the dead."""
    moment = dated.moment
    found.moments.append(dated)
    for who in {one.id for one in (moment.who, *moment.targets) if one} & found.careers.keys():
        found.careers[who].moments.append(dated)
    for one in moment.targets if moment.kind in ("death", "kill", "revival") else ():
        # The unseen cannot be told apart, so each of their deaths is another's.
        key = object() if one.id == SOMETHING.id else one.id
        found.dead.pop(key, None)
        if moment.kind != "revival":
            found.dead[key] = dated._replace(moment=replace(moment, targets=(one,)))
