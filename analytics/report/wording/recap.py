"""Puts a whole session into words. Every form of its report carries these same sections."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analytics.report.english import as_sentence, number, so_many
from analytics.report.facts.shapes import Fight, Interval, RulingSummary, Session, StoryMoment, StoryNote
from analytics.report.names import introduced, referred_to
from analytics.report.wording import fights, spoils
from analytics.report.wording.lead import lead
from analytics.report.wording.moments import sentence
from analytics.report.wording.pieces import OWN_WORDS, Piece, RecapSection
from analytics.report.wording.stopped import stopped
from ledger.model.combatant import Combatant
from ledger.model.words import listed

_RULINGS = {"dispute": OWN_WORDS, "amendment": 52, "rules": 47, "answer": 46, "overruled": 26, "set": 6}
"""These weights and the ones below are on the scale of a moment's, and settle what a short recap leaves out."""
_NOTE, _FIRST_OR_LAST_NOTE, _DAYS = OWN_WORDS + 1, OWN_WORDS + 2, 54
_XP, _TREASURE, _STOPPED, _PLAYED, _SPELLS, _TOLL, _OTHER_TALLIES = 66, 68, 63, 51, 50, 20, 10


class Recap(NamedTuple):
    """A session in words, ready to be laid out."""

    campaign: str
    subtitle: str
    lead: str
    sections: list[RecapSection]
    """None of them is empty."""
    receipt: str


def recap(session: Session) -> Recap:
    def section(key: str, title: str, texts: list[str], weight: float, joint: str = " ") -> RecapSection:
        """Make a section whose pieces each weigh less than the last, so that a long list cannot crowd out the story."""
        return RecapSection(
            key, title, [[Piece(text, weight - at) for at, text in enumerate(filter(None, texts))]], joint
        )

    party, people = session.party, session.people.values()
    rulings = [[Piece(each.text, OWN_WORDS if each.has_reason else _RULINGS[each.kind])] for each in _rulings(session)]
    experience = [spoils.experience(each, referred_to([each.one], people)) for each in party]
    sections = [
        RecapSection("story", "The story", [pieces for _, pieces in story(session)]),
        section("spells", "Spells", _spells(session), _SPELLS),
        section("toll", "The toll", spoils.toll(session) if len(session.fights) > 1 else [], _TOLL),
        section("treasure", "Treasure", spoils.treasure(session.gains), _TREASURE),
        section("tallies", "Also counted", spoils.other_tallies(session.gains), _OTHER_TALLIES, ", "),
        section("xp", "XP", experience, _XP, ", "),
        section("stopped", "Where we stopped", list(stopped(session)), _STOPPED),
        RecapSection("rulings", "Rulings", rulings),
        section("played", "Who played", _who_played([each.one for each in party]), _PLAYED, ", "),
    ]
    filled = [each for each in sections if each.items]
    return Recap(session.campaign, subtitle(session), lead(session), filled, session.receipt)


def subtitle(session: Session) -> str:
    return f"{session.name}, {session.date}" if session.date else "Before the first session"


def story(session: Session, titled: bool = True) -> Iterator[tuple[StoryNote | Fight | None, list[Piece]]]:
    """Yield each paragraph of the story, with the note or fight that it tells of.

    All that comes between two of those makes one paragraph, which comes with None. `titled` starts each fight with its
    title.
    """
    ends = [each.action for each in (*session.notes[:1], *session.notes[-1:])]
    between: list[Piece] = []
    for each in session.story:
        if isinstance(each, Interval):
            journey = f", and the party travelled {so_many(each.miles, 'mile')}" if each.miles else ""
            between.append(Piece(as_sentence(f"{so_many(each.days, 'day')} passed{journey}"), _DAYS))
            continue
        if isinstance(each, StoryMoment):
            if _is_news(session, each):
                between.append(Piece(sentence(each), each.weight))
            continue
        if between:
            yield None, between
        between = []
        yield each, fights.pieces(each, titled) if isinstance(each, Fight) else [_note(each, each.action in ends)]
    if between:
        yield None, between


def _is_news(session: Session, moment: StoryMoment) -> bool:
    """Return False for a moment that is told elsewhere: in the lead, the list of spells or a fight's ending."""
    if moment.kind in ("capture", "kill"):
        return not all(any(one.id in fight.foes for fight in session.fights) for one in moment.targets)
    return moment.kind != "level" and (moment.kind != "spell" or moment.cause == "damage")


def note_text(note: StoryNote) -> str:
    return f"{note.text} (secret)" if note.secret else note.text


def _note(note: StoryNote, at_an_end: bool) -> Piece:
    return Piece(note_text(note), _FIRST_OR_LAST_NOTE if at_an_end else _NOTE)


def _rulings(session: Session) -> list[RulingSummary]:
    """Return the rulings to list, without any bare `set` whose outcome is already in the story."""
    told = {each.action for each in session.moments}
    return [each for each in session.rulings if not (each.kind == "set" and each.action in told)]


def _spells(session: Session) -> list[str]:
    casters = {each.who.id: each.who for each in session.spells}

    def cast_by(one: Combatant) -> str:
        spells = Counter(each.spell for each in session.spells if each.who.id == one.id and not each.lost)
        times = {1: "", 2: " twice"}
        said = [spell + times.get(count, f" {number(count)} times") for spell, count in spells.items()]
        lost = listed([*dict.fromkeys(each.spell for each in session.spells if each.who.id == one.id and each.lost)])
        deeds = [f"cast {listed(said)}"] if said else []
        if lost:
            deeds.append(f"lost {lost} in the casting")
        return as_sentence(f"{referred_to([one], session.people.values())} {', and '.join(deeds)}")

    return [*map(cast_by, casters.values())]


def _who_played(party: list[Combatant]) -> list[str]:
    players = dict.fromkeys(one.sheet.player for one in party if one.sheet.player)
    said = [f"{player} ({listed([one.name for one in party if one.sheet.player == player])})" for player in players]
    others = introduced(one for one in party if not one.sheet.player)
    if others:
        said.append(f"with {others}" if said else others)
    return said
